"""Packs: a user's own Python functions, with a decoder that has learned them."""
