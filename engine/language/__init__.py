"""Programs, the names and operators that they are written with, and how they are printed."""
