"""Typed expressions and explicit calls, read by precedence climbing. They need no network."""

from dataclasses import replace

from flint import fmpq

from curious.engine.language import notation
from curious.engine.language.program import Call, Hole, ListOf, Literal, Program, Span, call
from curious.engine.language.scope import Scope
from curious.engine.parsing.depth import MAX_DEPTH, allow_deep_recursion, nesting_error, shallow
from curious.engine.parsing.lexer import CURRENCIES, SUPERSCRIPTS, comma_parts
from curious.engine.parsing.tokens import Comma, Subtype, Token, Type
from curious.engine.system.errors import CuriousError
from curious.functions import Function, Kind

BRACKETS = {"(": ")", "[": "]", "{": "}"}
DEPTH_CHANGE = dict.fromkeys(BRACKETS, 1) | dict.fromkeys(BRACKETS.values(), -1)
DEGREES = frozenset({"°", "deg", "degree", "degrees"})
RADIANS = frozenset({"rad", "radian", "radians"})
ROOTS = {"√": "square_root", "∛": "cube_root"}

_SUM, _PRODUCT, _SIGN, _POWER = 1, 2, 3, 4
OPERATORS = {
    **{"+": ("addition", _SUM), "-": ("subtraction", _SUM)},
    **dict.fromkeys(("*", "×", "·", "x"), ("multiplication", _PRODUCT)),
    **dict.fromkeys(("/", "÷", ":"), ("division", _PRODUCT)),
    **{"//": ("floor_division", _PRODUCT), "mod": ("modulus", _PRODUCT), "%": ("modulus", _PRODUCT)},
    **dict.fromkeys(("^", "**"), ("exponentiation", _POWER)),
}
_PLAIN_STRENGTHS = {sign: OPERATORS[sign][1] for sign in "+-*/"}
_DEEP = 40
_END = Token("", (-1, -1), Type.SPECIAL)
_FROM_SUPERSCRIPT = str.maketrans(SUPERSCRIPTS + "⁻", "0123456789-")


class ExpressionError(CuriousError):
    """The text is not a well-formed expression. It may still be English."""


