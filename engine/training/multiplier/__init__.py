"""Training and measuring the multiplier."""
