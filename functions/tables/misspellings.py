"""Puts right a slip in the name of an everyday unit, or in a word of mathematics."""

from functools import cache, lru_cache
from itertools import groupby

from curious.functions.tables.unit_rows import spellings, table_lines

_EVERYDAY = """
    meter(s) metre(s) kilometer(s) kilometre(s) centimeter(s) centimetre(s) millimeter(s) millimetre(s) micrometer(s)
    nanometer(s) inch(es) feet yard(s) mile(s) acre(s) hectare(s) liter(s) litre(s) milliliter(s) millilitre(s)
    teaspoon(s) tablespoon(s) cups pint(s) quart(s) gallon(s) gram(s) kilos kilogram(s) milligram(s) microgram(s)
    ounce(s)
    pound(s) tonne(s) second(s) millisecond(s) microsecond(s) nanosecond(s) minute(s) hour(s) days week(s) fortnight(s)
    month(s) year(s) decade(s) century/centuries celsius centigrade fahrenheit kelvin degree(s) radian(s) joule(s)
    kilojoule(s) calorie(s) kilocalorie(s) watts kilowatt(s) megawatt(s) horsepower volts bytes kilobyte(s) megabyte(s)
    gigabyte(s) terabyte(s) kilobit(s) megabit(s) gigabit(s) dollar(s) euros rupee(s) percent square cubic
"""
# A word as near to one of these, such as "pionts", is left alone.
_RIVALS = "point(s) quarter(s) million(s) squared squares median(s) amount(s) count(s) round(s) present decrease"
_TERMS = """
    absolute addition arccosine arcsine arctangent ascending average binary ceiling circle circumference combination(s)
    common cosine cubed cylinder decimal denominator derivative descending deviation diameter difference differentiate
    divide divided divisible divisor(s) equation factor(s) factorial fibonacci fraction geometric greatest harmonic
    hexadecimal hyperbolic hypotenuse integral integrate interest inverse largest logarithm maximum median minimum minus
    modulo modulus mortgage multiple(s) multiplied multiply numerator palindrome percentage percentile perimeter
    permutation(s) population power prime(s) probability product quantile quartile quotient radius reciprocal rectangle
    remainder reverse sigmoid simplify smallest sphere square squared standard subtract tangent totient triangle
    variance volume
"""
_SHORTEST = 5
_SHORTEST_WITH_TWO_SLIPS = 9
_SHORTEST_BY_EAR, _MOST_SLIPS_BY_EAR = 8, 4
_HEARD = str.maketrans("cqz", "kks", "aeiouyh")
_LONGEST = 16
_SHORTEST_WITH_A_CAPITAL = 8  # a shorter one is likelier to be somebody's name


def corrected(word: str) -> str:
    """In lower case: the name that the word is a slip for, or else the word."""
    lower = word.lower()
    if not (_SHORTEST <= len(word) <= _LONGEST and word.isalpha()):
        return lower
    name = nearest_name(lower)
    if name is None or name == lower or lower in _ordinary_words():
        return lower
    return lower if word.istitle() and len(word) < _SHORTEST_WITH_A_CAPITAL and name != "celsius" else name


def corrected_term(word: str) -> str:
    """The word of mathematics that the word is a slip for, or else the word."""
    term = nearest_term(word.lower()) if _SHORTEST <= len(word) <= _LONGEST else None
    return word if term is None or word.lower() in _ordinary_words() else term


@lru_cache(maxsize=4096)
def nearest_term(word: str) -> str | None:
    """Another first letter or a final h is no slip: "acosine" and "arcsinh" name other functions."""
    terms = _terms().get(word[0], ())
    if word in terms or word.endswith("h") or not word.isalpha():
        return None
    near = [term for term in terms if _is_within(word, term, 1)]
    return near[0] if len({term.rstrip("s") for term in near}) == 1 else None


@lru_cache(maxsize=4096)
def nearest_name(word: str) -> str | None:
    """The name that is fewest slips away, if it is near enough and no other unit's is as near."""
    if len(word) < _SHORTEST:
        return None
    letters = set(word)
    most = 2 if len(word) >= _SHORTEST_WITH_TWO_SLIPS else 1
    alike = [name for name, own in _names_near(len(word), most) if len(letters ^ own) <= 2 * most]
    for slips in range(most + 1):
        if near := [name for name in alike if _is_within(word, name, slips)]:
            units = {_entries()[name].replace("tre(", "ter(") for name in near}
            is_clear = len(units) == 1 and units.isdisjoint(_RIVALS.split())
            return min(near, key=lambda name: name.endswith("s") != word.endswith("s")) if is_clear else None
    by_ear = _names_by_sound().get(_sound(word)) if len(word) >= _SHORTEST_BY_EAR else None
    return by_ear if by_ear and _is_within(word, by_ear, _MOST_SLIPS_BY_EAR) else None


def _sound(word: str) -> str:
    """Its consonants as they are heard, which "farenhight" shares with "fahrenheit"."""
    heard = word.replace("ph", "f").replace("ce", "se").replace("ci", "si").replace("gh", "").translate(_HEARD)
    return word[0] + "".join(letter for letter, _ in groupby(heard))


def _is_within(word: str, name: str, slips: int) -> bool:
    """A slip adds, drops or changes a letter, or swaps two neighbours."""
    if word == name or not slips or abs(len(word) - len(name)) > slips:
        return word == name
    while word[:1] == name[:1]:
        word, name = word[1:], name[1:]
    rests = [(word[1:], name), (word, name[1:]), (word[1:], name[1:])]
    if word[:2] == name[:2][::-1]:
        rests.append((word[2:], name[2:]))
    return any(_is_within(*rest, slips - 1) for rest in rests)


@cache
def _entries() -> dict[str, str]:
    return {name: entry for entry in f"{_RIVALS} {_EVERYDAY}".split() for name in spellings(entry)}


@cache
def _names_by_sound() -> dict[str, str]:
    return {_sound(name): name for name, entry in _entries().items() if entry not in _RIVALS.split()}


@cache
def _terms() -> dict[str, list[str]]:
    terms = sorted(term for entry in _TERMS.split() for term in spellings(entry))
    return {letter: list(alike) for letter, alike in groupby(terms, lambda term: term[0])}


@cache
def _names_near(length: int, slips: int) -> list[tuple[str, set[str]]]:
    return [(name, set(name)) for name in _entries() if abs(len(name) - length) <= slips]


@cache
def _ordinary_words() -> frozenset[str]:
    return frozenset(line for line in table_lines("ordinary_words.txt") if line[0] != "#")
