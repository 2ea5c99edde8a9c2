"""The functions, by topic."""

_THESIS = "arithmetic powers rounding trigonometry number_theory statistics geometry text identities"

_UNITS = "amounts quantities conversions constants"

_DATES = "dates spans clocks"

_EVERYDAY = "divisibility bits comparisons sequences forms spread probability shapes loans savings"

_ALGEBRA = "expressions equations rewriting calculus complex_numbers"

_TYPED = "special"

# Each is a module with a `topic`. Overloads are tried in this order.
TOPICS = f"{_THESIS} {_UNITS} {_DATES} {_EVERYDAY} {_ALGEBRA} {_TYPED}".split()