class ExpressionParser:
    def __init__(self, tokens: list[Token], scope: Scope, start: int = 0) -> None:
        self.tokens, self.scope, self.at = tokens, scope, start
        self.decimal_commas: list[Token] = []
        self._parts: list[Token] = []  # what is left of a number that was split at its commas, last first
        self._last = _END
        self._depth = 0
        self._in_angle = False
        self._in_list = False
        self._split_at: frozenset[Comma] = frozenset()
        self._kept: dict[int, frozenset[Comma]] = {}  # by the position of a bracket's first token
        self._percentage: Program | None = None

    def whole(self) -> Program:
        program = self._expression(_SUM)
        if (extra := self._peek()) is not _END:
            unopened = extra.text in BRACKETS.values()
            problem = "closes a bracket that was never opened" if unopened else "needs an operator before it"
            raise ExpressionError(f"“{extra.text[:20]}” {problem}.", extra.span)
        return shallow(program)

    def longest(self) -> Program:
        """As much as reads as an expression; `at` is left after it."""
        return shallow(self._expression(_SUM, partial=True))

    def operand(self) -> Program:
        """One number, bracket or call; `at` is left after it."""
        return shallow(self._operand())

    def _operand(self) -> Program:
        token = self._take()
        word = token.text.lower()
        if token.text in CURRENCIES and self._peek().number is not None:
            token = self._take()
        if token.program is not None and token.subtype is not Subtype.ORDINAL:
            if token.comma is Comma.DECIMAL:
                self.decimal_commas.append(token)
            return token.program
        if token.text in BRACKETS:
            items = self._items(token, split_at=frozenset() if token.text == "(" else frozenset(Comma))
            grouping = len(items) == 1 and token.text != "["
            return items[0] if grouping else ListOf(tuple(items), self._since(token))
        if token.text == "|":
            inside = self._expression(_SUM)
            self._close(token, "|")
            return Call("absolute", (inside,), self._since(token))
        if token.text in ROOTS:
            return Call(ROOTS[token.text], (self._expression(_SIGN),), self._since(token))
        if token.text == "?":
            return Hole(span=token.span)
        if token.text == "@" and self._peek().is_word:
            return Hole("@" + self._take().text, self._since(token))
        function = notation.function_named(token.text, self.scope.functions)
        if token.text in self.scope.variables and not (function and self._peek().text == "("):
            return replace(self.scope.variables[token.text].program, span=token.span)
        if word in notation.CONSTANTS:
            return Call(notation.CONSTANTS[word], (), token.span)
        if word in notation.TRUTHS:
            return Literal(notation.TRUTHS[word], token.span)
        if function:
            return self._call(token, function)
        if token is _END:
            raise ExpressionError("The expression ends too soon.", self._last.span)
        if token.type is Type.SPECIAL:
            raise ExpressionError(f"“{token.text[:20]}” has more than one decimal point.", token.span)
        raise ExpressionError(f"Expected a number, not “{token.text[:20]}”.", token.span)

    def _expression(self, weakest: int, partial: bool = False) -> Program:
        self._depth += 1
        if self._depth == _DEEP:
            allow_deep_recursion()
        if self._depth > MAX_DEPTH:
            raise nesting_error(self._peek().span)
        first = self._peek()
        if first.type is Type.INTEGER and first.subtype is Subtype.DEFAULT and first.program and not first.comma:
            following = self._peek(1).text
            if following in (",", ")", "]") or _PLAIN_STRENGTHS.get(following, weakest) < weakest:
                self._take()  # a number by itself, as most of a long line is
                self._depth -= 1
                return first.program
        left = self._signed()
        while (operator := self._operator()) and operator[1] >= weakest:
            name, strength, written = operator
            resume = (self.at, self._last, self._depth)
            try:
                sign = self._take() if written else _END
                right = self._fraction_after(sign) or self._expression(_SIGN if strength == _POWER else strength + 1)
            except ExpressionError:
                if not partial:
                    raise
                self.at, self._last, self._depth = resume
                break
            if isinstance(left, ListOf) or isinstance(right, ListOf):
                left, right = _scalar(left), _scalar(right)
                if sign.text == "·" and isinstance(left, ListOf) and isinstance(right, ListOf):
                    name = "calculate_dot_product"
            left = self._combine(name, left, right, self._since(first))
        self._depth -= 1
        return left

    def _combine(self, name: str, left: Program, right: Program, span: Span) -> Program:
        if name in ("addition", "subtraction") and right is self._percentage and not _is_percentage(left):
            return Call("multiplication", (left, call(name, 1, right)), span)
        # pow_mod gives the same value, and works where the power alone would be too large.
        if name == "modulus" and isinstance(left, Call) and _is_natural(left) and _is_natural(right):
            return Call("pow_mod", (*left.arguments, right), span)
        return Call(name, (left, right), span)

    def _operator(self) -> tuple[str, int, bool] | None:
        """The next operator, its strength, and whether it is written or only implied."""
        token = self._peek()
        word = token.text.lower()
        if word == "-" and self._in_list and not self._last.touches(token) and token.touches(self._peek(1)):
            return None
        if word == "x" and token.text in self.scope.variables and self._peek(1).number is None:
            return "multiplication", _PRODUCT, False
        if word in OPERATORS:
            return *OPERATORS[word], True
        if self._in_list and not self._last.touches(token):
            return None
        named = token.is_word and (token.text in self.scope or word in self.scope or word in notation.CONSTANTS)
        after_bracket = token.number is not None and self._last.text == ")" and self._last.touches(token)
        return ("multiplication", _PRODUCT, False) if named or after_bracket or word in ("(", *ROOTS) else None

    def _fraction_after(self, sign: Token) -> Program | None:
        """In `6 ÷ 1/2` and `3/4 / 1/2` the divisor is the whole fraction."""
        if not (sign.text == "÷" or (sign.text in ("/", ":") and not sign.touches(self._peek()))):
            return None
        top, slash, bottom, after = (self._peek(ahead) for ahead in range(4))
        if top.text == "-":
            top, slash, bottom, after = (self._peek(ahead) for ahead in range(1, 5))
        whole = top.type is bottom.type is Type.INTEGER and after.text not in ("/", "^", "**", "!")
        if not (whole and slash.text == "/" and top.touches(slash) and slash.touches(bottom)):
            return None
        numerator = self._signed()
        self._take()
        return Call("division", (numerator, self._signed()), self._since(top))

    def _signed(self) -> Program:
        sign = self._peek()
        if sign.text not in ("-", "+"):
            return self._suffixed(sign, self._operand())
        self._take()
        value = _scalar(self._expression(_SIGN))
        if sign.text == "+":
            return value
        if isinstance(value, Literal) and isinstance(value.value, fmpq):
            return Literal(-value.value, self._since(sign))
        return Call("multiplication", (Literal(fmpq(-1)), value), self._since(sign))

    def _suffixed(self, first: Token, value: Program) -> Program:
        for _ in range(MAX_DEPTH):
            token = self._peek()
            word = token.text.lower()
            if word == "!":
                self._take()
                if self._peek().text == "!":
                    raise ExpressionError("There is no double factorial; write (5!)! to apply it twice.", token.span)
                value = Call("factorial", (_scalar(value),), self._since(first))
            elif word == "%" and not self._percent_is_modulus():
                self._take()
                value = self._percentage = Call("division", (_scalar(value), Literal(fmpq(100))), self._since(first))
            elif word and word[-1] in SUPERSCRIPTS and len(word) < 10:
                power = Literal(fmpq(int(self._take().text.translate(_FROM_SUPERSCRIPT))), token.span)
                value = Call("exponentiation", (_scalar(value), power), self._since(first))
            elif word in DEGREES and self._in_angle:
                self._take()
                value = Call("degrees_to_radians", (value,), self._since(first))
            elif word in RADIANS and self._in_angle:
                self._take()
            else:
                return value
        raise nesting_error(self._peek().span)

    def _percent_is_modulus(self) -> bool:
        sign, following = self._peek(), self._peek(1)
        if following.text == "-":
            return not self._last.touches(sign) and following.touches(self._peek(2))
        operand = following.number is not None or following.text == "(" or following.text in self.scope.variables
        return operand and self._last.touches(sign) == sign.touches(following)

    def _call(self, name: Token, function: Function) -> Program:
        outer_angle, self._in_angle = self._in_angle, self._in_angle or function.name in notation.TRIGONOMETRIC
        arguments: list[Program]
        if self._peek().text == "(":
            split_at = frozenset(Comma) if notation.wants_several(name.text, function) else frozenset()
            split_at |= {Comma.DECIMAL} if notation.may_take_two(name.text) else set()
            named: dict[str, Program] = {}
            arguments = self._items(self._take(), split_at, named)
            if named:
                arguments += [named.pop(p.name, Hole()) for p in function.parameters[len(arguments) :]]
                if named:
                    raise ExpressionError(f"{next(iter(named))} does not fit {function.signature}.", name.span)
            arguments = [
                self._as_text(argument) if parameter.kind is Kind.STRING else argument
                for argument, parameter in zip(arguments, function.parameters, strict=False)
            ] + arguments[len(function.parameters) :]
        elif name.text.lower() in notation.BARE:
            arguments = [self._bare_argument()]
        else:
            raise ExpressionError(f"{name.text} needs its arguments in brackets.", name.span)
        self._in_angle = outer_angle
        return notation.apply(name.text, function, arguments, self._since(name))

    def _as_text(self, argument: Program) -> Program:
        """Digits given for text keep their leading zeros."""
        if isinstance(argument, Literal) and argument.span and isinstance(argument.value, fmpq):
            for token in reversed(self.tokens[max(0, self.at - 6) : self.at]):
                if token.span == argument.span and token.text.isdecimal():
                    return Literal(token.text, token.span)
        return argument

    def _bare_argument(self) -> Program:
        """`sin pi/2` and `sin 2pi` take what is written without spaces; `log 8/log 2` does not."""
        first = self._peek()
        value = self._expression(_SIGN)
        while self._last.touches(token := self._peek()):
            if token.text.lower() in notation.CONSTANTS:
                name = "multiplication"
            elif token.text == "/" and token.touches(self._peek(1)) and self._peek(1).number is not None:
                name = "division"
                self._take()
            else:
                break
            value = Call(name, (value, self._expression(_SIGN)), self._since(first))
        return _scalar(value)

    def _items(
        self, opening: Token, split_at: frozenset[Comma], named: dict[str, Program] | None = None
    ) -> list[Program]:
        """Items written `name = value` go into `named`, where that is given."""
        outer = (self._in_list, self._split_at)
        self._in_list, self._split_at = opening.text != "(", split_at and split_at - self._commas_kept()
        items: list[Program] = []
        while (token := self._peek()) is not _END and token.text not in BRACKETS.values():
            if (items or named) and token.text in (",", ";"):
                self._take()
                if self._in_list and self._peek().text in BRACKETS.values():
                    break
            elif (items or named) and not self._in_list:
                raise ExpressionError(f"“{token.text[:20]}” needs an operator or a comma before it.", token.span)
            if named is not None and self._peek(1).text == "=" and self._peek().text not in named:
                name, _ = self._take(), self._take()
                named[name.text] = self._expression(_SUM)
            else:
                items.append(self._expression(_SUM))
        self._in_list, self._split_at = outer
        self._close(opening, BRACKETS[opening.text])
        if not items and opening.text == "(" and named is None:
            raise ExpressionError("These brackets are empty.", self._since(opening))
        return items

    def _commas_kept(self) -> frozenset[Comma]:
        """A bracket that separates its items in some other way uses its commas inside numbers."""
        start = self.at
        if start in self._kept:
            return self._kept[start]
        starts = [start]  # inner brackets are settled on the way, so that no token is looked at twice
        for at in range(start, len(self.tokens) - 1):
            token = self.tokens[at]
            if token.text in BRACKETS:
                starts.append(at + 1)
            elif token.text in DEPTH_CHANGE:
                self._kept.setdefault(starts.pop(), frozenset())
            elif token.text == ";":
                self._kept.setdefault(starts[-1], frozenset(Comma))
            elif token.text == "," and not token.touches(self.tokens[at + 1]):
                self._kept.setdefault(starts[-1], frozenset({Comma.THOUSANDS}))
            if start in self._kept:
                return self._kept[start]
        self._kept |= {unclosed: frozenset() for unclosed in starts if unclosed not in self._kept}
        return frozenset()

    def _close(self, opening: Token, closing: str) -> None:
        if self._take().text != closing:
            raise ExpressionError(f"This “{opening.text}” is never closed.", opening.span)

    def _peek(self, ahead: int = 0) -> Token:
        if ahead < len(self._parts):
            return self._parts[-1 - ahead]
        at = self.at + ahead - len(self._parts)
        return self.tokens[at] if at < len(self.tokens) else _END

    def _take(self) -> Token:
        token = self._peek()
        if self._parts:
            self._parts.pop()
        elif token is not _END:
            self.at += 1
            if token.comma in self._split_at and token.text[-1].isdecimal():
                token, *rest = comma_parts(token)
                self._parts = rest[::-1]
        self._last = self._last if token is _END else token
        return token

    def _since(self, first: Token) -> Span:
        return first.span[0], self._last.span[1]


def _scalar(program: Program) -> Program:
    """In arithmetic, square brackets around one value only group it."""
    while isinstance(program, ListOf) and len(program.items) == 1:
        program = program.items[0]
    return program


def _is_natural(program: Program) -> bool:
    """Whether this is a whole number above 0, or a power of such numbers."""
    if isinstance(program, Call):
        return program.name == "exponentiation" and all(map(_is_natural, program.arguments))
    return (
        isinstance(program, Literal) and isinstance(program.value, fmpq) and program.value.q == 1 and program.value > 0
    )


def _is_percentage(program: Program) -> bool:
    """Whether this is made of percentages alone, as in `10% + 5% + 2%`."""
    while isinstance(program, Call) and program.name in ("addition", "subtraction"):
        program = program.arguments[0]
    hundred = program.arguments[1] if isinstance(program, Call) and program.name == "division" else None
    return hundred == Literal(fmpq(100)) and hundred is not None and hundred.span is None
