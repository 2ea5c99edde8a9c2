"""Typed expressions, read by precedence climbing. They need no network."""

from functools import cached_property

from flint import fmpq

from curious.engine.language import notation, operators
from curious.engine.language.notation import DEGREES as DEGREES
from curious.engine.language.notation import RADIANS as RADIANS
from curious.engine.language.notation import ROOTS as ROOTS
from curious.engine.language.operators import BIT_OR, BY_SIGN, COMPARISON, MULTIPLY, PRODUCT, SHIFT, Operator
from curious.engine.language.program import Call, Hole, ListOf, Literal, Program, Span, call, either, is_call
from curious.engine.parsing import targets
from curious.engine.parsing.cursor import BRACKETS as BRACKETS
from curious.engine.parsing.cursor import CLOSINGS, END
from curious.engine.parsing.cursor import ExpressionError as ExpressionError
from curious.engine.parsing.depth import MAX_DEPTH, allow_deep_recursion, nesting_error, shallow
from curious.engine.parsing.factors import FactorParser
from curious.engine.parsing.lexer import is_based
from curious.engine.parsing.operands import scalar
from curious.engine.parsing.series import series
from curious.engine.parsing.sides import as_sides
from curious.engine.parsing.tokens import Subtype, Token, Type
from curious.engine.parsing.unknowns import is_letter
from curious.engine.parsing.zones import read_zone

OPERATORS = operators.ARITHMETIC_SIGNS
COMMANDS = {"solve": "solve", "expand": "expand", "simplify": "simplify"} | dict.fromkeys(
    ("factor", "factorise", "factorize"), "factor"
)

_IMPLIED = MULTIPLY._replace(signs="")
_PLAIN_STRENGTHS = {sign: BY_SIGN[sign].strength for sign in "+-*/"}
_CONNECTIVES = {"and": "both", "&&": "both", "or": "either"}
_CLAIMS = frozenset({"is_not", "both", "either"} | {o.function for o in operators.TABLE if o.strength == COMPARISON})
_DEEP = 30


