"""What the engine needs of the machine: errors, the data folder and files."""
