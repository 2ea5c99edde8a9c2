"""Works out one statement: a question, a variable's value or a formula."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from curious.engine.answering.calculator import Calculator, check_line
from curious.engine.answering.labels import ask_body_first
from curious.engine.answering.reply import Reply, Status
from curious.engine.conversation import prose
from curious.engine.conversation.bindings import best_reading, bindings_of
from curious.engine.conversation.doubts import Flaw, offered
from curious.engine.conversation.follow_up import Earlier, FollowUp
from curious.engine.conversation.lookups import Lookups
from curious.engine.conversation.missing import listed
from curious.engine.language.program import AGAIN, is_call, walk
from curious.engine.language.scope import LAST_RESULT, Binding, Formula, Scope
from curious.engine.parsing.statements import TOTAL, Form, Statement, check_name
from curious.engine.parsing.tokens import Subtype
from curious.engine.parsing.typed import parse_formula
from curious.functions import Function

EARLIER = "¶"  # stands for the earlier question among the names that a line uses
_SIGNED = re.compile(r"[-+−]\S[^%]*")


class Outcome(NamedTuple):
    statement: Statement
    reply: Reply | None = None  # None for prose, and for a formula
    binding: Binding | None = None
    subject: Binding | None = None  # what "it" means next
    earlier: Earlier | None = None  # what a follow-up would change
    formula: Formula | None = None
    uses: tuple[str, ...] = ()
    tried_earlier: bool = False
    adds: bool = False  # it uses the sum of the values above
    is_total: bool = False
    flaw: Flaw | None = None  # of a line that it rests on

    @property
    def is_marked(self) -> bool:
        return self.reply is not None and self.reply.status is not Status.ANSWER

    @classmethod
    def of(
        cls, statement: Statement, reply: Reply, functions: Mapping[str, Function], asked: Earlier | None = None
    ) -> "Outcome":
        """With no `asked`, a follow-up changes the call."""
        reading = best_reading(reply)
        if reading and not asked:
            asked = Earlier("", reading[0], False, {})
        assigned = statement.name if reply.status is Status.ANSWER else ""
        if assigned or reply.question is not statement.line:
            reply = replace(reply, question=statement.line, assigned=assigned)
        return cls(statement, reply, *bindings_of(reply, functions), asked)


class Working(NamedTuple):
    calculator: Calculator
    statement: Statement
    scope: Scope
    earlier: Earlier | None
    in_notebook: bool
    preview: bool

    def outcome(self, variables: Lookups[Binding], formulas: Lookups[Formula]) -> Outcome:
        statement = self.statement
        check_line(statement.line[: statement.end])
        if statement.name:
            check_name(statement)
        if statement.form is Form.FORMULA:
            variables.instead[LAST_RESULT] = None if LAST_RESULT not in statement.body else variables.get(LAST_RESULT)
            formula = parse_formula(statement.parameters, statement.question, self.scope)
            return Outcome(statement, formula=formula, uses=(*variables.found, *formulas.found))
        if self._starts_with_a_sign():
            variables.instead[LAST_RESULT] = None
        is_remark = self.in_notebook and not statement.name and not prose.holds_a_value(statement, self.scope)
        if is_remark and not prose.may_ask(statement):
            return Outcome(statement)
        reply = alone = self._minding_names(self._reply(), variables)
        tries_earlier = self._may_follow_up(alone, is_remark)
        if tries_earlier and self.earlier:
            reply = (
                FollowUp(self.calculator, self.earlier, self.scope, self.preview).reply(statement.body, alone) or alone
            )
        if reply is alone and self._may_be_misspelt(reply, is_remark):
            is_lost = not is_remark and reply.status in (Status.DECLINE, Status.UNSURE, Status.CLARIFY)
            prose.check_spelling(statement.question, self.scope, each_word=is_lost)
        if is_remark and reply is alone and not prose.is_calculation(statement, reply):
            return Outcome(statement, tried_earlier=tries_earlier)
        names = {name: variables[name] for name in variables.found}
        uses = [name for name in (*names, *formulas.found) if name != LAST_RESULT]
        if reply.status is Status.ANSWER and TOTAL in variables.instead and TOTAL in _unused_names(reply):
            uses.remove(TOTAL)  # it was only a word
        if reply is not alone and self.earlier:
            names, uses = {**names, **self.earlier.names}, [*uses, EARLIER]
        elif _uses_last_result(reply):
            uses.append(LAST_RESULT)
        reading = best_reading(reply)
        asked = reading and Earlier(reply.question, reading[0], bool(reply.predictions), names)
        outcome = Outcome.of(statement, reply, self.calculator.functions, asked)
        return outcome._replace(uses=tuple(uses), tried_earlier=tries_earlier)

    def _ask(self, question: str) -> Reply:
        return self.calculator.ask(question, self.scope.variables, formulas=self.scope.formulas, preview=self.preview)

    def _reply(self) -> Reply:
        statement = self.statement
        if statement.name and (values := listed(statement.question, self.scope)):
            return self.calculator.responder(preview=self.preview).run(statement.question, values)
        if statement.name:
            return self._ask(statement.question)
        if self.in_notebook:
            return ask_body_first(statement, self._ask)
        if not statement.label:
            return self._ask(statement.question)
        reply = self._ask(statement.line)
        is_whole = any(token.text and token.span[0] < statement.start for token in reply.tokens)
        return reply if is_whole else replace(reply, question=statement.question)

    def _minding_names(self, reply: Reply, variables: Lookups[Binding]) -> Reply:
        """A reading that takes the last result and leaves out a name has most likely mistaken one for the other."""
        if not (name := _name_passed_over(reply, self.scope)):
            return reply
        variables.instead[LAST_RESULT] = None
        again = self._reply()
        if again.status is Status.ANSWER and not _unused_names(again):
            return again
        del variables.instead[LAST_RESULT]
        return offered(reply, f"Not sure: this does not use {name}. Closest reading:", 0.5)

    def _starts_with_a_sign(self) -> bool:
        """`x = - 5` and `bonus: +500` do not go on from the line above."""
        statement = self.statement
        if not (statement.name or statement.label) or LAST_RESULT in statement.body:
            return False
        return statement.body[:1] in "-+−" if statement.name else bool(_SIGNED.fullmatch(statement.body))

    def _may_follow_up(self, alone: Reply, is_remark: bool) -> bool:
        if is_call(alone.program, AGAIN):
            return True
        if self.statement.label or self.statement.name or (is_remark and not self.statement.body.endswith("?")):
            return False
        return bool(alone.predictions) and alone.status in (Status.DECLINE, Status.CLARIFY)

    def _may_be_misspelt(self, reply: Reply, is_remark: bool) -> bool:
        if is_remark and not self.statement.label and reply.status is not Status.ERROR:
            return False
        return bool(reply.predictions) or (reply.status is Status.ERROR and reply.program is None)


def _uses_last_result(reply: Reply) -> bool:
    """Whether by name or not. What stands for it in a line that does not name it has no width."""
    if any(token.text == LAST_RESULT for token in reply.tokens):
        return True
    program = reply.candidates[0].program if reply.candidates else reply.program
    if program is None:
        return LAST_RESULT in reply.question
    return any(
        node.span == (0, 0) or (node.span and reply.question[slice(*node.span)] == LAST_RESULT)
        for node in walk(program)
    )


def _name_passed_over(reply: Reply, scope: Scope) -> str | None:
    if not (reply.predictions and reply.status is Status.ANSWER and _uses_last_result(reply)):
        return None
    last = scope.last_result
    return next((name for name in _unused_names(reply) if scope.variables.get(name) != last), None)


def _unused_names(reply: Reply) -> list[str]:
    spans = [node.span for node in walk(reply.program) if node.span] if reply.program else []
    named = (token for token in reply.tokens if token.subtype is Subtype.VARIABLE and len(token.text) > 1)
    return [token.text for token in named if not any(a <= token.span[0] < b for a, b in spans)]
