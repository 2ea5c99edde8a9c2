"""The top of the grammar: conversions, comparisons, equations and commands. None of it needs the network."""

from collections.abc import Callable

from flint import fmpq

from curious.engine.language import notation, operators
from curious.engine.language.operators import BIT_OR, BY_SIGN, COMPARISON, SHIFT, Operator
from curious.engine.language.program import Call, Hole, ListOf, Literal, Program, call, children, either, is_call
from curious.engine.parsing import targets
from curious.engine.parsing.cursor import CLOSINGS, DEPTH_CHANGE, END, ExpressionError
from curious.engine.parsing.depth import MAX_DEPTH, nesting_error, shallow
from curious.engine.parsing.derivatives import DerivativeParser
from curious.engine.parsing.lexer import is_based
from curious.engine.parsing.operands import scalar
from curious.engine.parsing.operations import is_claim
from curious.engine.parsing.tokens import Token, Type
from curious.engine.parsing.unknowns import is_letter

_COMMANDS = {"solve": "solve", "expand": "expand", "simplify": "simplify"} | dict.fromkeys(
    ("factor", "factorise", "factorize"), "factor"
)

_CONNECTIVES = {"and": "both", "&&": "both", "∧": "both", "or": "either", "||": "either", "∨": "either"}
_FORMS = frozenset({"round_to_places", "round_to_figures", "as_fraction", "as_decimal", "as_mixed_number", "as_surd"})


