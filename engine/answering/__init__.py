"""From one question to one reply."""
