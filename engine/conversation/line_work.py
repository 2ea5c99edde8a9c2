"""Works out one statement: a question, a variable's value or a formula."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from curious.engine.answering.calculator import Calculator
from curious.engine.answering.labels import ask_body_first
from curious.engine.answering.lines import check_line
from curious.engine.answering.reply import Reply, Status
from curious.engine.conversation import entries, prose
from curious.engine.conversation.bindings import best_reading, with_digits
from curious.engine.conversation.corrections import corrected
from curious.engine.conversation.doubts import offered
from curious.engine.conversation.follow_up import Earlier, FollowUp
from curious.engine.conversation.formulas import formula_of
from curious.engine.conversation.lookups import Lookups
from curious.engine.conversation.marks import minding_marks
from curious.engine.conversation.missing import listed
from curious.engine.conversation.objections import minding_question, minding_repeats
from curious.engine.conversation.outcome import EARLIER, Outcome
from curious.engine.conversation.readings import (
    letter_defined_since,
    name_passed_over,
    undefined_letter,
    unused_names,
    uses_last_result,
)
from curious.engine.conversation.references import resolved
from curious.engine.conversation.splicing import givens, names_a_value
from curious.engine.conversation.substitution import gives_values, substituted, substituted_among_words
from curious.engine.conversation.wording import is_correction, own_words, plainly_goes_on, undoes
from curious.engine.language.notation import unknowns_in
from curious.engine.language.program import AGAIN, Call, Literal, is_call
from curious.engine.language.scope import LAST_RESULT, Binding, Formula, Scope
from curious.engine.parsing.statements import TOTAL, Form, Statement, check_name
from curious.engine.system.records import replace
from curious.functions.values.expression import unknown

_NO_STEP = "Nothing here says what to do with the line above. Closest reading:"
_ASKED_VALUE = re.compile(r"\W?\d[\d.,]*(?:%| ?[^\W\d]+)? ?\?")
_SIGNED = re.compile(r"[-+−]\S[^%]*")


class LineWork(NamedTuple):
    calculator: Calculator
    statement: Statement
    scope: Scope
    variables: Lookups[Binding]  # those of the scope
    formulas: Lookups[Formula]
    earlier: Earlier | None
    in_notebook: bool
    preview: bool
    results: Sequence[Binding]

    def outcome(self) -> Outcome:
        statement = self.statement
        check_line(statement.line[: statement.end])
        if "=" in statement.line and (outcome := self._substituting()):
            return outcome
        if statement.name:
            check_name(statement)
        if statement.form is Form.FORMULA:
            last = self.variables.get(LAST_RESULT) if LAST_RESULT in statement.body else None
            self.variables.instead[LAST_RESULT] = last
            formula = formula_of(statement, self.scope, self.calculator)
            return Outcome(statement, formula=formula, uses=(*self.variables.found, *self.formulas.found))
        if not self.in_notebook and (outcome := self._looking_back()):
            return outcome
        if self.in_notebook and (entry := entries.as_entry(statement, self.scope)):
            return self._as_entry(entry)
        if self._starts_with_a_sign():
            self.variables.instead[LAST_RESULT] = None
        is_remark = self.in_notebook and not statement.name and not prose.holds_a_value(statement, self.scope)
        if is_remark and not prose.may_ask(statement):
            return Outcome(statement)
        reply = minding_marks(statement, self._minding_names(self._reply()))
        reply = self._minding_prose(self._minding_digits(reply))
        if equation := self._as_equation(reply):
            return self._replace(statement=equation).outcome()
        if self._may_be_misspelt(reply, is_remark):
            is_lost = not is_remark and reply.status not in (Status.ANSWER, Status.ERROR)
            prose.check_spelling(statement.question, self.scope, each_word=is_lost)
            if is_lost and not reply.candidates and (self.in_notebook or statement.name):
                prose.check_defined(statement.question, self.scope)
        tries_earlier = self._may_follow_up(reply, is_remark)
        if self.earlier and (tries_earlier or not self.in_notebook):
            follow_up, line = self._follow_up(self.earlier), statement.body
            if tries_earlier and (changed := self._changed(reply, follow_up)):
                changed = minding_question(line, changed, reply, follow_up)
                return self._revised(changed, self.earlier)
            if not (self.in_notebook or statement.start) and (redone := minding_repeats(line, reply, follow_up)):
                return self._revised(redone, self.earlier)
            if not self.in_notebook:
                reply = minding_question(line, reply, reply, follow_up)
        is_prose = is_remark and not prose.is_calculation(statement, reply)
        outcome = Outcome(statement) if is_prose else self._with(reply)
        return outcome._replace(tried_earlier=tries_earlier or gives_values(statement.body))

    def _follow_up(self, earlier: Earlier) -> FollowUp:
        return FollowUp(self.calculator, earlier, self.scope, self.preview)

    def _substituting(self) -> Outcome | None:
        statement, reply = self.statement, None
        if self.earlier and not statement.name and gives_values(statement.body):
            reply = substituted(statement.body, self._follow_up(self.earlier))
        elif self.earlier and " " in statement.name and not self.in_notebook:
            reply = substituted_among_words(statement, self._follow_up(self.earlier))
            statement = Statement(statement.line, Form.QUESTION, 0, statement.end)
        if reply is None:
            return None
        return self._replace(statement=statement)._with(reply)._replace(tried_earlier=True)

    def _changed(self, alone: Reply, follow_up: FollowUp) -> Reply | None:
        """The reply to the last question as this line changes it, if it does."""
        line, meanings = self.statement.body, self.variables.instead.copy()
        if self._wonders_at_a_value(alone):
            line = f"what about {line}"
            alone = self._ask(line)
        elif self.in_notebook and not follow_up.earlier.is_english and _stands_alone(alone):
            return None
        if self._asks_for_a_total():  # with the earlier question, it is only a word
            self.variables.instead.clear()
        changed = follow_up.reply(line, alone)
        self.variables.instead.update(meanings)
        if changed and self.in_notebook and not entries.names_a_step(alone, self.scope):
            return offered(changed, _NO_STEP, 0.5)
        return changed

    def _wonders_at_a_value(self, alone: Reply) -> bool:
        """Nobody asks what 30 is, so "30?" after a calculation is "what about 30?"."""
        if (
            self.in_notebook
            or not isinstance(alone.program, Literal)
            or not _ASKED_VALUE.fullmatch(self.statement.body)
        ):
            return False
        return self.earlier is not None and isinstance(self.earlier.program, Call)

    def _looking_back(self) -> Outcome | None:
        """For a line that points at earlier results, or corrects the last question."""
        statement = self.statement
        question, results = resolved(statement.question, self.results)
        if results:
            self.variables.instead.update(results)
            reply = replace(self._ask(question), span=None)
            if unused_names(reply) or reply.unused_numbers:
                reply = offered(reply, "Not sure: this leaves a value out. Closest reading:", 0.5)
            elif reply.status is Status.DECLINE:
                reply = replace(reply, message="I cannot tell what to do with those results.")
            return self._with(reply)
        if self.earlier is None or statement.name or statement.label:
            return None
        if not (found := corrected(statement.body, self._follow_up(self.earlier))):
            return None
        return self._revised(found.reply, found.earlier)

    def _revised(self, reply: Reply, old: Earlier) -> Outcome:
        line = self.statement.body
        takes_back = 0 if reply.status is not Status.ANSWER else 2 if undoes(line) else int(is_correction(line))
        return self._with(reply, old)._replace(tried_earlier=True, takes_back=takes_back)

    def _as_entry(self, entry: Statement) -> Outcome:
        """The words are a label, unless they ask for something of the amount alone, as in "factorise 12"."""
        self.variables.instead[LAST_RESULT] = None
        if not entries.is_money(entry) and ":" not in entry.body:
            whole = self._ask(self.statement.question)
            if whole.status is Status.ANSWER and isinstance(whole.program, Call):
                return self._with(whole)
        reply = self._ask(entry.question)
        if entries.is_count(entry):
            reply = offered(reply, f"If this is an amount, write “{entry.label}: {entry.body}”.", 0.5)
        return self._replace(statement=entry)._with(reply)

    def _minding_digits(self, reply: Reply) -> Reply:
        if (read := reply.closest.program) is None:
            return reply
        used = (self.variables[name] for name in self.variables.found)
        program = with_digits(read, reply.question, used, self.scope.functions)
        if program is read or program == read:
            return reply
        again = self.calculator.responder(preview=self.preview).run(reply.question, program)
        again = replace(again, tokens=reply.tokens)
        return offered(again, reply.message, reply.confidence) if reply.candidates else again

    def _minding_prose(self, reply: Reply) -> Reply:
        statement = self.statement
        if statement.label == "-" and re.fullmatch(r"[\d.,]+", statement.body):
            return offered(reply, "The dash may be a bullet or a minus. As a bullet:", 0.5)
        may_be_prose = self.in_notebook and reply.predictions and re.search(r"\d", statement.body)
        if may_be_prose and uses_last_result(reply) and not entries.names_a_step(reply, self.scope):
            return offered(reply, _NO_STEP, 0.5)
        return reply

    def _asks_for_a_total(self) -> bool:
        return not self.in_notebook and own_words(self.statement.body) == {TOTAL}

    def _with(self, reply: Reply, changed: Earlier | None = None) -> Outcome:
        """The outcome, with the names that the reply rests on."""
        names = {name: self.variables[name] for name in self.variables.found}
        uses = {*names, *self.formulas.found} - {LAST_RESULT}
        if reply.status is Status.ANSWER and TOTAL in self.variables.instead and TOTAL in unused_names(reply):
            uses.discard(TOTAL)  # it was only a word
        start = None
        if changed:
            start = changed.start
            names.update(changed.names)
            uses.add(EARLIER)
        elif uses_last_result(reply):
            start = names.get(LAST_RESULT)
            uses.add(LAST_RESULT)
        if (uses or (self.in_notebook and self.statement.name)) and (letter := undefined_letter(reply)):
            reply = offered(reply, f"{letter} is not defined. Taken for an unknown, it gives:", 0.5)
        elif self.formulas.found and (letter := letter_defined_since(reply, self.scope)):
            reply = offered(reply, f"{letter} was defined after the formula. Taken for an unknown, it gives:", 0.5)
        reading = best_reading(reply)
        asked = reading and Earlier(reply.question, reading[0], bool(reply.predictions), names, start)
        return Outcome.of(self.statement, reply, self.calculator.functions, asked)._replace(uses=tuple(sorted(uses)))

    def _ask(self, question: str) -> Reply:
        return self.calculator.ask(question, self.variables, formulas=self.formulas, preview=self.preview)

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

    def _minding_names(self, reply: Reply) -> Reply:
        """A reading that takes the last result and leaves out a name has most likely mistaken one for the other."""
        if not (name := name_passed_over(reply, self.scope)):
            return reply
        self.variables.instead[LAST_RESULT] = None
        again = self._reply()
        if again.status is Status.ANSWER and not unused_names(again):
            return again
        del self.variables.instead[LAST_RESULT]
        return offered(reply, f"Not sure: this does not use {name}. Closest reading:", 0.5)

    def _as_equation(self, reply: Reply) -> Statement | None:
        """`a = 2a - 3` defines nothing while a is an unknown. A notebook says instead that a is not defined."""
        statement = self.statement
        if self.in_notebook or not (statement.name_span and reply.program):
            return None
        # The name is looked up last, since that makes the line rest on its old value.
        if Literal(unknown(statement.name)) not in unknowns_in(reply.program) or statement.name in self.variables:
            return None
        return Statement(statement.line, Form.QUESTION, statement.name_span[0], statement.end)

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
        if self._wonders_at_a_value(alone):
            return True
        if alone.predictions and alone.status is Status.ANSWER:
            if not self.in_notebook and self._sets_a_value_aside():
                return True
            return self._asks_for_a_total() or (uses_last_result(alone) and not plainly_goes_on(self.statement.body))
        return bool(alone.predictions) and (alone.status is not Status.ERROR or self._fails_on_last_result(alone))

    def _sets_a_value_aside(self) -> bool:
        """As "add 5, not 19" does, however it is read alone."""
        return names_a_value(self.statement.body) and len(givens(self.statement.body, self.scope)) == 2

    def _fails_on_last_result(self, alone: Reply) -> bool:
        """As "the standard deviation" does after a mean, whose list it means."""
        return alone.program is not None and uses_last_result(alone) and not plainly_goes_on(self.statement.body)

    def _may_be_misspelt(self, reply: Reply, is_remark: bool) -> bool:
        if is_remark and not self.statement.label and reply.status is not Status.ERROR:
            return False
        return bool(reply.predictions) or (reply.status is Status.ERROR and reply.program is None)


def _stands_alone(reply: Reply) -> bool:
    return reply.status is Status.ANSWER and not is_call(reply.program, AGAIN)
