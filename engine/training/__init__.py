"""Making and measuring weights."""
