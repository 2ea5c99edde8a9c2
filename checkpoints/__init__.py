"""The shipped weights, one folder for each network."""
