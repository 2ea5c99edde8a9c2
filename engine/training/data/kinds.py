"""Text for typed slots such as `<a:length>` and `<d:date>`. The parser reads it back, so no values are drawn here."""

from random import Random

from curious.engine.training.data import calendar, measures, symbols

NAMES = calendar.NAMES | symbols.NAMES | measures.NAMES  # the network copies these as text
_SAMPLERS = NAMES | calendar.VALUES | symbols.VALUES | {"percent": measures.percentage}


def written(random: Random, kind: str, any_dimension: str) -> str:
    """`any_dimension` is what `any` stands for throughout one sample."""
    if kind in _SAMPLERS:
        return _SAMPLERS[kind](random)
    dimension, _, form = kind.partition(" ")
    dimension = any_dimension if dimension == "any" else dimension
    return measures.unit(random, dimension, plural=form == "units") if form else measures.quantity(random, dimension)
