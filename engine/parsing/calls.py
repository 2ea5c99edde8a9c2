"""Calls: `gcd(4, 6)`, `sin π / 2`, `sin²(1)`, `log3(81)` and the user's formulas."""

import re
import unicodedata
from abc import ABC

from flint import fmpq

from curious.engine.language import notation
from curious.engine.language.operators import BY_SIGN, SHIFT, SIGN
from curious.engine.language.program import (
    Call,
    Hole,
    ListOf,
    Literal,
    Program,
    call,
    children,
    either,
    is_call,
    with_span,
)
from curious.engine.parsing.cursor import DEPTH_CHANGE, ExpressionError
from curious.engine.parsing.lexer import lex, superscript
from curious.engine.parsing.operands import OperandParser, scalar
from curious.engine.parsing.targets import with_angles_in
from curious.engine.parsing.tokens import Comma, Token, Type
from curious.engine.parsing.units import read_target
from curious.engine.parsing.unknowns import is_letter
from curious.engine.parsing.zones import read_zone, zone_named
from curious.engine.system.errors import CuriousError
from curious.engine.system.records import replace
from curious.functions import REGISTRY, Function, Kind, Parameter

_WITH_BASE = re.compile(r"(log|exp)_?(\d{1,18})")
_CHOICES = {"C": "combination", "P": "permutation"}
_ROOTS_AND_LOGARITHMS = frozenset({"square_root", "cube_root", "logarithm", "logarithm_base_10", "logarithm_base_2"})
_IS_LESS = dict.fromkeys(("<", "<=", "≤"), True) | dict.fromkeys((">", ">=", "≥"), False)
_TIMES = frozenset("*×·")
_ANGLE_UNITS = notation.DEGREES | notation.RADIANS
_NAMED = "="  # the name of the call that holds a named argument until its place is known
_LOOKAHEAD = 40  # tokens
_LONGEST_NAME = 8  # tokens


