"""Accounts for each "per month" and "weekly" in a question of finance.

The network points at numbers. A period beside a rate or a payment is carried into that argument, and any other must be
the one that the program works in.
"""

from collections.abc import Sequence
from typing import TypeGuard

from flint import fmpq

from curious.engine.language.program import Call, Literal, Program, call, transform, walk
from curious.engine.learner.period_words import ADVERBS, NOUNS, UNITS, Mention, mentions_in, word_at
from curious.engine.learner.reading import THEN, Reading, Variant
from curious.engine.parsing.tagging import unit_of
from curious.engine.parsing.tokens import Tag, Token
from curious.engine.system.records import replace
from curious.functions import REGISTRY, Number
from curious.functions.library.loans import period_in
from curious.functions.tables.units import unit_named
from curious.functions.values.quantity import Quantity
from curious.functions.values.unit import PERCENT, Unit

_WITH_PAYMENTS = frozenset(
    "loan_payment loan_interest loan_total loan_amount loan_term loan_balance savings_value savings_deposit".split()
)
_FINANCE = _WITH_PAYMENTS | frozenset(
    (
        "future_value compound_interest continuous_value simple_interest present_value growth_rate time_to_grow "
        "doubling_time effective_rate net_present_value internal_rate_of_return"
    ).split()
)
_GIVE_A_PAYMENT = ("loan_payment", "savings_deposit")
_OF_A_RATE = frozenset("interest rate return returns growth inflation apr percentage yield nominal".split())
_AFTER_A_RATE = _OF_A_RATE | {"compound", "simple", "on", "average"}
_PAYMENTS = frozenset(
    noun + ending
    for noun in "payment repayment instalment installment emi deposit contribution saving investment cost".split()
    for ending in ("", "s")
)
_LINKS = frozenset("of is are at : =".split())
_CLAUSE_ENDS = frozenset(["", THEN, *", . ? for over in on after and paying with to if".split()])
_SAVING = frozenset("save saving savings saved invest investing goal".split())
_OWING = frozenset("loan mortgage debt owe card off repay clear borrow borrowed payoff".split())


def in_periods(readings: list[Reading], tokens: Sequence[Token], variant: Variant) -> list[Reading]:
    """The readings, with the first one mended, or doubted and put beside its rival."""
    first = readings[0]
    if not any(_is_finance(node) for node in walk(first.program)):
        return readings
    account = _Account(tokens)
    program = transform(first.program, account.carried)
    objection, programs = account.verdict(program, first.program)
    found = [first if p == first.program else _as(first, variant(p)) for p in programs]
    if objection:
        found = [reading.doubted(objection) for reading in found]
    return found + readings[1:]


def _as(reading: Reading, other: Reading) -> Reading:
    return replace(other, sure=reading.sure, objection=reading.objection, confidence=reading.confidence)


def _is_finance(node: Program) -> TypeGuard[Call]:
    """A pack's function may hide one of these, with other parameters."""
    if not (isinstance(node, Call) and node.name in _FINANCE) or node.span:
        return False
    return len(node.arguments) == len(REGISTRY[node.name].parameters)


def _arguments(node: Call) -> dict[str, Program]:
    return {wanted.name: given for wanted, given in zip(REGISTRY[node.name].parameters, node.arguments, strict=True)}


def _times_of(node: Program | None) -> int | None:
    """Of a quantity that holds its period."""
    period = period_in(unit) if (unit := unit_of(node)) else None
    return NOUNS.get(str(period.name), 0) if period else None


def _with_unit(node: Program, unit: Unit) -> Program:
    def changed(part: Program) -> Program:
        if isinstance(part, Literal) and isinstance(part.value, Quantity):
            return Literal(Quantity(part.value.number, part.value.unit * unit), part.span)
        if isinstance(part, Literal) and isinstance(part.value, fmpq):
            return Literal(Quantity(Number.of(part.value), unit), part.span)
        return part

    return transform(node, changed)


