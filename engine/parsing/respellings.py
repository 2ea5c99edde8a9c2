"""What else a line may mean, if it lost a mark in pasting or keeps other rules: `1.6×10-19`, `€1.250`, `INT(-2.5)`."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from curious.engine.language.scope import Scope
from curious.engine.parsing.tokens import Token, text_of

_LONGEST_LINE = 40  # in tokens
_LONGEST_TEXT = 400  # in characters


class Respelling(NamedTuple):
    cue: str  # text that the line must hold, so that most lines compile no pattern
    pattern: str
    replacement: str
    note: str
    is_meant: bool = False  # the line as written is then read only where this does not fit


class SecondReading(NamedTuple):
    text: str
    note: str
    is_meant: bool


_START = r"(?<![\w.,^])"
_END = r"(?![\w^]|[.,]\d)"
_MANTISSA = rf"{_START}[1-9](?:\.\d+)?"
_POWER = r"(?:\^-?\d+|\^\(-?\d+\)|⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+)"
_ARGUMENT = r"(\[[^]]*\]|\{[^}]*\}|[^,;()]+)"
_PRICE = r"[$£€]\d[\d,.]*|\d{1,3}(?:,\d{3})+(?:\.\d\d)?"
_NO_BITS = r"^(?!.*(?:[&|<>]|xor|0[box]| (?:in|to|as) (?:bin|hex|oct|base|u?int|[ui]\d)))"
_PART_OF_SCALE = r"([$£€]?)([1-7]/[2348]) ((?:m|b|tr)illion)"
_HYPHENATED = rf"{_START}([1-9]\d?)-(1/[2348]|2/3|3/[48]|[57]/8)"
_OFFSET = r"([-+](?:0\d|1[0-4]):(?:00|30|45))(?![:\d])"
_SPREADSHEET = "as in a spreadsheet"
_LOST_POWER = "with a power of ten"
_DIVISOR = "as one divisor"
_DOTTED = "with a dot between thousands"
_RESPELLINGS = (
    # Powers that were flattened in pasting, and products that are meant as one number.
    Respelling("10-", rf"({_START}[1-9]\.\d+ ?[x×*] ?10)(-\d\d?){_END}", r"(\1^\2)", _LOST_POWER),
    Respelling("10-", rf"({_MANTISSA}(?: [x×] 10|[x×]10(?=-\d+ [^\W\d])))(-\d\d?){_END}", r"(\1^\2)", _LOST_POWER),
    Respelling(" 10", rf"([/÷] ?)({_MANTISSA} [x×] 10{_POWER}){_END}", r"\1(\2)", _DIVISOR),
    Respelling("10^", rf"(10{_POWER} ?[/÷] ?)({_MANTISSA} ?\* ?10{_POWER}){_END}", r"\1(\2)", _DIVISOR),
    Respelling("iπ", r"\be\^(-?iπ(?:/\d+)?)", r"e^(\1)", "as one power"),
    Respelling("(", r"(\d\.\d{3,})\(\d\d?\)(?![\d(])", r"\1", "with the bracket as an uncertainty"),
    Respelling(" E", r"(?<=\d) E(?=[-+]\d+(?![\w.]))", "e", _LOST_POWER),
    Respelling(" e", r"(?<=\d) e(?=[-+]\d+(?![\w.]))", "e", _LOST_POWER),
    Respelling("ion", rf"{_START}(?<!\d ){_PART_OF_SCALE}", r"(\2 * \g<1>1 \3)", "as a part of one"),
    # Signs and letters that mean something else in accounts and in prose.
    Respelling("(", rf"(^|[-+] |, |\w\()\(({_PRICE})\)(?=$| [-+] |[,)])", r"\1(-\2)", "with brackets for a minus"),
    Respelling("%", rf"{_START}1(?=(?: ?[-+] ?[\d.]+%){{2}})", "100%", "with each percentage of the whole"),
    Respelling("%", r"^(0\.\d+ ?[-+] ?)([\d.]+)%$", r"\1\2 / 100", "with the percentage as a fraction"),
    Respelling("%(", r"(?<=\d)%\(", "% * (", "with % as per cent"),
    Respelling("/", rf"{_HYPHENATED}(?= [-+*/x×] )|(?<= [-+*/x×] ){_HYPHENATED}$", r"\1\3 \2\4", "as mixed numbers"),
    Respelling("~", rf"{_NO_BITS}(.*?)~(?=\d+[^\d)])", r"\1", "with ~ as “about”"),
    Respelling(" +- ", r" \+- (?=\d)", " + ", "the other side of ±"),
    Respelling("T", r"(?<=\d)T\b([^A-Za-z]*\d)B\b", r" trillion\1 billion", "as trillion and billion", is_meant=True),
    Respelling("T", r"(?<=\d)T\b(?=[^A-Za-z]*\d(?:[Mk]|bn)\b)", " trillion", "T as trillion", is_meant=True),
    Respelling("G", r"(?<=\d)G\b(?=[^A-Za-z]*\dM\b)", " billion", "G as giga"),
    Respelling("mil ", r"(?<=\d) ?mil\b(?= [-+*/x×÷]|$)", " million", "mil as million"),
    Respelling("mil", r"(% of [\d.]+) ?mil$", r"\1 million", "mil as million"),
    Respelling("m ", r"(?<=\d) ?m(?= (?:in|to) (?:day|week|year)s\b)", " months", "m as months"),
    Respelling("i", r"^([-+*\d. ]*)i((?: ?[-+/] ?[\d.]+)* ?= ?-?[\d.]+)$", r"\1x\2", "with i as an unknown, x"),
    Respelling("bps", r"(?<=\d) ?bps(?= ?[*x×] ?\d[\d,.]{4})|(?<=\d{3} [*x×] )(\d+) ?bps", r"\1 bp", "as a share"),
    Respelling("€", rf"{_START}([1-9]\d{{0,2}})\.(\d\d0){_END}", r"\1\2", _DOTTED),
    # Compound units, as textbooks print them.
    Respelling("ms", r"\bms(?=\^-[12]\b|⁻[¹²])", "m·s", "ms as metres and seconds", is_meant=True),
    Respelling(" s-", r"(?<=\d m) s-([12])\b", r"·s^-\1", "", is_meant=True),
    Respelling(" K", r"(?<=[JW])/(k?g|mol|m|m\^2|m²) K\b", r"/(\1·K)", "", is_meant=True),
    # Times, and digits in other bases.
    Respelling(":", rf"(\d:\d\d) {_OFFSET}(?= (?:in|to) [A-Z])", r"\1 UTC\2", "as an offset from UTC"),
    Respelling(":", rf"(\d{{4}}-\d\d-\d\d [\d:.]+) {_OFFSET}", r"\1 UTC\2", "as an offset from UTC"),
    Respelling(":", r"^([1-9]\d?:\d\d) ?\+ ?((?:1[2-9]|2[0-4]):\d\d)$", r"\1 h + \2 h", "as two durations"),
    Respelling(":", r"^(?!\d+(?::[0-5]\d){2}$)\d+(?::\d+){2,}$", r"simplify_ratio(\g<0>)", "as a ratio"),
    Respelling("0", r"^0([0-7]{3}) (?=(?:in|to) (?:bin|hex))", r"0o\1 ", "as octal"),
    Respelling("0", r"^0([0-7]{3})( ?[&|] ?~?)0([0-7]{2,3})$", r"0o\1\g<2>0o\3", "as octal"),
    Respelling("0", r"^(?=.*\b0[01]{3})([01]{4,})( ?[-+*] ?)([01]{4,})$", r"0b\1\g<2>0b\3", "as binary digits"),
    # Functions that a spreadsheet defines otherwise.
    Respelling("FLOOR", r"\bFLOOR\((\d+),(\d+)\)", r"(floor(\1 / \2) * \2)", _SPREADSHEET),
    Respelling("CEILING", r"\bCEILING\((\d+),(\d+)\)", r"(ceil(\1 / \2) * \2)", _SPREADSHEET),
    Respelling("INT", r"\bINT\(", "floor(", _SPREADSHEET),
    Respelling("LEN", r"\bLEN\(([1-9]\d*)\)", r"(floor(log(\1)) + 1)", _SPREADSHEET),
    Respelling("NPV", r"\bNPV\(([^,;()]+)[,;] ?(\[?)", r"NPV(\1, \g<2>0,", _SPREADSHEET),
    *(
        Respelling(name, rf"\b{name}\({_ARGUMENT}[,;] ?{_ARGUMENT}\)", rf"{name}(\2, \1)", _SPREADSHEET)
        for name in ("ATAN2", "SLOPE", "INTERCEPT")
    ),
)
_BESIDE_DECIMAL_COMMAS = (
    Respelling(",", rf"{_START}([1-9]\d{{0,2}}),(\d{{3}}){_END}", r"\1.\2", "with every comma as a decimal point"),
    Respelling(".", rf"{_START}([1-9]\d{{0,2}})\.(\d{{3}}){_END}", r"\1\2", _DOTTED),
)
_DIGITS = frozenset("0123456789")
_compiled = cache(re.compile)


@lru_cache(maxsize=512)
def _cued(characters: frozenset[str], has_decimal_comma: bool) -> list[Respelling]:
    """The rules that a line of digits and these characters may need."""
    rules = (*_RESPELLINGS, *_BESIDE_DECIMAL_COMMAS) if has_decimal_comma else _RESPELLINGS
    return [rule for rule in rules if set(rule.cue) - _DIGITS <= characters]


def second_reading(tokens: list[Token], scope: Scope, *, has_decimal_comma: bool) -> SecondReading | None:
    if len(tokens) > _LONGEST_LINE or len(typed := text_of(tokens)) > _LONGEST_TEXT:
        return None
    text, used = typed, []
    for rule in _cued(frozenset(typed) - _DIGITS, has_decimal_comma):
        if rule.cue in typed and _compiled(rule.pattern).search(text) and not scope.defines(rule.cue.strip(" -")):
            text = _compiled(rule.pattern).sub(rule.replacement, text)
            used.append(rule)
    if not used:
        return None
    notes = dict.fromkeys(rule.note for rule in used if rule.note)
    return SecondReading(text, "; ".join(notes), all(rule.is_meant for rule in used))
