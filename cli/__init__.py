"""Commands, the shell, the editor and rendering."""
