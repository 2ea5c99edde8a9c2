"""Leibniz's notation: `d/dx x^2`, `(d/dx)(x^2)`, `d²/dx² x^4` and `d(x^2)/dx`."""

from abc import ABC

from flint import fmpq

from curious.engine.language.notation import NAMED_VALUES
from curious.engine.language.operators import ADD, PRODUCT, SIGN, Operator
from curious.engine.language.program import Call, Hole, Literal, Program
from curious.engine.parsing.cursor import BRACKETS, DEPTH_CHANGE, END
from curious.engine.parsing.lexer import superscript
from curious.engine.parsing.operands import scalar
from curious.engine.parsing.operations import OperationParser
from curious.engine.parsing.unknowns import is_differential
from curious.engine.system.errors import CuriousError
from curious.engine.system.records import record


@record()
class _Mark:
    letter: str
    order: int
    end: int  # counted in tokens from the cursor, as is the next
    inside: int = 0  # where the bracket of `d(x^2)/dx` opens


class DerivativeParser(OperationParser, ABC):
    reach_is_unclear = False  # whether an operand could have gone further
    reaches_far = False  # whether it then does

    def derivative(self) -> Program | None:
        first, before = self.peek(), self.last
        marks: list[_Mark] = []
        while (mark := self._mark(0)) and not (marks and mark.inside):
            if self.scope.defines(mark.letter):
                raise CuriousError(f"{mark.letter} has a value, so nothing varies with it.", self.peek().span)
            marks.append(mark)
            if mark.inside:
                break
            self.skip(mark.end)
        if not marks:
            if before.text == "/" and is_differential(first, self.scope) and "d" in self.lone_letters:
                raise CuriousError("Write a derivative as d/dx(x^3) or d^2/dx^2(x^3).", first.span)
            return None
        self.letters_read += 1
        if marks[0].inside:
            end = self.at + marks[0].end
            self.skip(marks[0].inside)
            value = self.primary()
            self.skip(end - self.at)
        else:
            is_factor = before.text in self.lone_letters or before.text.lower() in NAMED_VALUES
            leads = before is END or (before.is_word and not is_factor) or before.text in ("=", ",", *BRACKETS)
            value = self._operand(leads=leads)
        for mark in reversed(marks):
            order = Hole() if mark.order == 1 else Literal(fmpq(mark.order))
            value = Call("derivative", (scalar(value), Literal(mark.letter), order), self.since(first))
        return value

    def _mark(self, ahead: int) -> _Mark | None:
        enclosed = self.peek(ahead).text == "("
        if self.peek(ahead + enclosed).text != "d" or self.scope.defines("d"):
            return None
        order, at = self._order(ahead + enclosed + 1)
        inside = at if self.peek(at).text in BRACKETS and not enclosed else 0
        at = self.after_bracket(at) if inside else at
        if self.peek(at).text != "/" or not is_differential(self.peek(at + 1), self.scope):
            return None
        below, end = self._order(at + 2)
        if below != order or (enclosed and self.peek(end).text != ")"):
            return None
        return _Mark(self.peek(at + 1).text[1], order, end + enclosed, inside)

    def _order(self, ahead: int) -> tuple[int, int]:
        if (power := superscript(self.peek(ahead))) is not None:
            return power, ahead + 1
        digits = self.peek(ahead + 1).text
        is_raised = self.peek(ahead).text in ("^", "**") and digits.isdecimal() and len(digits) < 10
        return (int(digits), ahead + 2) if is_raised else (1, ahead)

    def _operand(self, *, leads: bool) -> Program:
        first, spaced = self.peek(), not self.last.touches(self.peek())
        bracket_end = self.at + self.after_bracket(0) if first.text in BRACKETS else 0
        value = self.expression(SIGN, fractions=True)
        while (operator := self._operator()) and operator.strength >= ADD.strength:
            closed = self.at == bracket_end
            if operator.strength < PRODUCT:
                ends, goes_on = closed or self._another_follows(), leads and not bracket_end
            elif self._mark(bool(operator.signs)):
                ends, goes_on = closed, False
            else:
                ends, goes_on = False, not bracket_end or self._is_one_product(operator, spaced=spaced)
            self.reach_is_unclear |= not (ends or goes_on)
            if ends or not (goes_on or self.reaches_far):
                break
            value = self._joined(first, value, operator)
        return value

    def _is_one_product(self, operator: Operator, *, spaced: bool) -> bool:
        """As those of `d/dx (x+1)(x+2)` and `d/dx (x+1)/(x-1)` are."""
        if operator.signs:
            return spaced and self.peek().text == "/" and self.last.touches(self.peek())
        return self.peek().text == "(" or self.last.touches(self.peek())

    def _another_follows(self) -> bool:
        """Whether a later term of this sum has a derivative of its own."""
        ahead = depth = 0
        while depth >= 0 and (text := self.peek(ahead).text) and (depth or text not in ("=", ",", ";")):
            if self._mark(ahead):
                return True
            depth += DEPTH_CHANGE.get(text, 0)
            ahead += 1
        return False