def _each(times: int) -> Unit:
    return unit_named(UNITS[times]) ** -1


class _Account:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = tokens
        self.mentions = list(mentions_in(tokens))
        self.used: set[Mention] = set()
        self.ambiguous: Mention | None = None

    def word(self, at: int) -> str:
        return word_at(self.tokens, at)

    def quoted(self, mention: Mention) -> str:
        return "“" + " ".join(token.text for token in self.tokens[mention.start : mention.end]) + "”"

    def places(self, node: Program) -> list[int]:
        spans = [part.span for part in walk(node) if part.span]
        return [at for at, t in enumerate(self.tokens) if any(a < t.span[1] and t.span[0] < b for a, b in spans)]

    def beside(self, node: Program, nouns: frozenset[str]) -> Mention | None:
        """The period after a copied number, or before it with one of the nouns: "weekly payments of 300"."""
        if not (node.span and (places := self.places(node))):
            return None
        for mention in self.mentions:
            between = [self.word(at) for at in range(places[-1] + 1, mention.start)]
            is_after = mention.start > places[0] and nouns.issuperset(between)
            is_adjective = self.word(mention.end - 1) in ADVERBS
            is_anothers = is_adjective and self.word(mention.end) in ((_PAYMENTS | _OF_A_RATE) - nouns)
            if is_after and not is_anothers and mention not in self.used:
                return mention
        for mention in self.mentions:
            between = [self.word(at) for at in range(mention.end, places[0])]
            if not nouns.isdisjoint(between) and (nouns | _LINKS).issuperset(between) and mention not in self.used:
                return mention
        return None

    def carried(self, node: Program) -> Program:
        if not _is_finance(node):
            return node
        given, times = _arguments(node), 12
        for name in given.keys() & {"payment", "deposit"}:
            mention = self.beside(given[name], _PAYMENTS)
            if mention and mention.times in UNITS:
                self.used.add(mention)
                times = mention.times
                if "per_year" in given:
                    given["per_year"] = Literal(fmpq(times))
                elif times != 12 and _times_of(given[name]) is None:
                    given[name] = _with_unit(given[name], _each(times))
        if "rate" in given:
            given["rate"] = self._rate(node.name, given)
        for name in given.keys() & {"term", "elapsed"}:
            if node.name in _WITH_PAYMENTS and self._counts_payments(given[name]):
                given[name] = _with_unit(given[name], unit_named(UNITS[times]))
        return Call(node.name, tuple(given.values()), node.span)

    def _counts_payments(self, node: Program) -> bool:
        if not (node.span and unit_of(node) is None and (places := self.places(node))):
            return False
        noun = self.word(places[-1] + 1 + (self.word(places[-1] + 1) in ADVERBS))
        return noun in _PAYMENTS and noun.endswith("s")

    def _rate(self, function: str, given: dict[str, Program]) -> Program:
        rate = given["rate"]
        mention = self.beside(rate, _AFTER_A_RATE)
        if mention is None or mention.times not in UNITS:
            return rate
        if mention.times == 1 or _times_of(rate) is not None:
            self.used.add(mention)
            return rate
        following = self.word(mention.end)
        is_adverb = self.word(mention.end - 1) in ADVERBS
        if unit_of(rate) != PERCENT or (is_adverb and following not in _CLAUSE_ENDS | _AFTER_A_RATE):
            return rate
        # In "mortgage 300k 25 years 5% per month" the period may be the payment's, and in "5% monthly"
        # the compounding's.
        may_be_asked = function in _GIVE_A_PAYMENT and following in ("", "?") and len(self.mentions) == 1
        if (is_adverb and following not in _OF_A_RATE) or (
            may_be_asked and not is_adverb and unit_of(given["term"]) != unit_named(UNITS[mention.times])
        ):
            self.ambiguous = mention
        self.used.add(mention)
        return _with_unit(rate, _each(mention.times))

    def verdict(self, program: Program, written: Program) -> tuple[str, list[Program]]:
        """Any objection, and the programs to show."""
        if self.ambiguous:
            return f"{self.quoted(self.ambiguous)} may or may not be the period of the rate.", [program, written]
        words = {self.word(at) for at in range(len(self.tokens))}
        if isinstance(program, Call) and program.name == "loan_term" and words & _SAVING and not words & _OWING:
            return "This may be about saving, and not a loan.", [_time_to_save(*program.arguments), program]
        for mention in self.mentions:
            if mention not in self.used and not self._is_accounted_for(mention, program):
                return f"{self.quoted(mention)} is not accounted for.", [*_paid_each(mention.times, program), program]
        return "", [program]

    def _is_accounted_for(self, mention: Mention, program: Program) -> bool:
        calls = [node for node in walk(program) if _is_finance(node)]
        before, following = mention.start - 1, self.word(mention.end)
        while self.word(before) in _AFTER_A_RATE:
            before -= 1
        is_adjective = self.word(mention.end - 1) in ADVERBS and following not in _CLAUSE_ENDS
        follows_rate = self.word(before) in ("%", "percent", "cent") or self.word(before).endswith("%")
        if following in _OF_A_RATE or (follows_rate and not is_adjective):
            return mention.times == 1
        if mention.times in {times for node in calls for times in _works_in(node)}:
            return True
        if not any(node.name in _WITH_PAYMENTS for node in calls):
            is_aside = is_adjective and following not in _PAYMENTS and not following.startswith("compound")
            return mention.times == 1 or is_aside or self.tokens[mention.end - 1].tag is Tag.PART
        if mention.times == 1 and _is_for_a_year(program):
            return True
        return self._is_of_another_amount(mention, calls)

    def _is_of_another_amount(self, mention: Mention, calls: list[Call]) -> bool:
        """As a salary is, whether it is left aside or a payment is worked out from it."""
        at = mention.start - 1
        if at < 0 or not (self.tokens[at].is_numeric or self.tokens[at].tag is Tag.PART):
            return False
        holders = [argument for node in calls for argument in node.arguments if at in self.places(argument)]
        converts = (isinstance(part, Literal) and not part.span for holder in holders for part in walk(holder))
        return any(converts) if holders else all(token.text != THEN for token in self.tokens)