class CallParser(OperandParser, ABC):
    formula_nesting = 0
    _formula_parts = 0

    def call(self) -> Program | None:
        name = self.peek()
        if name.text in self.scope.formulas:
            return self._formula(name)
        if name.text in ("P", "p", "Pr") and self.peek(1).text == "(" and (chance := self._normal_chance(name)):
            return chance
        function = notation.function_named(name.text, self.scope.functions)
        if (
            name.text in _CHOICES
            and self.peek(1).text == "("
            and self.is_tight(2)
            and not self.scope.defines(name.text)
        ):
            function = self.scope.functions[_CHOICES[name.text]]
        if function is None or (self.peek(1).number is not None and self.is_tight(2)):
            return self._with_base(name, function)
        after = self.peek(1)
        if self.reads_words and after.text == "base" and (logarithm := self._log_base_of(name)):
            return logarithm
        bare = name.text.lower() in notation.BARE or self._is_bare_in_notation(function)
        is_constant = self.reads_words and not function.parameters and (len(self.tokens) > 1 or "_" in name.text)
        if after.text != "(" and is_constant:
            self.moments_read += function.returns is Kind.MOMENT
            return Call(function.name, (), self.take().span)
        if after.text != "(" and not bare and not self._is_whole_line(function):
            return None
        self.take()
        power = self._power_of_name() if bare else None
        if power == -1:
            function = self._inverse(name, function)
        arguments = self._arguments(name, function)
        is_short = len(arguments) < sum(parameter.default is None for parameter in function.parameters)
        if is_short and self.unknowns and not name.touches(after) and self.peek().is_word:  # "multiply (x + 1) by x"
            raise ExpressionError(f"{function.signature} lacks an argument.", self.since(name))
        value = self._indexed(function, arguments, name) if self.unknowns else None
        value = value or notation.apply(name.text, function, arguments, self.since(name))
        if self.reads_words and after.text != "(":
            value = self._over_all_or_top(value, arguments[0])
        if function.name in notation.TRIGONOMETRIC and self.word() in _ANGLE_UNITS:
            value = self._with_angle_unit(name, value)
        self.moments_read += function.returns is Kind.MOMENT
        if power in (None, -1):
            return value
        return Call("exponentiation", (value, Literal(fmpq(power or 0))), self.since(name))

    def _log_base_of(self, name: Token) -> Program | None:
        """`log base 3 of 81`, where that is the whole line."""
        if self.at or len(self.tokens) != 5 or self.word() not in ("log", "logarithm") or self.word(3) != "of":
            return None
        base, x = self.peek(2), self.peek(4)
        if not (base.program and x.program) or any(t.number is None or t.comma is Comma.DECIMAL for t in (base, x)):
            return None
        self.skip(5)
        return Call("logarithm", (x.program, base.program), self.since(name))

    def _indexed(self, function: Function, arguments: list[Program], name: Token) -> Program | None:
        from curious.engine.parsing.series import indexed

        return indexed(function, arguments, self.since(name))

    def _with_angle_unit(self, name: Token, value: Program) -> Program:
        """The unit of `cos(60)°` is that of the 60."""
        found = read_target(self.tokens, self.at, self.scope)
        if not found or found[1] > self.at + 1 or self.scope.defines(self.peek().text):
            return value  # as in `°C` and `deg/s`
        if not (angled := with_angles_in(value, found[0])):
            raise CuriousError("Put the angle's unit inside the bracket, once.", self.peek().span)
        self.take()
        return with_span(angled, self.since(name))

    def _normal_chance(self, name: Token) -> Program | None:
        """`P(Z < 1.2)` and `P(-1 < Z < 2)`, where Z is the standard normal variable."""
        ahead = [self.peek(at).text for at in range(2, _LOOKAHEAD)]
        letter = next((text for text in ahead if text in ("Z", "z")), None)
        if not letter or _IS_LESS.keys().isdisjoint(ahead) or any(map(self.scope.defines, (name.text, letter))):
            return None
        self.take()
        opening = self.take()
        bounds: dict[bool, Program] = {}  # by whether Z is below it
        if self.peek().text != letter:
            bound = self.expression(SHIFT, fractions=True)
            bounds[not self._is_less()] = bound
        if self.take().text != letter:
            raise ExpressionError(f"{letter} must stand alone between its bounds.", self.since(name))
        if self.peek().text != ")" or not bounds:
            if (is_below := self._is_less()) in bounds:
                raise ExpressionError("These signs must point the same way.", self.since(name))
            bounds[is_below] = self.expression(SHIFT, fractions=True)
        self.close(opening, ")")
        limits = [bounds[side] for side in sorted(bounds)]
        numbers = [limit.value for limit in limits if isinstance(limit, Literal) and isinstance(limit.value, fmpq)]
        if numbers != sorted(numbers):
            raise CuriousError("The lower bound is above the upper one.", self.since(name))
        function = "normal_between" if len(bounds) == 2 else "normal_below" if True in bounds else "normal_above"
        return Call(function, (*limits, Hole(), Hole()), self.since(name))

    def _is_less(self) -> bool:
        if (sign := self.take()).text not in _IS_LESS:
            raise ExpressionError("Expected < or > here.", self.last.span)
        return _IS_LESS[sign.text]

    def _over_all_or_top(self, value: Program, argument: Program) -> Program:
        """`sqrt 3/2` is as often half the root of 3 as the root of 1.5; `sqrt 9/16` is plain."""
        if not (isinstance(value, Call) and value.name in _ROOTS_AND_LOGARITHMS and is_call(argument, "division")):
            return value
        top, bottom = children(argument)
        numbers = [part.value for part in (top, bottom) if isinstance(part, Literal) and isinstance(part.value, fmpq)]
        if len(numbers) < 2 or numbers[0] == 1 or all(n.q == 1 and n.p.is_square() for n in numbers):
            return value
        divided = call("division", Call(value.name, (top, *value.arguments[1:])), bottom)
        return either("/", (divided, 0, ""), (value, 0, ""), span=value.span)

    def _is_bare_in_notation(self, function: Function) -> bool:
        """`sec` and `cot` are also words, so they go without brackets only in notation, and before a value."""
        if not (
            self.reads_words and function.name in notation.BARE_IN_NOTATION and function is REGISTRY[function.name]
        ):
            return False
        ahead = 3 if self.peek(1).text == "^" else 2 if superscript(self.peek(1)) is not None else 1
        value = self.peek(ahead + (self.peek(ahead).text == "-" and not self.last.is_symbol))
        is_letter = self.unknowns and value.is_word and len(value.text) == 1
        return value.number is not None or value.text == "(" or self._is_constant(value) or is_letter

    def _is_whole_line(self, function: Function) -> bool:
        """Whether the line is only a function of one number, and that number: `floor -3.5`, `conjugate 3i`."""
        kinds = [parameter.kind for parameter in function.parameters]
        if not self.reads_words or self.at or not 1 < len(self.tokens) < 5:
            return False
        rest = self.tokens[1:]
        if kinds == [Kind.EXPRESSION] and rest[-1].text == "i":
            return all(token.number is not None or token.text == "-" for token in rest[:-1])
        is_numeric = kinds in ([Kind.NUMBER], [Kind.INTEGER]) and function.returns in (Kind.NUMBER, Kind.INTEGER)
        is_negative = len(rest) == 2 and rest[0].text == "-" and rest[0].touches(rest[1]) and not self.is_tight(2)
        return is_numeric and (len(rest) == 1 or is_negative) and rest[-1].number is not None and not rest[-1].comma

    def argument(self, function: Function, position: int) -> Program:
        parameters = function.parameters
        if function.name == "simplify_ratio" and (terms := self._ratio()):
            return terms
        takes_equations = self.unknowns and any(Kind.EXPRESSION in (p.kind, *p.others) for p in parameters)
        if self.peek().is_word and self.peek(1).text == "=" and not takes_equations:
            name = self.peek()
            if (parameter := next((p for p in parameters if p.name == name.text), None)) is None:
                raise ExpressionError(f"{name.text} does not fit {function.signature}.", name.span)
            self.skip(2)
            return Call(_NAMED, (Literal(name.text), self._value_for(parameter)), name.span)
        if takes_equations:  # an unknown that is named as an argument may be an `Expression`
            return self.clause()
        return self._value_for(parameters[position]) if position < len(parameters) else self.clause()

    def _ratio(self) -> Program | None:
        """The terms of `2:4:6`, which elsewhere would be divided or be a time."""
        first = self.peek()
        length = next((n for n in range(_LOOKAHEAD) if self.peek(n).text in (")", "")), 0)
        written = " ".join(self.peek(ahead).text for ahead in range(length))
        terms = [lex(term) for term in written.split(":")]
        if len(terms) < 2 or not all(len(term) == 1 and term[0].number is not None for term in terms):
            return None
        self.skip(length)
        return ListOf(tuple([Literal(term[0].number or fmpq(0)) for term in terms]), self.since(first))

    def _value_for(self, parameter: Parameter) -> Program:
        """What only the parameter's kind tells how to read: a unit, a place, an ingredient, or digits as text."""
        token, kind = self.peek(), parameter.kind
        if token.text in self.scope.variables or self.parts:
            return self.clause()
        if kind is Kind.STRING and self.peek(1).text in (",", ";", ")") and not token.comma:
            if token.text.isalnum() and (token.is_word or token.text[0].isdecimal()) and token.text not in self.scope:
                return Literal(self.take().text, token.span)
        elif kind in (Kind.UNIT, Kind.ZONE, Kind.INGREDIENT) and (found := self._name_of(kind)):
            program, end = found
            if self.peek(end - self.at).text in (",", ";", ")"):
                self.skip(end - self.at)
                return program
        return self.clause()

    def _name_of(self, kind: Kind) -> tuple[Program, int] | None:
        if kind is Kind.UNIT:
            return read_target(self.tokens, self.at, self.scope)
        from curious.engine.parsing.ingredients import ingredient_named

        named, first = zone_named if kind is Kind.ZONE else ingredient_named, self.peek()
        if isinstance(first.program, Literal) and isinstance(first.program.value, str):
            found = named(first.program.value)
            return (replace(found, span=first.span), self.at + 1) if found else None
        if kind is Kind.ZONE:
            return read_zone(self.tokens, self.at)
        length = next((n for n in range(_LONGEST_NAME) if self.peek(n).text in (",", ";", ")")), 0)
        found = named(" ".join(self.peek(ahead).text for ahead in range(length)).replace(" - ", "-"))
        return (found, self.at + length) if found else None

    def _arguments(self, name: Token, function: Function) -> list[Program]:
        if self.peek().text != "(":
            return [self._bare_argument(is_angle=function.name in notation.TRIGONOMETRIC)]
        split_at = frozenset(Comma) if notation.wants_several(name.text, function) else frozenset()
        split_at |= {Comma.DECIMAL} if notation.may_take_two(name.text) else set()
        arguments: list[Program] = []
        named: dict[Program, Program] = {}
        for item in self.items(self.take(), split_at, function):
            if not (isinstance(item, Call) and item.name == _NAMED):
                arguments.append(item)
            elif named.setdefault(*item.arguments) is not item.arguments[1]:
                raise CuriousError("This argument is given twice.", item.span)
        if named:
            arguments += [named.pop(Literal(p.name), Hole()) for p in function.parameters[len(arguments) :]]
        if named:
            raise CuriousError(f"An argument of {function.signature} is given twice.", self.since(name))
        return arguments

    def _bare_argument(self, *, is_angle: bool) -> Program:
        """What is written without spaces, as in `sqrt 2pi`; and for an angle, all of a multiple of π or of degrees."""
        first, quantities = self.peek(), self.quantities_read
        value = self.expression(SIGN)
        has_pi = self._is_constant(self.last)
        while True:
            token, following = self.peek(), self.peek(1)
            tight = self.last.touches(token)
            if (self._is_constant(token) and (tight or is_angle)) or self.is_unknown() or self._is_variable(token):
                name = "multiplication"
            elif (token.text == "*" and is_angle and tight and self.is_tight(2) and self._is_constant(following)) or (
                token.text == "/" and following.number is not None and self._divides_argument(is_angle and has_pi)
            ):
                name = BY_SIGN[self.take().text].function
            elif is_angle and not has_pi and self.quantities_read == quantities and self._multiplies_degrees():
                name = "multiplication"
                self.skip(token.text in _TIMES)
            else:
                return scalar(value)
            value = Call(name, (value, self.expression(SIGN)), self.since(first))
            has_pi = has_pi or self._is_constant(self.last)

    def _multiplies_degrees(self) -> bool:
        """Whether only factors stand between here and a degree mark, as after the 2 of `sin 2*30°` or `sin 2(30°)`."""
        if self.peek().text not in _TIMES and self.peek().text != "(":
            return False
        depth = 0
        for ahead in range(_LOOKAHEAD):
            token = self.peek(ahead)
            depth += DEPTH_CHANGE.get(token.text, 0)
            is_sign = token.text in _TIMES or token.text in DEPTH_CHANGE or (depth and token.text in ("+", "-", "/"))
            if depth < 0 or not (is_sign or token.number is not None):
                return self.word(ahead) in notation.DEGREES and self.word(ahead + 1) not in ("c", "f")
        return False

    def _divides_argument(self, is_multiple_of_pi: bool) -> bool:
        if self.unknowns and self.peek(1).touches(self.peek(2)) and is_letter(self.peek(2), self.scope):
            return False  # `sin 3x/2x`
        return is_multiple_of_pi or (self.last.touches(self.peek()) and self.is_tight(2))

    def _is_constant(self, token: Token) -> bool:
        return token.text.lower() in notation.NAMED_VALUES

    def _is_variable(self, token: Token) -> bool:
        return token.text in self.scope.variables and self.last.touches(token)

    def _power_of_name(self) -> int | None:
        """The 2 of `sin^2` or `sin²`, or the -1 of `sin^-1` or `sin^(-1)`."""
        if (power := superscript(self.peek())) is not None:
            self.take()
            return power
        if self.accept("^", "-", "1") or self.accept("^", "(", "-", "1", ")"):
            return -1
        if self.peek().text == "^" and self.peek(1).text.isdecimal() and len(self.peek(1).text) < 10:
            self.skip(2)
            return int(self.last.text)
        return None

    def _inverse(self, name: Token, function: Function) -> Function:
        for inverse in (f"arc{function.name}", f"inverse_{function.name}", f"a{name.text.lower()}"):
            if found := notation.function_named(inverse, self.scope.functions):
                return found
        raise CuriousError(f"There is no inverse of {name.text} to call.", self.since(name))

    def _with_base(self, name: Token, function: Function | None) -> Program | None:
        """`log3(81)`, `log_3 81`, `log₃ 81`, `exp2(3)`. Digits that touch a name are never its argument."""
        length = 2 if function else 1
        written = "".join(self.peek(ahead).text for ahead in range(length))
        match = _WITH_BASE.fullmatch(unicodedata.normalize("NFKC", written).lower())
        after = self.peek(length)
        if not match or not (after.text == "(" or after.type in (Type.INTEGER, Type.FLOAT) or after.is_word):
            if function and (after.text == "(" or name.text.lower() in notation.BARE):
                suggestion = f"; did you mean {name.text}({self.peek(1).text[:20]})?" if after.text != "(" else "."
                span = (name.span[0], self.peek(1).span[1])
                raise CuriousError(f"There is no function named {written[:40]}{suggestion}", span)
            return None
        self.skip(length)
        x = scalar(self.primary()) if after.text == "(" else self._bare_argument(is_angle=False)
        program = call("logarithm", x, int(match[2])) if match[1] == "log" else call("exponentiation", int(match[2]), x)
        return replace(program, span=self.since(name))

    def _formula(self, name: Token) -> Program:
        from curious.engine.parsing.formulas import MOST_PARTS, expanded

        formula = self.scope.formulas[name.text]
        if self.peek(1).text != "(":
            raise ExpressionError(f"{name.text} needs its arguments in brackets.", name.span)
        self.take()
        arguments = self.items(self.take(), frozenset(Comma) if len(formula.parameters) > 1 else frozenset())
        program, size = expanded(name.text, formula, arguments, self.since(name), MOST_PARTS - self._formula_parts)
        self._formula_parts += size
        self.formula_nesting = max(self.formula_nesting, formula.nesting)
        return program
