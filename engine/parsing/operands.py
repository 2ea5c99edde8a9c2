"""The grammar's lowest level: one number, quantity, moment, name or bracket."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property

from flint import fmpq

from curious.engine.language import notation
from curious.engine.language.operators import BIT_XOR, BY_SIGN, SIGN
from curious.engine.language.program import Call, Hole, ListOf, Literal, Program, either, is_call, with_span
from curious.engine.language.scope import Scope
from curious.engine.parsing import targets, unknowns
from curious.engine.parsing.cursor import BRACKETS, CLOSINGS, END, Cursor, ExpressionError
from curious.engine.parsing.lexer import recurring_decimal, superscript
from curious.engine.parsing.number_words import CURRENCIES
from curious.engine.parsing.quantities import read_quantity
from curious.engine.parsing.tokens import MOMENT, ORDINAL, Comma, Subtype, Token, Type
from curious.engine.parsing.units import UnitReader, program_of, read_unit
from curious.engine.system.errors import CuriousError
from curious.engine.system.records import replace
from curious.functions import Function, Kind
from curious.functions.values.expression import IMAGINARY_UNIT, unknown

_NO_UNIT = frozenset({"", *"+-*/^,;:=!×÷·.", *BRACKETS, *CLOSINGS})
_LONGEST_QUANTITY = 40  # tokens
_NEIGHBOURS = 6  # tokens before a quantity that may tell how to read it
_ROUNDINGS = {"⌊": ("floor", "⌋"), "⌈": ("ceil", "⌉")}
_COUNTS = {"dozen": 12, "dozens": 12, "score": 20, "gross": 144}


class OperandParser(Cursor, ABC):
    def __init__(self, tokens: list[Token], scope: Scope, start: int = 0, unknowns: bool = False) -> None:
        super().__init__(tokens, start)
        self.scope, self.unknowns = scope, unknowns
        self.decimal_commas: list[Token] = []
        self.letters_read = self.quantities_read = self.moments_read = self.gaps_read = 0
        self.reads_words = False  # whether words such as "in" and "of" are operators
        self.in_list = self.in_bars = self.in_exponent = False

    @abstractmethod
    def clause(self) -> Program:
        """All that may stand between brackets or commas."""

    @abstractmethod
    def expression(self, weakest: int, *, fractions: bool = False) -> Program:
        """Operands joined by operators that bind at least so tightly."""

    @abstractmethod
    def call(self) -> Program | None:
        """The call that starts here, if one does."""

    @cached_property
    def lone_letters(self) -> frozenset[str]:
        return unknowns.lone_letters(self.tokens, self.scope)

    def _dashed_range(self, start: Token, *, after_minus: bool) -> Program | None:
        """`Mon 9:00 - 17:00` is one operand, so that shifts can be added up."""
        end = self.peek(1)
        if after_minus or self.peek().text != "-" or not (start.program and end.program):
            return None
        from curious.engine.parsing.clock_times import dashed_range

        if span := dashed_range(start.program, end.program, (start.span[0], end.span[1])):
            self.skip(2)
            self.moments_read += 1
        return span

    def primary(self) -> Program:
        token = self.peek()
        if token.program is not None and token.subtype is not ORDINAL:
            if token.type is MOMENT and (pace := self.quantity(token)):
                return pace
            self.moments_read += token.type is MOMENT
            before, taken = self.last, self.take()  # of `12,345`, perhaps only the 12
            if token.type is MOMENT and (span := self._dashed_range(token, after_minus=before.text == "-")):
                return span
            return self.number(taken) if taken.number is not None else token.program
        if token.subtype is ORDINAL and (stones := self.quantity(token)):  # `11st 4lb`
            return stones
        if token.text in BRACKETS:
            return self._bracket(self.take())
        if token.is_word and (named := self._named(token)):
            return named
        if (token.text in CURRENCIES or token.is_word) and (money := self._money()):
            return money
        may_be_unit = token.is_word or token.text in ("°", *CURRENCIES) or (token.text == "second" and self.reads_words)
        if may_be_unit and (unit := self._lone_unit()):
            return unit
        return self._symbolic(token)

    def number(self, token: Token) -> Program:
        """The number just taken, with its unit if it has one."""
        assert isinstance(token.program, Literal)
        if token.comma is Comma.DECIMAL:
            self.decimal_commas.append(token)
        if self.unknowns and token.text[-1] == "k" and unknowns.hides_letter(token, self.lone_letters):
            coefficient = Literal((token.number or 0) / fmpq(1000), token.span)
            return Call("multiplication", (coefficient, self.letter("k", token)), token.span)
        if self.reads_words and self.word() in _COUNTS and not self.scope.defines(self.peek().text):
            count = Literal(fmpq(_COUNTS[self.word()]), self.take().span)
            return Call("multiplication", (token.program, count), self.since(token))
        scaled = token.text[-1].isalpha() and token.text[-2:-1].isdecimal()
        if (scaled or self.may_be_unit()) and (quantity := self.quantity(token, taken=True)):
            return quantity
        if self.reads_words and self.at == 1 and self._may_recur():
            return self._product_or_recurring(token)
        return replace(token.program, as_fraction=True) if token.subtype is Subtype.FRACTION else token.program

    def _may_recur(self) -> bool:
        digits = self.peek(1).text
        if not (self.peek().text == "(" and digits.isdecimal() and len(digits) < 20 and self.peek(2).text == ")"):
            return False
        whole, _, places = self.last.text.partition(".")
        # As a product, `1.5(4)` is common, but `1.0(3)`, `1.2(03)` and `1.1(6) to fraction` are not.
        is_likely = whole == "0" or places.endswith("0") or digits.startswith("0") or self.word(3) in targets.WORDS
        is_decimal = whole.isdecimal() and places.isdecimal()
        return is_likely and is_decimal and self.last.touches(self.peek()) and self.peek(3).text not in ("(", "^")

    def _product_or_recurring(self, token: Token) -> Program:
        """`0.1(6)` is 0.1 × 6 in some schools and 0.1666… in others."""
        digits = self.peek(1)
        assert token.program and digits.program
        self.skip(3)
        product = Call("multiplication", (token.program, digits.program))
        recurring = Literal(recurring_decimal(token.text, digits.text, token.span))
        return either("recurring", (product, 0, ""), (recurring, 0, "a recurring decimal"), span=self.since(token))

    def may_be_unit(self) -> bool:
        token = self.peek()
        if token.text in _NO_UNIT or self.in_exponent or self.is_unknown():
            return False
        if token.text == "%":
            return not self._percent_is_modulus()
        return not (token.text in self.scope and self.peek(1).text == "(") and token.text.lower() not in BY_SIGN

    def is_unknown(self) -> bool:
        """Whether the next word is one unknown, or several multiplied."""
        token = self.peek()
        if not (self.unknowns and token.is_word):
            return False
        if len(token.text) == 1 or token.text in self.scope:
            return unknowns.is_letter(token, self.scope)
        touches = self.last.touches(token)
        after_value = not self.last.is_symbol or (self.last.text == ")" and token.text in ("by", "at", "as", "an"))
        if not touches and after_value and self.last is not END and self.last.text not in self.scope:
            return False
        return unknowns.is_product(token.text, self.lone_letters, has_coefficient=touches and not self.last.is_symbol)

    def unit(self) -> Program | None:
        """A unit with no number, unless it starts with the "in" of a conversion."""
        if self.parts or targets.starts_conversion(self.tokens, self.at, self.scope):
            return None
        found = read_unit(self.tokens, self.at, self.scope)
        # In notation no word is idle, so even a lone letter is a unit here.
        reader = UnitReader(self.tokens, self.scope)
        if not found and self.reads_words and not reader.leads_on(self.at) and (phrase := reader.phrase(self.at)):
            found = program_of(phrase.factors, Literal, reader.span(self.at, phrase.end)), phrase.end
        if not found:
            return None
        self.skip(found[1] - self.at)
        self.quantities_read += 1
        return found[0]

    def items(self, opening: Token, split_at: frozenset[Comma], function: Function | None = None) -> list[Program]:
        outer = (self.in_list, self.in_bars, self.in_exponent, self.split_at)
        self.in_list, self.in_bars, self.in_exponent = opening.text != "(", False, False
        self.split_at = split_at and split_at - self.commas_kept()
        items: list[Program] = []
        has_rows = has_columns = False
        try:
            while (token := self.peek()) is not END and token.text not in CLOSINGS:
                has_rows |= token.text == ";"
                has_columns |= bool(items) and token.text not in (",", ";")
                if has_rows and has_columns and self.in_list:
                    raise CuriousError("This looks like a matrix, and there are only lists.", self.since(opening))
                if items and token.text in (",", ";"):
                    self.take()
                    if self.in_list and self.peek().text in CLOSINGS:
                        break
                elif items and not self.in_list:
                    raise ExpressionError(f"“{token.text[:20]}” needs an operator or a comma before it.", token.span)
                if items and self.peek().text in (".", "…", "⋯") and self.dots():
                    items = [self._rest_of_list(opening, items)]
                    break
                items.append(self.argument(function, len(items)) if function else self.clause())
        finally:
            self.in_list, self.in_bars, self.in_exponent, self.split_at = outer
        self.close(opening, BRACKETS[opening.text])
        return items

    @abstractmethod
    def argument(self, function: Function, position: int) -> Program:
        """One item of a call's bracket."""

    def _rest_of_list(self, opening: Token, first: Sequence[Program]) -> Program:
        from curious.engine.parsing.series import completed

        self.skip(self.dots())
        self.accept(",")
        return completed(first, self.clause(), self.since(opening))

    def _bracket(self, opening: Token) -> Program:
        items = self.items(opening, split_at=frozenset() if opening.text == "(" else frozenset(Comma))
        if not items and opening.text == "(":
            raise ExpressionError("These brackets are empty.", self.since(opening))
        if len(items) != 1:
            return ListOf(tuple(items), self.since(opening))
        is_whole_list = is_call(items[0], "number_range") or (isinstance(items[0], ListOf) and len(items[0].items) > 3)
        return items[0] if opening.text != "[" or is_whole_list else ListOf(tuple(items), self.since(opening))

    def _symbolic(self, token: Token) -> Program:
        if token.text == "|":
            return self._enclosed("absolute", "|")
        if token.text in _ROUNDINGS:
            return self._enclosed(*_ROUNDINGS[token.text])
        if token.text in notation.ROOTS:
            return Call(notation.ROOTS[self.take().text], (self.expression(SIGN),), self.since(token))
        if degree := 4 if token.text == "∜" else self.peek(1).text == "√" and superscript(token):
            self.skip(1 if token.text == "∜" else 2)
            return Call("nth_root", (self.expression(SIGN), Literal(fmpq(degree))), self.since(token))
        if token.text == "?":
            self.gaps_read += 1
            return Hole(span=self.take().span)
        if token.text == "@" and self.peek(1).is_word:
            self.skip(2)
            return Hole("@" + self.last.text, self.since(token))
        if value := notation.constant(token.text, token.span):
            self.take()
            return value
        if token is END:
            raise ExpressionError("The expression ends too soon.", self.last.span)
        if token.type is Type.SPECIAL:
            raise ExpressionError(f"“{token.text[:20]}” has more than one decimal point.", token.span)
        raise ExpressionError(f"Expected a number, not “{token.text[:20]}”.", token.span)

    def _enclosed(self, function: str, closing: str) -> Program:
        opening, outer, self.in_bars = self.take(), self.in_bars, True
        try:
            inside = self.expression(BIT_XOR)
        finally:
            self.in_bars = outer
        self.close(opening, closing)
        return Call(function, (inside,), self.since(opening))

    def _named(self, token: Token) -> Program | None:
        binding = self.scope.variables.get(token.text)
        is_function = token.text in self.scope.formulas or notation.function_named(token.text, self.scope.functions)
        if binding and not (is_function and self.peek(1).text == "("):
            self.moments_read += binding.kind is Kind.MOMENT
            self.quantities_read += binding.kind is Kind.QUANTITY
            self.letters_read += binding.kind is Kind.EXPRESSION
            return with_span(binding.program, self.take().span)
        called = is_function and self.peek(1).text == "("
        if token.text in ("phi", "φ", "tau", "τ") and not called and self.peek(1).text == "(" and self.is_tight(2):
            raise ExpressionError(f"{token.text} is a constant here, and no function.", token.span)
        if not called and (value := notation.constant(token.text.lower(), token.span)):
            self.take()
            self.accept("(", ")")  # as a spreadsheet writes PI()
            return value
        return self.call() or (self._letters() if self.is_unknown() else None)

    def _letters(self) -> Program:
        token = self.peek()
        if self.peek(1).text == "(" and self.is_tight(2) and self._looks_like_function(token.text):
            raise ExpressionError(f"There is no function named {token.text}.", token.span)
        self.take()
        # In `xy^2` only the y is squared, so the caller must not see one operand.
        if len(token.text) > 1:
            start = token.span[0]
            self.parts = [Token(c, (start + at, start + at + 1)) for at, c in enumerate(token.text)][:0:-1]
            self.last = Token(token.text[0], (start, start + 1))
        return self.letter(token.text[0], self.last)

    def _looks_like_function(self, letters: str) -> bool:
        """Before a bracket: `f(x)`, `P(3)` and `y(0)`, but not `x(2)` or `2y(3)`."""
        is_of_a_number = self.peek(2).number is not None and self.peek(3).text == ")" and self.last.number is None
        return letters in ("f", "g", "h") or letters.isupper() or (is_of_a_number and letters != "x")

    def letter(self, letter: str, token: Token) -> Program:
        if binding := self.scope.variables.get(letter):
            return binding.program
        self.letters_read += 1
        return Literal(IMAGINARY_UNIT if letter == "i" else unknown(letter), token.span)

    def _money(self) -> Program | None:
        """A quantity whose currency comes first."""
        if self.parts or self.peek().text.lower() in targets.WORDS:
            return None
        number = next((self.peek(ahead) for ahead in (1, 2) if self.peek(ahead).number is not None), None)
        if number is None or (self.peek().is_word and not self.peek().text.isupper() and len(self.peek().text) != 3):
            return None
        if found := self.quantity(self.peek()):
            self.decimal_commas += [number] * (number.comma is Comma.DECIMAL)
        return found

    def quantity(self, first: Token, *, taken: bool = False) -> Program | None:
        """The quantity that starts with `first`, which stands in for the token just `taken` or for the next."""
        if self.parts or self.in_exponent:
            return None
        start = self.at - taken
        before = self.tokens[max(start - _NEIGHBOURS, 0) : start]
        window, at = [*before, first, *self.tokens[start + 1 : start + _LONGEST_QUANTITY]], len(before)
        found = read_quantity(window, at, self.scope)
        if found and (stop := self._overreach(window, at, found[1])):
            found = read_quantity(window[:stop], at, self.scope)
        if not found:
            return None
        self.skip(found[1] - at - taken)
        self.quantities_read += 1
        return found[0]

    def _overreach(self, window: list[Token], start: int, end: int) -> int:
        """Where a quantity that took the "in" of `255 in hex`, or an unknown, should have stopped."""
        for at in range(start + 1, end):
            if window[at].text.lower() == "in" and targets.starts_conversion(window, at, self.scope):
                return at
            if self.unknowns and unknowns.is_letter(window[at], self.scope) and window[at - 1].text != "°":
                return at
        return 0

    def _lone_unit(self) -> Program | None:
        """A unit stands for one of it in `kg to lb`, `$30 / hour` and `convert(x, kg)`, but not in English."""
        before, resume = self.last, (self.at, self.last)
        in_product = before.text in ("/", "*", "×", "·", "÷") and self.quantities_read > 0
        in_bracket = before.text in ("(", ",") and len(self.peek().text) > 1
        if not (self.reads_words or in_product or in_bracket) or not (unit := self.unit()):
            return None
        converted = self.word() in targets.ARROWS and (before is END or before.text == "(")
        converted |= before.text in ("/", "*") and targets.starts_conversion(self.tokens, self.at, self.scope)
        if converted or in_product or (in_bracket and self.peek().text in (",", ")")):
            return unit
        self.at, self.last = resume
        return None

    def _percent_is_modulus(self) -> bool:
        sign, following = self.peek(), self.peek(1)
        if following.text == "-":
            return not self.last.touches(sign) and following.touches(self.peek(2))
        operand = following.number is not None or following.text == "(" or following.text in self.scope.variables
        return operand and self.last.touches(sign) == sign.touches(following)


def scalar(program: Program) -> Program:
    """In arithmetic, square brackets around one value only group it."""
    while isinstance(program, ListOf) and len(program.items) == 1:
        program = program.items[0]
    return program
