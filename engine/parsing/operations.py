"""Factors joined by infix operators, read by precedence climbing."""

from abc import ABC
from functools import cached_property

from flint import fmpq

from curious.engine.language import notation, operators
from curious.engine.language.notation import ROOTS
from curious.engine.language.operators import BY_SIGN, COMPARISON, MULTIPLY, PRODUCT, SIGN, Operator
from curious.engine.language.program import Call, Either, ListOf, Literal, Program, Span, call, either, walk, with_guess
from curious.engine.parsing.cursor import END, ExpressionError
from curious.engine.parsing.depth import MAX_DEPTH, allow_deep_recursion, nesting_error
from curious.engine.parsing.factors import FactorParser
from curious.engine.parsing.lexer import is_based
from curious.engine.parsing.operands import scalar
from curious.engine.parsing.tokens import DEFAULT, INTEGER, Token
from curious.engine.parsing.units import QUOTES
from curious.engine.parsing.written_units import are_alike
from curious.engine.system.errors import CuriousError
from curious.functions.values.quantity import Quantity, plain

_IMPLIED = MULTIPLY._replace(signs="")
_PLAIN_STRENGTHS = {sign: BY_SIGN[sign].strength for sign in "+-*/"}
# What these mean never depends on their neighbours.
_SETTLED = {sign: BY_SIGN.get(sign) for sign in ("", *"+*/,)]")}
_CLAIMS = frozenset({"is_not", "both", "either"} | {o.function for o in operators.TABLE if o.strength == COMPARISON})
_DEEP = 30
_MOST_OPEN_DIVISORS = 6  # each doubles the program


