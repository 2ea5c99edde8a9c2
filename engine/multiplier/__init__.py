"""Learned long multiplication: every line is written by a network and checked against exact arithmetic."""

from curious.engine.multiplier.result import Multiplication, Step
from curious.engine.multiplier.solver import Multiplier, multiply

__all__ = ["Multiplication", "Multiplier", "Step", "multiply"]