class ExpressionParser(DerivativeParser):
    """With `unknowns`, single letters are unknowns, `i` is imaginary, and `=` makes an equation."""

    def whole(self) -> Program:
        """The full grammar, to the end of the line."""
        self.reads_words = True
        program = self._command() or self._with_values(self.peek(), self._system())
        if (extra := self.peek()) is not END:
            unopened = extra.text in CLOSINGS
            problem = "closes a bracket that was never opened" if unopened else "needs an operator before it"
            if not unopened and (extra.is_symbol or self.dots()):
                problem = "has no meaning here"
            raise ExpressionError(f"“{extra.text[:20]}” {problem}.", extra.span)
        return self._with_far_reach(shallow(program), ExpressionParser.whole, 0)

    def longest(self) -> Program:
        """As much as reads as an expression with no word operators; `at` is left after it."""
        first, letters, start = self.peek(), self.letters_read, self.at
        left = self.expression(SHIFT, fractions=True, partial=True)
        if self.unknowns and self.peek().text == "=":
            resume = (self.at, self.last)
            self.take()
            try:
                right = self.expression(SHIFT, fractions=True, partial=True)
                left = self._compared(operators.EQUAL, left, right, first, has_letters=self.letters_read > letters)
            except ExpressionError:
                self.at, self.last = resume
        return self._with_far_reach(shallow(left), ExpressionParser.longest, start)

    def _with_far_reach(self, near: Program, read: Callable[["ExpressionParser"], Program], start: int) -> Program:
        """Both readings, where it is not clear how much a `d/dx` takes."""
        if not self.reach_is_unclear or self.reaches_far:
            return near
        other = ExpressionParser(self.tokens, self.scope, start, unknowns=True)
        other.reaches_far = True
        return either("d/dx", (near, 0, ""), (read(other), 0, ""), span=near.span)

    def bit_run(self) -> Program:
        """As much as reads as an expression with bit operators; `at` is left after it."""
        self.reads_words = True
        return shallow(self.expression(BIT_OR, fractions=True, partial=True))

    def operand(self) -> Program:
        """One number, quantity, moment, bracket or call; `at` is left after it."""
        return shallow(self.primary())

    def part(self, length: int) -> "ExpressionParser":
        """A parser of algebra for the next tokens alone."""
        return ExpressionParser(self.tokens[self.at : self.at + length], self.scope, unknowns=True)

    def clause(self) -> Program:
        first = self.peek()
        if self.peek(1).text == "," and (number := self.lone_number(first)):
            return number
        value = self._negated_claim()
        while self.reads_words and self.word() in _CONNECTIVES and is_claim(value):
            name = _CONNECTIVES[self.take().text.lower()]
            other = self._negated_claim()
            if name == "both" and isinstance(value, Call) and value.name == "either" and first.text != "(":
                value = Call("either", (value.arguments[0], call(name, value.arguments[1], other)), self.since(first))
            else:
                value = Call(name, (value, other), self.since(first))
        return value

    def _command(self) -> Program | None:
        """`solve 2x = 4`, `solve x + y = 1 for y`, an integral or a limit."""
        first = self.peek()
        if self.scope.defines(first.text) or not (self.unknowns or self._simplifies_numbers()):
            return None
        is_limit = self.word() == "lim" and any(self.peek(ahead).text in ("->", "→") for ahead in (2, 3, 4))
        if is_limit or first.text == "∫":
            from curious.engine.parsing.calculus import read_integral, read_limit

            return read_limit(self) if is_limit else read_integral(self)
        if (name := _COMMANDS.get(self.word())) is None or (self.is_tight(2) and self._is_call(1)):
            return None
        self.take()
        self.accept(":")
        wanted = self._solved_for() if name == "solve" else None
        subject = self._system()
        wanted = wanted or (self._solved_for() if name == "solve" else None)
        if (self.unknowns and not self.letters_read) or (wanted and is_call(subject, "solve_system")):
            raise ExpressionError(f"{first.text} needs one expression with an unknown.", first.span)
        if name != "solve":
            return Call(name, (subject,), self.since(first))
        return (
            subject if is_call(subject, "solve_system") else Call(name, (subject, wanted or Hole()), self.since(first))
        )

    def _simplifies_numbers(self) -> bool:
        """As `simplify 18/24` and `expand (1 + √2)^2` do. A ratio or an equation asks for something else."""
        if self.word() not in ("simplify", "expand") or len(self.tokens) == 2:
            return False
        return not any(token.text in (":", "=", "%") or token.type is Type.MOMENT for token in self.tokens)

    def _is_call(self, ahead: int) -> bool:
        """Whether a bracket ends the line, or holds what only a call's can, as that of `solve(2x = 8) + 1` does."""
        depth = 0
        for at in range(self.at + ahead, len(self.tokens)):
            depth += DEPTH_CHANGE.get(self.tokens[at].text, 0)
            if not depth:
                return at > self.at + ahead and at == len(self.tokens) - 1
            if self.tokens[at].text in ("=", ",", ";"):
                return True
        return False

    def _with_values(self, first: Token, expression: Program) -> Program:
        """`x^2 + y where x = 3, y = 4`."""
        if not (self.letters_read and self.peek(2).text == "=") or is_call(expression, "equation"):
            return expression
        if not any(map(self.accept, ("where", "when", "at"))):
            return expression
        values = self._system()
        listed = children(values)[0] if is_call(values, "solve_system") else ListOf((values,))
        return Call("substitute", (expression, listed), self.since(first))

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
        if not is_claim(claim := self._claim()):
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
            if has_letters and isinstance(right, Call) and right.name in _FORMS and self.last.text != ")":
                raise ExpressionError("This form is meant for the solution, and not for one side.", right.span)
            if has_letters and self._ends_by_asking():
                raise ExpressionError(f"This {self.last.text} may be what is asked for.", self.last.span)
            claim = self._compared(operator, left, right, first, has_letters=has_letters)
            if sign.text == "!=" and after_number and isinstance(left, Literal):
                factorial = Call("is_equal", (call("factorial", left), right), claim.span)
                claim = either("!=", (claim, 0, ""), (factorial, 0, ""), span=claim.span)
            claims.append(claim)
            left = right
        return notation.in_pairs("both", claims, self.since(first)) if claims else left

    def _ends_by_asking(self) -> bool:
        """The last x of `2x + 3 = 9 x = ?` is no factor of the 9."""
        if self.peek() is not END or not is_letter(self.last, self.scope) or self.tokens[-2].number is None:
            return False
        places = [at for at, token in enumerate(self.tokens) if token.text == self.last.text]
        spaced = [
            at
            for at in places
            if at and self.tokens[at - 1].number and not self.tokens[at - 1].touches(self.tokens[at])
        ]
        return len(places) > 1 and spaced == places[-1:] and sum(token.text == "=" for token in self.tokens) == 1

    def _compared(
        self, operator: Operator, left: Program, right: Program, first: Token, *, has_letters: bool
    ) -> Program:
        name = "equation" if operator is operators.EQUAL and has_letters else operator.function
        claim = Call(name, (scalar(left), scalar(right)), self.since(first))
        return Call("is_not", (claim,), claim.span) if operator.negated else claim

    def _converted(self) -> Program:
        first, moments = self.peek(), self.moments_read
        value = self.expression(BIT_OR, fractions=True)
        if not self.reads_words or self.parts:
            return value
        for _ in range(MAX_DEPTH):
            if not (converted := self._conversion(first, value, has_moment=self.moments_read > moments)):
                return value
            value = converted
        raise nesting_error(self.peek().span)

    def _cast(self, first: Token, value: Program) -> Program | None:
        from curious.engine.parsing.bit_notation import read_cast

        if cast := read_cast(scalar(value), self.tokens[self.at + 1 :], first.text if self.last is first else ""):
            self.skip(len(self.tokens) - self.at)
        return cast

    def _in_binary(self) -> Program | None:
        from curious.engine.parsing.bit_notation import in_binary

        bits = in_binary(self.tokens[: self.at])
        return ExpressionParser(bits, self.scope).whole() if bits else None

    def _digits_in_base(self, first: Token, base: targets.Target) -> Program | None:
        """In `101 in binary to decimal`, the digits are binary. Before any other base, they only may be."""
        if not (self.last is first and first.text.isalnum() and self.word() == "in" and base.function == "to_base"):
            return None
        radix, onward = base.arguments[0], targets.read_conversion(self.tokens, base.end + 1, self.scope)
        goes_on = (
            onward and onward.function in ("to_base", "as_decimal") and self.word(base.end - self.at) in targets.WORDS
        )
        if not (onward and goes_on and first.program and isinstance(radix, Literal) and isinstance(radix.value, fmpq)):
            return None
        if not first.text.isascii() or is_based(first) or int(max(first.text.lower()), 36) >= radix.value:
            return None
        self.skip(base.end - self.at)
        digits = Call("from_base", (Literal(first.text, first.span), radix), self.since(first))
        if onward.arguments in ((), (Literal(fmpq(10)),)) or radix.value == 10:
            return digits
        return either("base", (digits, 0, ""), (first.program, 0, ""), span=digits.span)

    def _conversion(self, first: Token, value: Program, *, has_moment: bool) -> Program | None:
        if has_moment and self.word() == "on" and self.is_moment(self.peek(1)):
            self.take()
            return Call("on_date", (value, self.primary()), self.since(first))
        asks = self.peek().text == "=" and self.peek(1).text == "?"
        if not (asks or self.word() in targets.WORDS):
            return None
        start = self.at + 1 + asks
        if self.word() == "as" and (cast := self._cast(first, value)):
            return cast
        found = [targets.read_conversion(self.tokens, start, self.scope)]
        found += [targets.read_for_moment(self.tokens, start)] if has_moment else []
        if has_moment and not any(found) and self.word() == "in":
            found = [targets.read_unknown_place(self.tokens, start)]
        end = max((target.end for target in found if target), default=0)
        longest = [target for target in found if target and target.end == end]
        # `1010 to decimal` may be binary, and only the network can tell.
        if not end or (longest[0].function == "as_decimal" and self.last is first and first.text.isdecimal()):
            return None
        if digits := self._digits_in_base(first, longest[0]):
            return digits
        to_binary = first is self.tokens[0] and self.word(end - self.at - 1) in ("binary", "bin")
        bits = self._in_binary() if to_binary else None
        self.skip(end - self.at)
        span = self.since(first)
        readings = [(target.of(scalar(value), span), 0, "") for target in longest]
        if bits:
            readings.insert(0, (longest[0].of(bits, span), 0, "as binary digits"))
        return either(self.last.text, *readings, span=span)