class ExpressionParser(FactorParser):
    """With `unknowns`, single letters are unknowns, `i` is imaginary, and `=` makes an equation."""

    _depth = 0

    def whole(self) -> Program:
        """The full grammar, to the end of the line."""
        self.reads_words = True
        program = self._command() or self._system()
        if (extra := self.peek()) is not END:
            unopened = extra.text in CLOSINGS
            problem = "closes a bracket that was never opened" if unopened else "needs an operator before it"
            if not unopened and (extra.is_symbol or self.dots()):
                problem = "has no meaning here"
            raise ExpressionError(f"“{extra.text[:20]}” {problem}.", extra.span)
        return shallow(program)

    def longest(self) -> Program:
        """As much as reads as an expression with no word operators; `at` is left after it."""
        first, letters = self.peek(), self.letters_read
        left = self.expression(SHIFT, fractions=True, partial=True)
        if self.unknowns and self.peek().text == "=":
            resume = (self.at, self.last)
            self.take()
            try:
                right = self.expression(SHIFT, fractions=True, partial=True)
                left = self._compared(operators.EQUAL, left, right, first, has_letters=self.letters_read > letters)
            except ExpressionError:
                self.at, self.last = resume
        return shallow(left)

    def operand(self) -> Program:
        """One number, quantity, moment, bracket or call; `at` is left after it."""
        return shallow(self.primary())

    def clause(self) -> Program:
        first = self.peek()
        if self.peek(1).text == "," and (number := self._lone_number(first)):
            return number
        value = self._negated_claim()
        while self.reads_words and self.word() in _CONNECTIVES and _is_claim(value):
            name = _CONNECTIVES[self.take().text.lower()]
            other = self._negated_claim()
            if name == "both" and isinstance(value, Call) and value.name == "either" and first.text != "(":
                value = Call("either", (value.arguments[0], call(name, value.arguments[1], other)), self.since(first))
            else:
                value = Call(name, (value, other), self.since(first))
        return value

    def _command(self) -> Program | None:
        """`solve 2x = 4`, `solve x + y = 1 for y` or `d/dx x^2`."""
        first, variable = self.peek(), self.peek(2).text
        if not self.unknowns or self.scope.defines(first.text):
            return None
        if first.text == "d" and self.peek(1).text == "/" and len(variable) == 2 and variable[0] == "d":
            self.skip(3)
            return Call("derivative", (self.clause(), Literal(variable[1]), Hole()), self.since(first))
        if (name := COMMANDS.get(self.word())) is None or (self.is_tight(2) and self._is_one_bracket(1)):
            return None
        self.take()
        self.accept(":")
        wanted = self._solved_for() if name == "solve" else None
        subject = self._system()
        wanted = wanted or (self._solved_for() if name == "solve" else None)
        if not self.letters_read or (wanted and is_call(subject, "solve_system")):
            raise ExpressionError(f"{first.text} needs one expression with an unknown.", first.span)
        if name != "solve":
            return Call(name, (subject,), self.since(first))
        return (
            subject if is_call(subject, "solve_system") else Call(name, (subject, wanted or Hole()), self.since(first))
        )

    def _is_one_bracket(self, ahead: int) -> bool:
        """Whether the rest of the line is the bracket of a call."""
        depth = 0
        for at in range(self.at + ahead, len(self.tokens)):
            depth += (self.tokens[at].text in BRACKETS) - (self.tokens[at].text in CLOSINGS)
            if not depth:
                return at > self.at + ahead and at == len(self.tokens) - 1
        return False

    def _solved_for(self) -> Program | None:
        if self.word() != "for" or not is_letter(self.peek(1), self.scope):
            return None
        self.skip(2)
        wanted = Literal(self.last.text, self.last.span)
        self.skip(self.word() in (":", ","))
        return wanted

    def _system(self) -> Program:
        first = self.peek()
        equations = [self.clause()]
        while is_call(equations[-1], "equation") and self.word() in (",", ";", "and"):
            self.skip(1 + (self.word(1) == "and"))
            start = self.peek()
            equations.append(self.clause())
            if not is_call(equations[-1], "equation"):
                raise ExpressionError("This is not an equation.", self.since(start))
        if len(equations) == 1:
            return equations[0]
        return Call("solve_system", (ListOf(tuple(equations), self.since(first)),), self.since(first))

    def _negated_claim(self) -> Program:
        first = self.peek()
        if not (self.reads_words and first.text in ("not", "¬", "!") and first.text not in self.scope):
            return self._claim()
        self.take()
        if not _is_claim(claim := self._claim()):
            raise ExpressionError(f"“{first.text}” needs something true or false after it.", first.span)
        return Call("is_not", (claim,), self.since(first))

    def _claim(self) -> Program:
        first, letters = self.peek(), self.letters_read
        left = self._converted()
        claims: list[Program] = []
        while (operator := BY_SIGN.get(self.peek().text)) and operator.strength == COMPARISON:
            after_number = self.last.touches(self.peek()) and self.last.type is Type.INTEGER
            sign, right = self.take(), self._converted()
            has_letters = self.letters_read > letters
            if (claims and has_letters) or self.gaps_read:
                raise ExpressionError(f"“{sign.text}” has no meaning here.", sign.span)
            claim = self._compared(operator, left, right, first, has_letters=has_letters)
            if sign.text == "!=" and after_number and isinstance(left, Literal):
                factorial = Call("is_equal", (call("factorial", left), right), claim.span)
                claim = either("!=", (claim, 0, ""), (factorial, 0, ""), span=claim.span)
            claims.append(claim)
            left = right
        return notation.in_pairs("both", claims, self.since(first)) if claims else left

    def _compared(
        self, operator: Operator, left: Program, right: Program, first: Token, *, has_letters: bool
    ) -> Program:
        name = "equation" if operator is operators.EQUAL and has_letters else operator.function
        claim = Call(name, (scalar(left), scalar(right)), self.since(first))
        return Call("is_not", (claim,), claim.span) if operator.negated else claim

    def _converted(self) -> Program:
        first, moments = self.peek(), self.moments_read
        value = self.expression(BIT_OR, fractions=True)
        for _ in range(MAX_DEPTH):
            if (
                self.reads_words
                and self.moments_read > moments
                and self.word() == "on"
                and self.is_moment(self.peek(1))
            ):
                self.take()
                value = Call("on_date", (value, self.primary()), self.since(first))
                continue
            asks = self.peek().text == "=" and self.peek(1).text == "?"
            if not (self.reads_words and (asks or self.word() in targets.WORDS)) or self.parts:
                return value
            start, lone = self.at + 1 + asks, self.last is first
            target = targets.read_conversion(self.tokens, start, self.scope)
            zone = read_zone(self.tokens, start) if self.moments_read > moments and start < len(self.tokens) else None
            end = max(target.end if target else 0, zone[1] if zone else 0)
            # `1010 to decimal` may be binary, and only the network can tell.
            if not end or (target and target.function == "as_decimal" and lone and first.text.isdecimal()):
                return value
            self.skip(end - self.at)
            span = self.since(first)
            readings = [target.of(scalar(value), span)] if target and target.end == end else []
            readings += [Call("in_zone", (value, zone[0]), span)] if zone and zone[1] == end else []
            value = either(self.last.text, *[(reading, 0, "") for reading in readings], span=span)
        raise nesting_error(self.peek().span)

    def expression(self, weakest: int, *, fractions: bool = False, partial: bool = False) -> Program:
        first = self.peek()
        following = self.peek(1).text
        ends = following in (",", ")", "]", "") or _PLAIN_STRENGTHS.get(following, weakest) < weakest
        if ends and not (fractions and following == "/") and (number := self._lone_number(first)):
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

    def _lone_number(self, token: Token) -> Program | None:
        """A whole number by itself, as most of a long line is."""
        plain = token.type is Type.INTEGER and token.subtype is Subtype.DEFAULT and token.text[-1].isdecimal()
        return self.take().program if plain and not token.comma else None

    def _joined(self, first: Token, left: Program, operator: Operator) -> Program:
        before = self.last
        sign = self.take() if operator.signs else END
        if operator in (operators.ADD, MULTIPLY) and self.peek().is_symbol and self.dots():
            self.skip(self.dots())
            self.accept(sign.text)
            last = self.expression(operator.strength + 1, fractions=True)
            return series(operator.function, left, last, self.since(first))
        if sign.text == "-" and self._is_range_of_shares(before, sign):
            raise ExpressionError("This may be a range or a subtraction.", (before.span[0], self.peek(1).span[1]))
        # In `6 ÷ 1/2` and `3/4 / 1/2` the divisor is the whole fraction.
        spaced = sign.text == "÷" or (operator is operators.DIVIDE and not sign.touches(self.peek()))
        fractions = spaced or operator.strength < PRODUCT or operator.function == MULTIPLY.function
        name, right = operator.function, self.expression(operator.strength + 1, fractions=fractions)
        if operator is operators.XOR and _is_claim(left) and _is_claim(right):
            return Call("is_not", (call("is_equal", left, right),), self.since(first))
        if isinstance(left, ListOf) or isinstance(right, ListOf):
            left, right = scalar(left), scalar(right)
            if sign.text == "·" and isinstance(left, ListOf) and isinstance(right, ListOf):
                name = "calculate_dot_product"
        if sign.text in ("x", "X") and (sides := as_sides(left, right, self.since(first))):
            return sides
        return _combined(name, left, right, self.since(first))

    def _is_range_of_shares(self, before: Token, sign: Token) -> bool:
        """As in `10-15% of 200`."""
        low, high = before.number, self.peek().number
        shares = low is not None and high is not None and self.word(1) == "%" and self.word(2) in ("of", "off")
        return shares and before.touches(sign) == sign.touches(self.peek()) and (low or 0) < (high or 0)

    def _operator(self) -> Operator | None:
        token = self.peek()
        if (operator := BY_SIGN.get(token.text.lower())) and self._is_infix(token):
            return operators.XOR if self.is_xor() else operator if operator is not operators.RAISE else None
        if self.in_list and not self.last.touches(token):
            return None
        if token.is_word:
            word = token.text.lower()
            named = token.text in self.scope or word in self.scope or word in notation.NAMED_VALUES
            return _IMPLIED if named or (self.is_unknown() and not self._follows_word(token)) else None
        after_bracket = token.number is not None and self.last.text == ")" and self.last.touches(token)
        return _IMPLIED if after_bracket or token.text in ("(", "∜", *ROOTS) or self._opens_bars(token) else None

    def _follows_word(self, token: Token) -> bool:
        """Whether a letter stands after a unit or, in English, any word; it is then no factor."""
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


def _is_claim(program: Program) -> bool:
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
