"""Training samples, made from the phrase bank and from case files."""
