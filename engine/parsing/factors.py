"""An operand with all that binds to it more tightly than a product: signs, suffixes, powers, units and zones."""

from abc import ABC, abstractmethod
from functools import cached_property

from flint import fmpq

from curious.engine.language import notation
from curious.engine.language.operators import BY_SIGN, RAISE, SIGN
from curious.engine.language.program import Call, Hole, Literal, Program, call, children, either, is_call
from curious.engine.parsing.calls import CallParser
from curious.engine.parsing.cursor import ExpressionError
from curious.engine.parsing.depth import MAX_DEPTH, nesting_error
from curious.engine.parsing.lexer import is_based, superscript
from curious.engine.parsing.operands import scalar
from curious.engine.parsing.tokens import INTEGER, MOMENT, ORDINAL, Subtype, Token
from curious.engine.parsing.unknowns import is_letter
from curious.engine.parsing.written_units import are_alike, written_unit
from curious.engine.parsing.zones import read_zone
from curious.engine.system.errors import CuriousError
from curious.engine.system.records import replace
from curious.functions import Kind
from curious.functions.values.unit import PERCENT

_PLAIN_ENDS = frozenset({"", *"+-*/,;)]=×÷"})
_BIT_SIGNS = frozenset({"&", "<<", ">>", "~", "xor"})
_CHOICES = {"C": "combination", "c": "combination", "P": "permutation"}
_DIRECTIONS = {"from": "addition", "after": "addition", "before": "subtraction"}
_PRIMES = {"'": 1, "’": 1, "′": 1, "″": 2, '"': 2, "‴": 3}
_MOST_UNITS = 8
_CALENDAR_SPANS = ("d", "w", "fortnight", "mo", "y", "century", "centuries")