class OperationParser(FactorParser, ABC):
    _depth = _open_divisors = 0

    def expression(self, weakest: int, *, fractions: bool = False, partial: bool = False) -> Program:
        first = self.peek()
        following = self.peek(1).text
        ends = following in (",", ")", "]", "") or _PLAIN_STRENGTHS.get(following, weakest) < weakest
        may_go_on = (fractions and following == "/") or (following == "-" and self.may_be_mixed_number())
        if ends and not may_go_on and (number := self.lone_number(first)):
            return number
        self._depth += 1
        if self._depth == _DEEP:
            allow_deep_recursion()
        if self._depth > MAX_DEPTH:
            raise nesting_error(first.span)
        left = self.factor(fractions=fractions)
        while (operator := self._operator()) and operator.strength >= weakest:
            resume = (self.at, self.last, self._depth)
            try:
                left = self._joined(first, left, operator)
            except ExpressionError:
                if not partial:
                    raise
                self.at, self.last, self._depth = resume
                self.parts = []
                break
        self._depth -= 1
        return left

    def lone_number(self, token: Token) -> Program | None:
        """A whole number by itself, as most of a long line is."""
        plain = token.type is INTEGER and token.subtype is DEFAULT and token.text[-1].isdecimal()
        return self.take().program if plain and not token.comma else None

    def _joined(self, first: Token, left: Program, operator: Operator) -> Program:
        before = self.last
        sign = self.take() if operator.signs else END
        if sign.text == "+" and self.peek(1).text == "+" and (term := self.lone_number(self.peek())):
            return Call(operator.function, (scalar(left), term), self.since(first))
        if self.peek().is_symbol and self.dots() and operator in (operators.ADD, MULTIPLY):
            from curious.engine.parsing.series import series

            self.skip(self.dots())
            self.accept(sign.text)
            last = self.expression(operator.strength + 1, fractions=True)
            return series(operator.function, left, last, self.since(first))
        if sign.text in ("+", "-") and self._is_working_days():
            days = self.primary()
            self.skip(2)
            days = days if sign.text == "+" else call("multiplication", -1, days)
            return Call("add_working_days", (left, days), self.since(first))
        if sign.text == "-" and self._is_range_of_shares(before, sign):
            raise ExpressionError("This may be a range or a subtraction.", (before.span[0], self.peek(1).span[1]))
        # In `6 ÷ 1/2` and `3/4 / 1/2` the divisor is the whole fraction.
        spaced = sign.text == "÷" or (operator is operators.DIVIDE and not sign.touches(self.peek()))
        fractions = spaced or operator.strength < PRODUCT or operator.function == MULTIPLY.function
        opening = self.peek()
        name, right = operator.function, self.expression(operator.strength + 1, fractions=fractions)
        if sign.text in ("/", "÷") and self._divisor_may_go_on():
            return self._over_all_or_first(first, scalar(left), scalar(right))
        if sign is END and self.reads_words and opening.text == "(" and _may_be_remark(before, opening, left, right):
            return with_guess(call(name, left, right), left, "with the bracket as a remark", self.since(first))
        if operator is operators.XOR and is_claim(left) and is_claim(right):
            return Call("is_not", (call("is_equal", left, right),), self.since(first))
        if isinstance(left, ListOf) or isinstance(right, ListOf):
            left, right = scalar(left), scalar(right)
            if sign.text == "·" and isinstance(left, ListOf) and isinstance(right, ListOf):
                name = "calculate_dot_product"
        if sign.text in ("x", "X"):
            from curious.engine.parsing.sides import as_sides

            if sides := as_sides(left, right, self.since(first)):
                return sides
        if sign.text in ("+", "-") and opening.number is not None and (other := _with_plain_share(left, right)):
            readings = [(Call(name, (left, term), self.since(first)), 0, "") for term in (right, other)]
            return either("%/", *readings, span=self.since(first))
        return _combined(name, left, right, self.since(first))

    def _divisor_may_go_on(self) -> bool:
        """Whether a factor touches it. A bracket is a factor of the whole, as in `6/2(1+2)`."""
        token = self.peek()
        is_factor = self.last.touches(token) and token.text != "(" and self._operator() is _IMPLIED
        return is_factor and self.last.text != ")"

    def _over_all_or_first(self, first: Token, top: Program, divisor: Program) -> Program:
        """By the rules `6x^2/2x` is 6x² ÷ 2 × x, but it is mostly meant as 6x² ÷ (2x)."""
        self._open_divisors += 1
        if self._open_divisors > _MOST_OPEN_DIVISORS:
            raise CuriousError("Put brackets around each divisor that is a product.", self.peek().span)
        strict = call("division", top, divisor)
        while self._divisor_may_go_on():
            factor = scalar(self.expression(SIGN))
            divisor, strict = call("multiplication", divisor, factor), call("multiplication", strict, factor)
        return either("/ab", (call("division", top, divisor), 0, ""), (strict, 0, ""), span=self.since(first))

    def _is_working_days(self) -> bool:
        if not (self.reads_words and self.moments_read and self.peek().type is INTEGER):
            return False
        return self.word(1) in ("working", "business") and self.word(2) in ("day", "days")

    def _is_range_of_shares(self, before: Token, sign: Token) -> bool:
        """As in `10-15% of 200`."""
        low, high = before.number, self.peek().number
        shares = low is not None and high is not None and self.word(1) == "%" and self.word(2) in ("of", "off")
        return shares and before.touches(sign) == sign.touches(self.peek()) and (low or 0) < (high or 0)

    def _operator(self) -> Operator | None:
        token = self.peek()
        if token.text in _SETTLED:
            return _SETTLED[token.text]
        if (operator := BY_SIGN.get(token.text.lower())) and self._is_infix(token):
            return operators.XOR if self.is_xor() else operator if operator is not operators.RAISE else None
        if self.in_list and not self.last.touches(token):
            return None
        if token.is_word:
            word = token.text.lower()
            named = token.text in self.scope or word in self.scope or word in notation.NAMED_VALUES
            return _IMPLIED if named or (self.is_unknown() and not self._follows_word(token)) else None
        after_bracket = token.number is not None and self.last.touches(token) and self._may_precede_number()
        return _IMPLIED if after_bracket or token.text in ("(", "∜", *ROOTS) or self._opens_bars(token) else None

    def _may_precede_number(self) -> bool:
        """As in `(2)3` and `5!47!`."""
        return self.last.text == ")" or (self.last.text == "!" and self.peek(1).text == "!")

    def _follows_word(self, token: Token) -> bool:
        """Whether a letter stands after a unit or, in English, any word; it is then no factor."""
        if self.last.text in QUOTES:
            return True
        is_name = len(self.last.text) == 1 or self.last.text.lower() in notation.NAMED_VALUES
        return self.last.is_word and not self.last.touches(token) and not (is_name and self.reads_words)

    def _opens_bars(self, token: Token) -> bool:
        """As the first bar of `2|-3|` and `2|x|` does."""
        if token.text != "|" or self.in_bars or not self.last.touches(token):
            return False
        return self.unknowns or (self.peek(1).text == "-" and self.peek(3).text == "|")

    def _is_infix(self, token: Token) -> bool:
        word, following = token.text.lower(), self.peek(1)
        if word == "-":
            return not (self.in_list and not self.last.touches(token) and token.touches(following))
        if word == ":" and self.unknowns:  # as a label's colon is written, it is no ratio
            return self.last.touches(token) == token.touches(following)
        if word == "|":
            return not self.in_bars and not self._opens_bars(token)
        if word in ("∧", "∨"):
            return not self._compares
        if word == "rem" and not (following.number is not None or following.text in ("(", "-")):
            return False
        if not token.is_word:
            return True
        if word == "x":
            return self._x_is_times(token, following)
        if word in ("and", "or"):
            between_bits = (is_based(self.last) or is_based(following)) and not following.is_word
            return self.reads_words and (between_bits or (token.text.isupper() and self.last.number is not None))
        return word == "mod" or (self.reads_words and not self.scope.defines(token.text))

    def _x_is_times(self, token: Token, following: Token) -> bool:
        """`8x7` and `3 x -2` are products; the x of `3x - 2` is a variable or an unknown."""
        if following.number is not None or (following.text in self.scope.variables and not token.touches(following)):
            return not (self.unknowns and self._x_is_also_unknown)
        if token.text in self.scope.variables:
            return False
        spaced = not self.last.touches(token) and not token.touches(following)
        if following.text in ("-", "+"):
            return following.text == "-" and spaced and following.touches(self.peek(2)) and not self.unknowns
        return not self.unknowns or (spaced and following.text == "(" and not self._x_is_also_unknown)

    @cached_property
    def _compares(self) -> bool:
        signs = (BY_SIGN.get(token.text) for token in self.tokens)
        has_truths = any(token.text.lower() in notation.TRUTHS for token in self.tokens)
        return has_truths or any(sign and sign.strength == COMPARISON for sign in signs)

    @cached_property
    def _x_is_also_unknown(self) -> bool:
        pairs = zip(self.tokens, [*self.tokens[1:], END], strict=True)
        return any(
            token.text.lower() == "x" and after.number is None and (after.text != "(" or token.touches(after))
            for token, after in pairs
        )


