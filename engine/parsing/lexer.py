"""Cuts a line into unsigned numbers, moments, words, quoted strings and symbols."""

import math
import re
import unicodedata
from functools import cache

from flint import fmpq, fmpz

from curious.engine.language.program import Literal, Span
from curious.engine.language.scope import Scope
from curious.engine.parsing.moments import find_moments
from curious.engine.parsing.number_words import CURRENCIES, join_number_words
from curious.engine.parsing.tokens import DEFAULT, INTEGER, SYMBOL, WORD, Comma, Subtype, Token, Type, number_token
from curious.engine.system.errors import CuriousError

MAX_DIGITS = 1_000_000
MAX_DIGITS_A_LINE = 10 * MAX_DIGITS
MOST_WORDS_IN_A_NAME = 8
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"

_BUILT_IN = Scope()
_BASES = {"0b": 2, "0o": 8, "0x": 16}
FROM_SUPERSCRIPT = str.maketrans(SUPERSCRIPTS + "⁻", "0123456789-")
_OVERLINE = "\u0305"
_VULGAR = "¼-¾⅐-⅞"
_PI = "πΠϖ"
_LETTER = rf"[^\W\d_{SUPERSCRIPTS}{_VULGAR}{_PI}]"
_COMMON = re.compile(
    rf"""
    (?=\S)(?:
    (?P<whole>[0-9]{{1,18}}+(?=[-+*/^;)\]%]|,\s|[ ][-+*/^a-zA-Z°]|\Z))
  | (?P<sign>->|[-+^,;()\[\]])
  | (?P<rarer>[\d{_VULGAR}"“`'‘]|\.\d)
  | (?P<word>{_LETTER}+(?:\d*_\w+|['’]{_LETTER}+)?|[{_PI}])
  | (?P<symbol>\*\*|//|<[<=>]|>[>=]|=[=>]|(?<!\S)!=|!=(?=[^\s=?])|&&|(?<=\s)\|\|(?=\s)|%%(?=\s*-?[\d(])
        |⁻?[{SUPERSCRIPTS}]+|\S)
    )
    """,
    re.VERBOSE,
)
_RARER = rf"""
    (?P<based>0b[01]{{4}}(?:[ ][01]{{4}}){{1,31}}\b(?![.,/]\d) | 0b[01]+(?:[_.][01]+)*\b|0o[0-7]+(?:[_.][0-7]+)*\b
        | 0x[0-9a-f]+(?:[_.][0-9a-f]+)*(?:p[-+]?[0-9]{{1,4}})?\b
        | (?:[2-9]|[12][0-9]|3[0-6])\#[0-9a-z]{{1,999}}(?:\.[0-9a-z]{{1,999}})?\b)
  | (?P<recurring>(?<![{"".join(CURRENCIES)}])[0-9]{{1,99}}\.(?:\([0-9]{{1,99}}\)
        | [0-9]{{0,99}}(?:[0-9]{_OVERLINE}){{1,99}}
        | [0-9]{{2,99}}(?:\.\.\.|…)(?![\d.])))
  | (?P<mixed>(?<![/^])\d+[ ]\d{{1,4}}/[1-9]\d{{0,3}}(?![\d/]|\.\d))
  | (?P<vulgar>(?:\d+[ ]?)?[{_VULGAR}])
  | (?P<grouped>(?:(?<!\d,)|(?<=,0\d\d,)(?=\d\d?,))[1-9]\d{{0,2}}(?:(?:,\d{{3}})+|(?:,\d\d)+,000)(?:\.\d+)?(?!,?\d)
        | [1-9]\d{{0,2}}(?:,\d{{3}}){{0,6}},0\d\d(?=,\d\d?\b))
  | (?P<underscored>(?<!\w)(?=[0-9.]{{1,99}}_[0-9])[0-9]++(?:_[0-9]++)*+(?:\.[0-9]++(?:_[0-9]++)*+)?+(?!_|\.\d))
  | (?P<spaced>[1-9]\d{{0,2}}(?:(?:[_'\u00a0\u2009\u202f]\d{{3}})+|(?=(?:[ ]\d{{3}}){{0,5}}[ ]0\d\d\b)(?:[ ]\d{{3}})+)
        (?:\.\d+)?(?!\d))
  | (?P<decimal_comma>(?<!\d,)(?:\d+|[1-9]\d{{0,2}}(?:\.\d{{3}})+(?=,\d\d?\b)),\d+(?:e[-+]?\d{{1,6}})?(?![,.]?\d))
  | (?P<dotted>(?!(?<=\.)\.)\d*(?:\.\d+){{2,}})
  | (?P<ordinal>\d+(?:st|nd|rd|th)\b)
  | (?P<decimal>(?:\d+\.\d+|\d+(?:\.(?=e[-+]?\d|\s*[-+*/^)]))?|(?<![\w.])\.\d+)(?:e[-+−]?\d+)?)
  | (?P<string>(?<!\w)(?:(?<!\\)"(?:[^"\\]|\\.)*+"|“[^“”]*+”|`[^`]*+`|['‘](?:[^'‘’]|\b['’]\b)*+['’](?!\w)))
  | (?P<symbol>.)
"""
_BASE_SUFFIX = r"\d+(?:\.(?!(?:\d{3})+_)\d+)?_\d\d?"  # but 0.000_1 is grouped
_NAME = re.compile(r"\w{1,64}")
_WORDS = re.compile(rf"[\w'’]{{1,64}}+(?: {{1,8}}[\w'’]{{1,64}}+){{1,{MOST_WORDS_IN_A_NAME - 1}}}")
# One character for one, so that spans hold for the line as typed.
_PLAIN = str.maketrans(
    dict.fromkeys("−–—‐‑‒﹣", "-")
    | dict.fromkeys("✕✖⨯", "×")
    | dict.fromkeys("⋅∙•", "·")
    | dict.fromkeys("⁄∕", "/")
    | {"∗": "*", "º": "°", "˚": "°"}
    | dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff", " ")
    | {chr(0xFEE0 + code): chr(code) for code in range(0x21, 0x7F)}
)


