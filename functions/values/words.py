"""Numbers spelled out in English, on the short scale."""

from flint import fmpq, fmpz

from curious.functions.errors import LimitError
from curious.functions.values.digits import approximation, in_full
from curious.functions.values.number import Number
from curious.functions.values.protocol import DEFAULT_DIGITS

SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"),
    *("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_ILLIONS = (
    "m b tr quadr quint sext sept oct non dec undec duodec tredec quattuordec quindec sexdec septendec octodec "
    "novemdec vigint"
).split()
SCALES = ("thousand", *(f"{stem}illion" for stem in _ILLIONS))
_MOST_DIGITS = 3 * len(SCALES) + 3
_IRREGULAR_ORDINALS = {
    **{"one": "first", "two": "second", "three": "third", "five": "fifth"},
    **{"eight": "eighth", "nine": "ninth", "twelve": "twelfth"},
}
_LARGEST_SPELLED_DENOMINATOR = 100


def cardinal(value: int) -> str:
    """`one thousand two hundred and five`."""
    if value < 0:
        return f"minus {cardinal(-value)}"
    if value < 20:
        return SMALL[value]
    if value < 100:
        return TENS[value // 10 - 2] + (f"-{SMALL[value % 10]}" if value % 10 else "")
    if value >= 10**_MOST_DIGITS:
        raise LimitError(f"numbers have names only up to the limit of {_MOST_DIGITS} digits")
    groups = (len(str(value)) - 1) // 3
    count, rest = divmod(value, 1000**groups if groups else 100)
    head = f"{cardinal(count)} {SCALES[groups - 1] if groups else 'hundred'}"
    return f"{head} {'and ' * (rest < 100)}{cardinal(rest)}" if rest else head


def ordinal_of(word: str) -> str:
    """`twelfth` for `twelve`."""
    return _IRREGULAR_ORDINALS.get(word) or (word[:-1] + "ieth" if word.endswith("y") else word + "th")


def ordinal(value: int) -> str:
    """`twenty-first`."""
    words = cardinal(value)
    last = max(words.rfind(" "), words.rfind("-")) + 1
    return words[:last] + ordinal_of(words[last:])


def in_words(number: Number | fmpq | fmpz | int, digits: int = DEFAULT_DIGITS) -> str:
    """`three point two five`, `one and two thirds`. A number that has to be rounded starts with `about`."""
    number = Number.of(number)
    if number.whole is not None:
        return cardinal(int(number.whole))
    if full := in_full(number, digits):
        return _decimal(full)
    if number.rational is not None and number.rational.q <= _LARGEST_SPELLED_DENOMINATOR:
        return "minus " * (number.rational < 0) + _fraction(abs(number.rational))
    return f"about {_decimal(approximation(number, digits))}"


def _decimal(text: str) -> str:
    mantissa, _, exponent = text.partition("e")
    whole, _, places = mantissa.removeprefix("-").partition(".")
    words = "minus " * text.startswith("-") + cardinal(int(fmpz(whole)))
    if places:
        words += " point " + " ".join(SMALL[int(digit)] for digit in places)
    return f"{words} times ten to the power of {cardinal(int(exponent))}" if exponent else words


def _fraction(fraction: fmpq) -> str:
    whole, parts = divmod(int(fraction.p), int(fraction.q))
    name = {2: "half", 4: "quarter"}.get(int(fraction.q)) or ordinal(int(fraction.q))
    words = f"{cardinal(parts)} {name}{'s' * (parts > 1)}"
    return f"{cardinal(whole)} and {words}" if whole else words
