"""Data, each table with its source; `scripts/` holds what makes them."""