def lex(line: str, scope: Scope = _BUILT_IN, *, split_commas: bool = False) -> list[Token]:
    """A name in `scope` is one word even if it holds digits or spaces, such as log10, r2 or `room rate`."""
    plain = line if line.isascii() else line.translate(_PLAIN)
    tokens: list[Token] = []
    moments = find_moments(plain, scope)[::-1]
    position, bits = len(plain) - len(plain.lstrip(" ")), 0
    while match := _next_match(plain, position, len(plain)):
        if moments and match.end() > moments[-1].span[0] and match.lastgroup != "string":
            if moments[-1].span[0] < position:  # it lay inside a string or a name
                moments.pop()
                continue
            if not (match := _next_match(plain, position, moments[-1].span[0])):
                tokens.append(moments.pop())
                position = tokens[-1].span[1]
                continue
        form, span, position = match.lastgroup or "", match.span(), match.end()
        if form == "whole":
            tokens.append(Token(match[0], span, INTEGER, DEFAULT, Literal(fmpq(int(match[0])), span)))
        elif form in ("sign", "symbol"):
            tokens.append(Token(match[0], span, WORD, SYMBOL))
        elif form == "word":
            tokens.append(_word(plain, span, scope))
            position = tokens[-1].span[1]
        elif form == "string" and _marks_height(tokens, match[0]):
            position = span[0] + 1
            tokens.append(Token(match[0][0], (span[0], position), WORD, SYMBOL))
        elif form == "string":
            typed = line[span[0] : span[1]]
            content = re.sub(r'\\(["\\])', r"\1", typed[1:-1]) if typed[0] == '"' else typed[1:-1]
            tokens.append(Token(typed, span, Type.STRING, program=Literal(content, span)))
        elif form == "dotted":
            tokens.append(Token(match[0], span, Type.SPECIAL))
        else:
            found = _numbers(plain, form, span)
            position = found[-1].span[1]
            # A short exponent makes a long number, so a line's length does not bound its memory.
            bits += (found[0].number or fmpq(0)).height_bits()
            if bits > MAX_DIGITS_A_LINE * math.log2(10):
                raise CuriousError(
                    f"The numbers in this line are past the limit of {MAX_DIGITS_A_LINE:,} digits.", span
                )
            tokens.extend(comma_parts(found[0]) if split_commas and found[0].comma else found)
    return join_number_words(plain, tokens, scope)


