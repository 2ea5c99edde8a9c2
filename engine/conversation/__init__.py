"""Lines that build on each other: sessions, follow-ups and notebooks."""
