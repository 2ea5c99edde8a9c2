"""Reads units, alone (`km/h`, `square feet`), as a target (`feet and inches`) and after a number (`5 ft 3 in`)."""

from curious.engine.parsing.quantities import read_quantity
from curious.engine.parsing.unit_phrases import read_target, read_unit

__all__ = ["read_quantity", "read_target", "read_unit"]