def _next_match(line: str, start: int, end: int) -> re.Match[str] | None:
    match = _COMMON.search(line, start, end)
    return _rarer().match(line, match.start(), end) if match and match.lastgroup == "rarer" else match


@cache
def _rarer() -> re.Pattern[str]:
    """Other numbers, and quoted text. Compiling it takes 3 ms, which many lines can do without."""
    return re.compile(_RARER, re.VERBOSE | re.IGNORECASE)


def superscript(token: Token) -> int | None:
    text = token.text
    return int(text.translate(FROM_SUPERSCRIPT)) if text and text[-1] in SUPERSCRIPTS and len(text) < 10 else None


def is_based(token: Token) -> bool:
    """Whether this is a number such as 0xff."""
    return token.text[:2].lower() in _BASES and token.number is not None


def _marks_height(before: list[Token], quoted: str) -> bool:
    """Whether this only seems to be quoted, as it runs between the spaced marks of `5 ' 2 " + 6 ' 1 "`."""
    if not before or before[-1].number is None or quoted[1] != " ":
        return False
    return quoted[2].isdecimal() if quoted[0] == "'" else len(before) > 2 and before[-2].text == "'"


def _word(line: str, span: Span, scope: Scope) -> Token:
    start = span[0]
    if scope.variables and (words := _WORDS.match(line, start)):
        for end in reversed([part.end() for part in _NAME.finditer(line, start, words.end())][1:]):
            if (name := " ".join(line[start:end].replace("’", "'").split())) in scope.variables:
                return Token(name, (start, end))
    longer = _NAME.match(line, start)
    if longer and longer.end() > span[1] and (longer[0] in scope or longer[0].lower() in scope):
        span = longer.span()
    return Token(line[start : span[1]].replace("’", "'"), span)


def comma_parts(token: Token) -> list[Token]:
    """`12,345` as 12, a comma and 345."""
    parts = []
    for match in re.finditer(r"[^,]+|,", token.text):
        span = (token.span[0] + match.start(), token.span[0] + match.end())
        if match[0] == ",":
            parts.append(Token(",", span, subtype=Subtype.SYMBOL))
        elif match[0].count(".") > 1:
            parts.append(Token(match[0], span, Type.SPECIAL))
        else:
            value = _decimal(match[0], span)
            parts.append(
                Token(match[0], span, Type.INTEGER if value.q == 1 else Type.FLOAT, program=Literal(value, span))
            )
    return parts


def _numbers(line: str, form: str, span: Span) -> list[Token]:
    text = line[span[0] : span[1]]
    if form == "decimal":
        return [number_token(line, span, _decimal(text, span))]
    if form == "ordinal":
        return [number_token(line, span, _decimal(text[:-2], span), Subtype.ORDINAL)]
    if form == "based":
        return [number_token(line, span, _based(text, span))]
    if form == "underscored" and re.fullmatch(_BASE_SUFFIX, text):
        return [number_token(line, span, _with_base_suffix(text, span))]
    if form == "recurring":
        return [_recurring(line, span)]
    if form == "vulgar":
        top, bottom = unicodedata.normalize("NFKC", text[-1]).split("⁄")
        value = _decimal(text[:-1].strip() or "0", span) + fmpq(int(top), int(bottom))
        return [number_token(line, span, value, Subtype.FRACTION)]
    if form == "mixed":
        whole, top, bottom = re.split("[ /]", text)
        if int(top) < int(bottom):
            return [number_token(line, span, _decimal(whole, span) + fmpq(int(top), int(bottom)), Subtype.FRACTION)]
        slash = span[1] - len(bottom) - 1
        return [
            *_numbers(line, "decimal", (span[0], span[0] + len(whole))),
            *_numbers(line, "decimal", (slash - len(top), slash)),
            Token("/", (slash, slash + 1), subtype=Subtype.SYMBOL),
            *_numbers(line, "decimal", (slash + 1, span[1])),
        ]
    if form == "decimal_comma":
        token = number_token(line, span, _decimal(text.replace(".", "").replace(",", "."), span))
        token.comma = Comma.DECIMAL
        return [token]
    token = number_token(line, span, _decimal(re.sub(r"[^\d.]", "", text), span))
    # Nobody lists 1 and 000, so such a comma can only group thousands.
    token.comma = Comma.THOUSANDS if form == "grouped" and ",0" not in text else None
    return [token]


