"""The functions, by topic."""
