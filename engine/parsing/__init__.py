"""The Input Parser: text to typed tokens, and typed expressions to programs."""
