"""Cuts a line into unsigned numbers, words, quoted strings and symbols."""

import math
import re
import unicodedata
from collections.abc import Container

from flint import fmpq, fmpz

from curious.engine.language.program import Literal, Span
from curious.engine.parsing.number_words import join_number_words
from curious.engine.parsing.tokens import Comma, Subtype, Token, Type, number_token
from curious.engine.system.errors import CuriousError

MAX_DIGITS = 1_000_000
MAX_DIGITS_A_LINE = 10 * MAX_DIGITS
CURRENCIES = frozenset("$£€¥₹")
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"

_VULGAR = "¼-¾⅐-⅞"
_LETTER = rf"[^\W\d_{SUPERSCRIPTS}{_VULGAR}π]"
_PATTERN = re.compile(
    rf"""
    (?=\S)(?:
    (?P<whole>[0-9]{{1,18}}+(?=[-+*/^;)\]]|,\s))  # the commonest forms of a long line, ahead of the general ones
  | (?P<sign>[-+^,;()\[\]])
  | (?P<based>0b[01]+\b|0x[\da-f]+\b|0o[0-7]+\b)
  | (?P<mixed>(?<![/^])\d+[ ]\d{{1,4}}/[1-9]\d{{0,3}}(?![\d/]|\.\d))
  | (?P<vulgar>(?:\d+[ ]?)?[{_VULGAR}])
  | (?P<grouped>(?<!\d,)[1-9]\d{{0,2}}(?:(?:,\d{{3}})+|(?:,\d\d)+,000)(?:\.\d+)?(?!,?\d)
        | [1-9]\d{{0,2}}(?:,\d{{3}}){{0,6}},0\d\d(?=,\d\d?\b))
  | (?P<spaced>[1-9]\d{{0,2}}(?:(?:[_'\u00a0\u2009\u202f]\d{{3}})+|(?=(?:[ ]\d{{3}}){{0,5}}[ ]0\d\d\b)(?:[ ]\d{{3}})+)
        (?:\.\d+)?(?!\d))
  | (?P<decimal_comma>(?<!\d,)(?:\d+|[1-9]\d{{0,2}}(?:\.\d{{3}})+(?=,\d\d?\b)),\d+(?![,.]?\d))
  | (?P<dotted>\d*(?:\.\d+){{2,}})
  | (?P<ordinal>\d+(?:st|nd|rd|th)\b)
  | (?P<decimal>(?:\d+\.\d+|\d+(?:\.(?=e[-+]?\d|\s*[-+*/^)]))?|(?<![\w.])\.\d+)(?:e[-+−]?\d+)?)
  | (?P<string>(?<!\w)(?:"(?:[^"\\]|\\.)*+"|“[^“”]*+”|`[^`]*+`|['‘](?:[^'‘’]|\b['’]\b)*+['’](?!\w)))
  | (?P<word>{_LETTER}+(?:\d*_\w+|['’]{_LETTER}+)?|π)
  | (?P<symbol>\*\*|//|⁻?[{SUPERSCRIPTS}]+|\S)
    )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_NAME = re.compile(r"\w{1,64}")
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


def lex(line: str, names: Container[str] = (), *, split_commas: bool = False) -> list[Token]:
    """`names` may hold digits and still be one word, such as log10 or a variable r2."""
    plain = line.translate(_PLAIN)
    tokens: list[Token] = []
    position, bits = len(plain) - len(plain.lstrip(" ")), 0
    while match := _PATTERN.search(plain, position):
        form, span, position = match.lastgroup or "", match.span(), match.end()
        if form == "whole":
            tokens.append(Token(match[0], span, Type.INTEGER, program=Literal(fmpq(int(match[0])), span)))
        elif form in ("sign", "symbol"):
            tokens.append(Token(match[0], span, Type.WORD, Subtype.SYMBOL))
        elif form == "word":
            name = _NAME.match(plain, span[0])
            if name and name.end() > position and (name[0] in names or name[0].lower() in names):
                span, position = name.span(), name.end()
            tokens.append(Token(plain[span[0] : span[1]].replace("’", "'"), span))
        elif form == "string":
            typed = line[span[0] : span[1]]
            content = re.sub(r'\\(["\\])', r"\1", typed[1:-1]) if typed[0] == '"' else typed[1:-1]
            tokens.append(Token(typed, span, Type.STRING, program=Literal(content, span)))
        elif form == "dotted":
            tokens.append(Token(match[0], span, Type.SPECIAL))
        else:
            found = _numbers(plain, form, span)
            # A short exponent makes a long number, so a line's length does not bound its memory.
            bits += (found[0].number or fmpq(0)).height_bits()
            if bits > MAX_DIGITS_A_LINE * math.log2(10):
                raise CuriousError(
                    f"The numbers in this line are past the limit of {MAX_DIGITS_A_LINE:,} digits.", span
                )
            tokens.extend(comma_parts(found[0]) if split_commas and found[0].comma else found)
    return join_number_words(plain, tokens, names)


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
        return [number_token(line, span, fmpq(int(text, 0)))]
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
    if text.isdigit() and len(text) < 19:
        return fmpq(int(text))
    mantissa, _, exponent = text.lower().partition("e")
    whole, _, decimals = mantissa.partition(".")
    power = fmpz(exponent.lstrip("+") or "0") - len(decimals)
    if max(len(whole + decimals) + power, -power) > MAX_DIGITS:
        raise CuriousError(f"This number is past the limit of {MAX_DIGITS:,} digits.", span)
    return fmpq(fmpz(whole + decimals)) * fmpq(10) ** int(power)