def _works_in(node: Call) -> list[int]:
    given = _arguments(node)
    if "per_year" in given:
        count = given["per_year"].value if isinstance(given["per_year"], Literal) else None
        return [int(count.floor())] if isinstance(count, fmpq) else []
    if node.name in _WITH_PAYMENTS:
        return [_times_of(given.get("payment")) or 12]
    return [_times_of(given.get("rate")) or 1]


def _is_for_a_year(program: Program) -> bool:
    products = (node for node in walk(program) if isinstance(node, Call) and node.name == "multiplication")
    return any(Literal(fmpq(12)) in node.arguments for node in products)


def _paid_each(times: int, program: Program) -> list[Program]:
    """The payment for another period than the month, where the program gives one."""
    if not (times and isinstance(program, Call) and program.name in _GIVE_A_PAYMENT):
        return []
    amount, rate, term = program.arguments
    if program.name == "loan_payment":
        if times == 1:
            return [call("multiplication", program, 12)]
        amount = call("future_value", amount, rate, term, times)
    return [call("division", amount, call("savings_value", 1, rate, term, times, 0))]


def _time_to_save(goal: Program, rate: Program, deposit: Program) -> Program:
    """1 must grow to 1 + a year's interest on the goal ÷ a year's deposits."""
    times = _times_of(deposit) or 12
    share = call("division", call("simple_interest", goal, rate, 1), call("savings_value", deposit, 0, 1, times, 0))
    return call("time_to_grow", 1, call("addition", 1, share), call("effective_rate", rate, times))
