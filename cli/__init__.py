"""Commands, the REPL and rendering."""