def _combined(name: str, left: Program, right: Program, span: Span) -> Program:
    # pow_mod gives the same value, and works where the power alone would be too large.
    if name == "modulus" and isinstance(left, Call) and _is_natural(left) and _is_natural(right):
        return Call("pow_mod", (*left.arguments, right), span)
    return Call(name, (left, right), span)


def _may_be_remark(before: Token, opening: Token, left: Program, right: Program) -> bool:
    """As the brackets of `5 km (3.1 mi)`, `100 (25%)` and `1,200 (300)` may be."""
    if before.touches(opening) or not all(isinstance(side, Literal | Either) for side in (left, right)):
        return False
    if any(isinstance(node, Call) for side in (left, right) for node in walk(side)):
        return False
    return "," in before.text or _share(right) is not None or are_alike(left, right)


def _with_plain_share(left: Program, right: Program) -> Program | None:
    """`100 + 10%/2` may add 5% of the 100, or else a half of 0.1, as `100 + 10% * 2` adds twice 0.1."""
    if not (isinstance(right, Call) and right.name == "division"):
        return None
    top, bottom = right.arguments
    if (share := _share(top)) is None:
        fraction = _with_plain_share(left, top)
    else:
        fraction = None if any(_share(node) is not None for node in walk(left)) else Literal(share, top.span)
    return fraction and Call(right.name, (fraction, bottom), right.span)


def _share(node: Program) -> fmpq | None:
    value = node.value if isinstance(node, Literal) else None
    return plain(value).rational if isinstance(value, Quantity) and value.unit.is_share else None


def is_claim(program: Program) -> bool:
    if isinstance(program, Call):
        return program.name in _CLAIMS
    return isinstance(program, Literal) and isinstance(program.value, bool)


def _is_natural(program: Program) -> bool:
    """Whether this is a whole number above 0, or a power of such numbers."""
    if isinstance(program, Call):
        return program.name == "exponentiation" and all(map(_is_natural, program.arguments))
    return (
        isinstance(program, Literal) and isinstance(program.value, fmpq) and program.value.q == 1 and program.value > 0
    )
