"""The Response Parser's core: running a program within the limits."""
