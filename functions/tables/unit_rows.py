"""Reads the tables of units and currencies: what each is called, and how large it is."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from flint import fmpq

from curious.functions.tables import beside, read_text
from curious.functions.values.number import ONE, Number

Terms = tuple[tuple[str, int], ...]  # names, each with its power

_DECIMAL_PREFIXES = (
    "f femto -15, p pico -12, n nano -9, µ micro -6, m milli -3, c centi -2, d deci -1, da deca 1, h hecto 2, "
    "k kilo 3, M mega 6, G giga 9, T tera 12, P peta 15, E exa 18, Z zetta 21, Y yotta 24"
)
_BINARY_PREFIXES = "Ki kibi 10, Mi mebi 20, Gi gibi 30, Ti tebi 40, Pi pebi 50, Ei exbi 60"
_PREFIXES = {
    symbol: (name, str(fmpq(base) ** int(power)))
    for base, listed in ((10, _DECIMAL_PREFIXES), (2, _BINARY_PREFIXES))
    for symbol, name, power in map(str.split, listed.split(", "))
}


class Row(NamedTuple):
    name: str
    topic: str
    symbols: list[str]
    words: list[str]
    definition: str
    spelling: str | None  # pint's

    @property
    def is_product(self) -> bool:
        """Whether it only names a product of other units, as mph and kWh do."""
        return self.definition[:1].isalpha()

    def label(self, plural: bool) -> str:
        forms = spellings(self.symbols[0].partition("~")[0])
        return forms[-1] if plural else forms[0]


class Currency(NamedTuple):
    sign: str
    places: int
    aliases: list[str]


class Size(NamedTuple):
    factor: Number  # in base units
    dimension: Terms


def table_lines(name: str) -> list[str]:
    return read_text(beside(__file__, name)).splitlines()


def table_rows(name: str) -> Iterator[list[str]]:
    return ([cell.strip() for cell in line.split("|")] for line in table_lines(name) if line and line[0] != "#")


def spellings(entry: str) -> list[str]:
    """The singular and the plural of `day(s)` or `century/centuries`. A symbol such as km/h is one spelling."""
    if "(" in entry:
        head, _, rest = entry.partition("(")
        ending, _, tail = rest.partition(")")
        return [head + tail, head + ending + tail]
    singular, _, plural = entry.partition("/")
    return [singular, plural] if plural and singular[:3] == plural[:3] else [entry]


@cache
def currencies() -> dict[str, Currency]:
    found = {}
    for code, sign, places, aliases in table_rows("currencies.txt"):
        lower_case = [] if code.endswith("!") else [code.lower()]
        found[code[:3]] = Currency(sign, int(places), [*lower_case, *aliases.split(", ")])
    return found


@cache
def rows() -> dict[str, Row]:
    """Every unit by its name. A prefixed unit may also have a line of its own, for further aliases."""
    found: dict[str, Row] = {}
    topic = ""
    for line in table_lines("unit_names.txt"):
        if not line or line[0] == "#":
            topic = line[3:] if line.startswith("## ") else topic
            continue
        name, symbols, words, prefixes, definition, spelling = map(str.strip, f"{line}||||".split("|")[:6])
        aliases = [name.replace("_", " ") + "(s)", *(words.split(", ") if words else ())]
        row = Row(name, topic, symbols.split(", "), aliases, definition, None if spelling == "-" else spelling or name)
        if known := found.get(name):
            row = known._replace(symbols=row.symbols + known.symbols, words=known.words + row.words)
        found[name] = row
        if prefixes:
            found |= {prefixed.name: prefixed for prefixed in _prefixed(row, prefixes.split())}
    return found | {code: Row(code, "Money", [code], [], "", code) for code in currencies()}


def _prefixed(row: Row, prefixes: list[str]) -> Iterator[Row]:
    # Where the usual symbol is ambiguous, as F is, a word is shown; with a prefix the symbol is plain enough.
    plain = [s.partition("~")[0] for s in row.symbols[1:]] if row.symbols[0].startswith(row.name[:4]) else []
    stems = [s for s in plain if len(s) == 1] + [s for s in row.symbols if "~" not in s and len(s) < 6]
    # `mw` may be milliwatts or megawatts, so a symbol in the wrong case takes no prefix here.
    stems = [s for s in stems if s == row.symbols[0] or s != row.symbols[0].lower()]
    for symbol in prefixes:
        prefix, factor = _PREFIXES[symbol]
        symbols = [letter + stem for letter in ("µμu" if symbol == "µ" else [symbol]) for stem in stems]
        definition = prefix + row.definition if row.is_product else f"{factor} {row.name}"
        words = [prefix + word for word in row.words]
        yield Row(prefix + row.name, row.topic, symbols or words[:1], words, definition, f"{prefix}{row.spelling}")


def terms_of(text: str) -> Terms:
    """`meter second^-1`."""
    return tuple([(name, int(power or 1)) for name, _, power in (term.partition("^") for term in text.split())])


def fraction_of(text: str) -> fmpq:
    """`3/4` or `0.75`."""
    top, _, bottom = text.partition("/")
    whole, _, decimals = top.partition(".")
    return fmpq(int(whole + decimals), int(bottom or 1) * 10 ** len(decimals))


@cache
def _compiled() -> dict[str, str]:
    return dict(line.split("\t", 1) for line in table_lines("unit_sizes.tsv") if line[0] != "#")


@cache
def size_of(name: str) -> Size:
    if name in currencies():
        return Size(ONE, ((name, 1),))
    if definition := rows()[name].definition:
        count, _, unit = definition.partition(" ")
        factor, dimension = size_of_product(terms_of(unit))
        return Size(factor * fraction_of(count), dimension)
    coefficient, pi_power, bases = _compiled()[name].split("\t")
    return Size(Number(fmpq(coefficient), int(pi_power)), terms_of(bases))


def size_of_product(terms: Terms) -> Size:
    coefficient, pi_power = fmpq(1), 0
    powers: dict[str, int] = {}
    for name, power in terms:
        factor, dimension = size_of(name)
        assert factor.coefficient is not None
        coefficient, pi_power = coefficient * factor.coefficient**power, pi_power + factor.pi_power * power
        for base, count in dimension:
            powers[base] = powers.get(base, 0) + count * power
    return Size(Number(coefficient, pi_power), tuple(sorted(item for item in powers.items() if item[1])))


@cache
def named_products() -> dict[frozenset[tuple[str, int]], Row]:
    return {frozenset(terms_of(row.definition)): row for row in rows().values() if row.is_product}
