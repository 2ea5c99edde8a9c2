"""Algebra and numerals as people type them."""

from collections.abc import Callable
from random import Random

_POLYNOMIALS = ("@^2 ± #@ ± #", "#@^2 ± #@ ± #", "#@ ± #", "@^3 ± #@", "@^2 - #", "#@^3 ± #@^2", "#@^2", "@² ± #@")
_OTHERS = (
    *("(@ ± #)(@ ± #)", "(#@ ± #)^2", "#(@ ± #) ± #@", "sin(@)", "@*cos(@)", "e^(#@)", "ln(@)", "1/@", "sqrt(@)"),
    *("(@^2 - #)/(@ ± #)", "@^#", "#@ ± #y ± #@", "sin(#@)/@", "@ e^@", "#@"),
)
_EQUATIONS = ("#@ ± # = #", "#@ ± # = #@ ± #", "@^2 ± #@ ± # = 0", "#@ = #", "@/# ± # = #", "#(@ ± #) = #", "@^2 = #")
_ROMAN = "XIV MCMXC XLII MMXXIV IX CDXLIV LXXXVIII xix MDCLXVI XC CCC mmxix VII".split()


def _written(random: Random, patterns: tuple[str, ...]) -> str:
    letter, pattern = random.choices("xytna", (16, 2, 1, 0.5, 0.5))[0], random.choice(patterns)
    marks = {"@": lambda: letter, "#": lambda: str(random.randint(2, 12)), "±": lambda: random.choice("+-")}
    text = "".join(marks[mark]() if mark in marks else mark for mark in pattern)
    return text.replace(" ", "") if random.random() < 0.3 and " e" not in text else text


VALUES: dict[str, Callable[[Random], str]] = {
    "polynomial": lambda random: _written(random, _POLYNOMIALS),
    "expression": lambda random: _written(random, _POLYNOMIALS + _OTHERS),
    "equation": lambda random: _written(random, _EQUATIONS),
    "linear2": lambda random: _written(random, ("#x ± #y = #", "x ± y = #", "y = #x ± #", "#x ± y = #")),
    "complex": lambda random: _written(random, ("# ± #i", "(# ± #i)", "# ± i")),
    "assignment": lambda random: _written(random, ("x = #", "x = #", "x = -#", "y = #")),
    "based": lambda random: random.choice((hex, hex, bin, oct))(random.randint(2, 4095)),
}
NAMES: dict[str, Callable[[Random], str]] = {
    "unknown": lambda random: random.choices("xytr", (6, 3, 1, 0.5))[0],
    "roman": lambda random: random.choice(_ROMAN),
    "hex": lambda random: format(random.randint(10, 16 ** random.randint(2, 5)), random.choice("xX")),
    "octal": lambda random: format(random.randint(8, 4095), "o"),
}