class FactorParser(CallParser, ABC):
    stopped_at_like_unit = False

    @abstractmethod
    def derivative(self) -> Program | None:
        """The `d/dx` that starts here, if one does, with its operand."""

    def factor(self, *, fractions: bool) -> Program:
        """With `fractions`, `3/4` is one operand; that must not be where it would change the order of the work."""
        first, before, start = self.peek(), self.last, self.at
        if self.unknowns and first.text[:1] in ("d", "(") and (derivative := self.derivative()):
            return derivative
        if first.text in ("-", "+", "~") or (first.text == "NOT" and self.reads_words):
            return self._signed(fractions)
        if first.number is not None and (compound := self._compound_number(first, fractions)):
            value = self._with_unit(first, compound)
            return self._with_words(first, value, is_share=value is compound and is_call(value, "division"))
        if fractions and first.text.lower() in notation.CONSTANTS and self._is_fraction():
            return self._with_unit(first, self._fraction())
        value = self.primary()
        if self.peek().text in _PLAIN_ENDS:
            return value
        value = self._raised(first, self._suffixed(first, value))
        if self.peek().text in _PRIMES and any(is_letter(token, self.scope) for token in self.tokens[start : self.at]):
            return value if self.in_exponent or before.text in notation.ROOTS else self._primed(first, value)
        value = self._with_unit(first, value)
        may_be_share = first.subtype is Subtype.FRACTION or first.text in self.scope.variables
        return self._with_words(first, value, is_share=may_be_share and self.last is first)

    def _primed(self, first: Token, value: Program) -> Program:
        """After a letter's bracket, as in `(x^2)'`, a prime is neither feet nor arcminutes."""
        if self.last is first or (not self.unknowns and self.last.text != ")"):
            return self._with_unit(first, value)
        if not self.unknowns:
            raise ExpressionError("This prime has no meaning here.", self.peek().span)
        is_closed, order = self.last.text in (")", "]"), 0
        while self.peek().text in _PRIMES:
            order += _PRIMES[self.take().text]
        if not is_closed or (self.peek().text == "(" and self.peek(1).number is not None and self.word(2) == ")"):
            raise CuriousError("Write a derivative as (x^2)', and its value as (x^2)' at x = 3.", self.last.span)
        value = Call("derivative", (scalar(value), Hole(), Literal(fmpq(order))), self.since(first))
        return self._raised(first, self._suffixed(first, value))

    def is_xor(self) -> bool:
        """As the `^` of `0xff ^ 0x0f` is."""
        return self.peek().text == "^" and is_based(self.peek(1)) and (is_based(self.last) or self.last.text == ")")

    def may_be_mixed_number(self) -> bool:
        """As `13-1/4"` is, after any operator."""
        return self.peek(3).text == "/" and self.peek(5).text not in _PLAIN_ENDS and self.is_tight(5)

    def _signed(self, fractions: bool) -> Program:
        sign = self.take()
        if sign.text == "-" and (quantity := self._negative_quantity(sign)):
            return self._with_words(sign, quantity, is_share=False)
        value = scalar(self.expression(SIGN, fractions=fractions))
        if sign.text == "+":
            return value
        if sign.text != "-":
            return Call("bit_not", (value, Hole()), self.since(sign))
        if isinstance(value, Literal) and isinstance(value.value, fmpq):
            return replace(value, value=-value.value, span=self.since(sign))
        return Call("multiplication", (Literal(fmpq(-1)), value), self.since(sign))

    def _negative_quantity(self, sign: Token) -> Program | None:
        """−15 °C is a temperature, and not minus one times another."""
        token, following = self.peek(), self.peek(1)
        if token.number is None or token.comma in self.split_at or self.parts or self.unknowns:
            return None
        if following.text in _PLAIN_ENDS or following.text == "(":
            return None
        resume, commas = (self.at, self.last), len(self.decimal_commas)
        span = (sign.span[0], self.take().span[1])
        value = self.number(replace(token, span=span, program=Literal(-token.number, span)))
        after = self.peek()
        if self.at > resume[0] + 1 and not (after.text in ("^", "**", "!") or superscript(after) is not None):
            return value
        self.at, self.last = resume
        del self.decimal_commas[commas:]
        return None

    def _compound_number(self, first: Token, fractions: bool) -> Program | None:
        """`3/4`, `1-1/2 in`, `30-minute`, `3x10^8` and `5C2`."""
        mark = self.peek(1).text
        if mark == "-" and not fractions and self.may_be_mixed_number():
            return self.quantity(first)
        if mark in ("/", "-") and fractions and first.type is INTEGER and self.is_tight(3):
            has_unit = self.peek(2).is_word or self.peek(3 if mark == "/" else 5).text not in _PLAIN_ENDS
            if has_unit and not first.comma and (quantity := self.quantity(first)):
                return quantity
            return self._fraction() if self._is_fraction() else None
        if mark in _CHOICES and self.peek(2).type is INTEGER and self.is_tight(3):
            if self.scope.defines(mark) or not first.program:
                return None
            self.skip(2)
            return Call(_CHOICES[mark], (first.program, self.primary()), self.since(first))
        if mark in ("x", "X", "×") and self.peek(2).text == "10" and self.is_tight(4) and not self.in_exponent:
            return self._scientific(first)
        return None

    def _scientific(self, first: Token) -> Program | None:
        if self.peek(3).text != "^" and superscript(self.peek(3)) is None:
            return None
        mantissa = self.number(self.take())
        self.take()
        ten = self.peek()
        return Call(
            "multiplication", (mantissa, self._raised(ten, self._suffixed(ten, self.primary()))), self.since(first)
        )

    def _is_fraction(self) -> bool:
        top, slash, bottom, after = (self.peek(ahead) for ahead in range(4))
        if not (slash.text == "/" and bottom.type is INTEGER and bottom.text.isdecimal() and self.is_tight(3)):
            return False
        if top.comma or top.subtype is ORDINAL or top.text[-1] in "kKnN" or superscript(after) is not None:
            return False
        if bottom.touches(after) and self._may_join_divisor(top, bottom, after):
            return False
        return after.text not in ("^", "**", "!", *_CHOICES) and not (after.text == "/" and bottom.touches(after))

    def _may_join_divisor(self, top: Token, bottom: Token, factor: Token) -> bool:
        """As that of `360/2π`, `1/2π` and `12/3x` may. `4/3π` and `1/2x` begin with a coefficient."""
        cancels = bool(top.number and bottom.number and (top.number / bottom.number).q == 1)
        if factor.text.lower() in ("π", "pi"):
            return cancels or top.text in ("1", "π", "pi")
        return factor.text == "√" or (cancels and self.unknowns and is_letter(factor, self.scope))

    def _fraction(self) -> Program:
        first = self.peek()
        top = self.primary()
        self.take()
        bottom = self.take()
        return Call("division", (top, Literal(bottom.number or fmpq(0), bottom.span, True)), self.since(first))

    def _suffixed(self, first: Token, value: Program) -> Program:
        for _ in range(MAX_DEPTH):
            if self.accept("!"):
                name = "double_factorial" if self.last.touches(self.peek()) and self.accept("!") else "factorial"
                if name == "double_factorial" and self.peek().text == "!":
                    raise CuriousError(
                        "There is no triple factorial; write (5!)! to apply one twice.", self.peek().span
                    )
                value = Call(name, (scalar(value),), self.since(first))
            elif (power := superscript(self.peek())) is not None:
                value = Call(
                    "exponentiation", (scalar(value), Literal(fmpq(power), self.take().span)), self.since(first)
                )
            elif self.peek().text == "%" and self.may_be_unit():
                value = self._percentage(first, value)
            else:
                return value
        raise nesting_error(self.peek().span)

    def _percentage(self, first: Token, value: Program) -> Program:
        self.take()
        return Call("convert", (call("division", scalar(value), 100), Literal(PERCENT)), self.since(first))

    def _raised(self, first: Token, base: Program) -> Program:
        sign, before = self.peek(), self.last
        if BY_SIGN.get(sign.text) is not RAISE or self.is_xor():
            return base
        base_has_letters = before.number is None and before.text != "e"
        among_bits = sign.text == "^" and not before.touches(sign) and self._has_bits
        self.take()
        outer, self.in_exponent = self.in_exponent, self.peek(1).text != "%"
        try:
            operands = (scalar(base), scalar(self.expression(SIGN)))
        finally:
            self.in_exponent = outer
        power = Call("exponentiation", operands, self.since(first))
        if (
            self.last.number is not None
            and self.last.touches(self.peek())
            and self.is_unknown()
            and not base_has_letters
        ):
            return self._with_touching_letter(first, *operands)
        if not among_bits:
            return power
        xor = Call("bit_xor", operands, power.span)
        return either("^", (xor, 0, "^ as exclusive or"), (power, 0, "^ as a power"), span=power.span)

    def _with_touching_letter(self, first: Token, base: Program, power: Program) -> Program:
        """By the rules `e^2x` is e²·x, but it is mostly meant as e^(2x)."""
        letter = self.expression(SIGN)
        meant = call("exponentiation", base, call("multiplication", power, letter))
        strict = call("multiplication", call("exponentiation", base, power), letter)
        return either("^x", (meant, 0, ""), (strict, 0, ""), span=self.since(first))

    @cached_property
    def _has_bits(self) -> bool:
        return self.reads_words and any(token.text in _BIT_SIGNS or is_based(token) for token in self.tokens)

    def _with_unit(self, first: Token, value: Program) -> Program:
        """The unit of `3/8 in`, `(2+3) m`, `10^3 kg` or `pi rad`. A plain number has read its own."""
        has_unit = self.last.is_word and self.last is not first and self.last.text.lower() not in notation.NAMED_VALUES
        if (has_unit and not self._is_unit_factor()) or first.type is MOMENT or not self.may_be_unit():
            return value
        if self.peek().text == "%":
            return self._percentage(first, value)
        if (self.last is first and first.number is not None) or (self.unknowns and is_letter(self.last, self.scope)):
            return value
        is_angle = isinstance(value, Call) and value.name in notation.INVERSE_TRIGONOMETRIC
        if is_angle and self.word() in notation.DEGREES | notation.RADIANS and (unit := self.unit()):
            return Call("convert", (value, unit), self.since(first))  # `acos(0.5) deg` is 60°
        if self.last.text == "°" or written_unit(value).is_money:  # `45° N` and `£30k pa` are no products
            return value
        for _ in range(_MOST_UNITS):
            resume = (self.at, self.last)
            if not (unit := self.unit()):
                break
            if are_alike(scalar(value), unit):  # `6'1" cm` asks for a conversion
                self.at, self.last = resume
                self.stopped_at_like_unit = len(self.peek().text) > 1  # a letter may yet be an unknown
                break
            value = Call("multiplication", (scalar(value), unit), self.since(first))
            if not (self.reads_words and self._is_unit_factor() and self.may_be_unit()):
                break
        return value

    def _is_unit_factor(self) -> bool:
        """Two units side by side mostly ask for a conversion, as "5 km miles" does; `5 kg m/s^2` is a product."""
        return len(self.last.text) <= 2 and len(self.peek().text) == 1 and self.peek(1).text in ("/", "^", "²")

    def _with_words(self, first: Token, value: Program, *, is_share: bool) -> Program:
        """`10% of 80`, `20% off $50`, `1..10`, `3 days ago` and `9:00 to 17:30`."""
        word, mark = self.word(), self.last.text.lower()
        if self.dots() and self.peek(self.dots()).text not in ("+", "*", "×", "·", ",", ""):
            self.skip(self.dots())
            return Call("number_range", (value, self.expression(SIGN, fractions=True), Hole()), self.since(first))
        if not self.reads_words or self.in_exponent:
            return value
        if self.is_moment(first) and self.last is first:
            return self._span_from(first, self._in_own_zone(first, value))
        if word == "to" and self.last is first and first.text.isdecimal() and self.is_moment(self.peek(1)):
            is_base = self.word(1) in ("oct", "dec")  # and no month
            return value if is_base else self._span_from(first, value)
        if word in ("of", "off") and (is_share or mark == "%" or (mark != ")" and written_unit(value).is_share)):
            return self._share(first, value)
        if self.last.is_word and self.last is not first:
            return self._counted_from(first, value, word, mark)
        return value

    def _share(self, first: Token, share: Program) -> Program:
        off = self.take().text.lower() == "off"
        whole = scalar(self.expression(SIGN, fractions=True))
        if not off:
            return Call("multiplication", (share, whole), self.since(first))
        if is_call(share, "division") or (isinstance(share, Literal) and isinstance(share.value, fmpq)):
            return Call("multiplication", (whole, call("subtraction", 1, share)), self.since(first))
        return Call("subtraction", (whole, share), self.since(first))

    def _counted_from(self, first: Token, span: Program, word: str, unit: str) -> Program:
        if word == "ago":
            self.take()
            self.moments_read += 1
            start = call("today" if unit.startswith(_CALENDAR_SPANS) else "now")
            return Call("subtraction", (start, span), self.since(first))
        if word in _DIRECTIONS and self.is_moment(self.peek(1)):
            self.take()
            moment = self._in_own_zone(self.peek(), self.primary())
            return Call(_DIRECTIONS[word], (moment, span), self.since(first))
        return span

    def is_moment(self, token: Token) -> bool:
        binding = self.scope.variables.get(token.text)
        return binding.kind is Kind.MOMENT if binding else token.type is MOMENT

    def _in_own_zone(self, first: Token, moment: Program) -> Program:
        """`3pm EST`, `3pm London time`, or `3pm in London` where another zone follows."""
        is_now = first.text.lower() == "now"
        linked = self.word() == "in" and first.type is MOMENT and not is_now
        if (
            self.parts
            or self.peek().is_symbol
            or self.word() in ("to", "as", "into", "")
            or self.scope.defines(self.word())
        ):
            return moment
        if not (found := read_zone(self.tokens, self.at + linked)):
            return moment
        zone, end = found
        if linked and not (
            self.word(end - self.at) in ("in", "to", "->", "→", "=>", "into") and self._is_place(end + 1)
        ):
            return moment
        self.skip(end - self.at)
        zoned = Call("in_zone" if is_now else "at_zone", (moment, zone), self.since(first))
        if is_call(moment, "at_zone") and not linked and self.word() in ("in", "to"):
            # In `3pm CST China in UTC` the place may say which CST is meant.
            local = Call("at_zone", (children(moment)[0], zone), zoned.span)
            return either("zones", (local, 0, ""), (moment, 0, ""), span=zoned.span)
        return zoned

    def _is_place(self, at: int) -> bool:
        return at < len(self.tokens) and (self.is_moment(self.tokens[at]) or bool(read_zone(self.tokens, at)))

    def _span_from(self, first: Token, start: Program) -> Program:
        if self.word() not in ("to", "until", "->", "→"):
            return start
        if self.peek(1).text.isdecimal() and self.word(2) in ("", ")", "in"):  # `March 3 to 10`
            self.take()
            return Call("time_between", (start, self.primary()), self.since(first))
        if not self.is_moment(self.peek(1)):
            return start
        self.take()
        last = self.peek()
        end = self._in_own_zone(last, self.primary())
        if self.word() == "in" and self._is_place(self.at + 1):
            raise ExpressionError("It is not clear which time is in this zone.", self.peek().span)
        return Call("time_between", (start, end), self.since(first))