def _decimal(text: str, span: Span) -> fmpq:
    if not text.isascii():
        text = "".join(str(unicodedata.digit(c)) if c.isdecimal() else c for c in text)
    mantissa, _, exponent = text.lower().partition("e")
    whole, _, decimals = mantissa.partition(".")
    if not exponent and len(text) < 19:
        return fmpq(int(whole + decimals), 10 ** len(decimals))
    power = fmpz(exponent.lstrip("+") or "0") - len(decimals)
    if max(len(whole + decimals) + power, -power) > MAX_DIGITS:
        raise CuriousError(f"This number is past the limit of {MAX_DIGITS:,} digits.", span)
    return fmpq(fmpz(whole + decimals)) * fmpq(10) ** int(power)


def _based(text: str, span: Span) -> fmpq:
    """`0xff`, `0b1010_0101`, `0x1.8p3`, `3#120`."""
    text = text.lower().replace("_", "").replace(" ", "")
    prefix, mark, digits = text.partition("#")
    base = int(prefix) if mark else _BASES[text[:2]]
    mantissa, _, exponent = (digits, "", "") if mark else text[2:].partition("p")
    whole, _, places = mantissa.partition(".")
    if "." in places:
        raise CuriousError(f"“{text[:20]}” has more than one point.", span)
    if wrong := next((digit for digit in whole + places if int(digit, 36) >= base), None):
        raise CuriousError(f"{wrong} is not a digit in base {base}.", span)
    return fmpq(int(whole + places, base)) / fmpq(base) ** len(places) * fmpq(2) ** int(exponent or 0)


def _with_base_suffix(text: str, span: Span) -> fmpq:
    """`1010_2`."""
    digits, _, base = text.partition("_")
    if base[0] == "0" or not 2 <= int(base) <= 36:
        raise CuriousError(f"“_{base}” is neither a group of three digits nor a base from 2 to 36.", span)
    if "." in digits and int(base) > 10:
        raise CuriousError(f"“_{base}” may be a base or more decimals. For a base, write {base}#{digits}.", span)
    return _based(f"{base}#{digits}", span)


def _recurring(line: str, span: Span) -> Token:
    """`0.(3)`, `0.1̅6̅` or `0.1666…`. Where no digits plainly repeat, as in `3.14159…`, the dots are left over."""
    text = line[span[0] : span[1]]
    if text.endswith(")"):
        fixed, period = text[:-1].split("(")
    elif _OVERLINE in text:
        first = text.index(_OVERLINE) - 1
        fixed, period = text[:first], text[first:].replace(_OVERLINE, "")
    else:
        fixed = text.rstrip(".…")
        period = _period(fixed.partition(".")[2])
        span = span if period else (span[0], span[0] + len(fixed))
    return number_token(line, span, recurring_decimal(fixed, period, span) if period else _decimal(fixed, span))


def recurring_decimal(fixed: str, period: str, span: Span) -> fmpq:
    places = len(fixed.partition(".")[2])
    return _decimal(fixed, span) + fmpq(int(period), 10 ** len(period) - 1) / fmpq(10) ** places


def _period(decimals: str) -> str:
    for length in range(1, len(decimals) // 2 + 1):
        period = decimals[-length:]
        if decimals.endswith(period * (3 if length == 1 and len(decimals) > 2 else 2)):
            return period
    return ""
