"""How a reply came about: the steps of its calculation, each with its working, and its tokens."""

from math import floor

from flint import arb

from curious.cli.output import Line, columns
from curious.engine.answering.reply import Reply
from curious.engine.answering.working import working
from curious.engine.evaluation.evaluator import Step
from curious.engine.language.printing import LONGEST_SHOWN_LIST
from curious.engine.system.errors import CuriousError
from curious.functions import Number, Value
from curious.functions.values.digits import approximation, bits_for
from curious.functions.values.natives import datum
from curious.functions.values.precision import Precision
from curious.functions.values.quantity import Quantity
from curious.functions.values.quantity_text import with_label

MOST_ROWS = 200

_INDENT = " " * 7
_LONG_BITS = 20_000
_LEARNED_OPERANDS = range(100, 10**20)
_MOST_LEARNED_PRODUCTS = 3


def step_lines(reply: Reply) -> list[Line]:
    # Putting an expression together is no part of working it out.
    worked = [step for step in reply.steps if not datum(step.value).finisher()]
    steps = worked[:MOST_ROWS]
    rows = [
        (
            f"{place}.",
            f"{step.name}({', '.join(_abridged(a, reply.digits) for a in step.arguments if a != '')})",
            f"→ {_abridged(step.value, reply.digits)}",
        )
        for place, step in enumerate(steps, 1)
    ]
    lines: list[Line] = []
    products = 0
    for step, row in zip(steps, columns(rows, ("dim", "cyan", "")), strict=True):
        notes = working(step, in_decimals="/" not in reply.question and "." in reply.question)
        if products < _MOST_LEARNED_PRODUCTS and (learned := _learned_product(step)):
            notes, products = learned, products + 1
        lines += [row, *([(_INDENT + note, "dim")] for note in notes)]
    return lines + _rest(len(worked), "steps")


def token_lines(reply: Reply) -> list[Line]:
    parsed = [
        (
            token.text[:40] or "(last result)",
            token.type.name.lower(),
            token.subtype.name.lower(),
            token.role.name.lower(),
        )
        for token in reply.tokens[:MOST_ROWS]
    ]
    lines: list[Line] = [[("Input Parser", "bold")]]
    lines += columns([("token", "type", "subtype", "sub-subtype"), *parsed], ("cyan", "", "dim", "dim"))
    lines += _rest(len(reply.tokens), "tokens")
    if predicted := [(c, f"{p:.1%}", token[:60], f"{q:.1%}" * bool(token)) for c, token, p, q in reply.predictions]:
        lines += [
            [("Curious Learner", "bold")],
            *columns([("category", "p", "token", "p"), *predicted], ("", "dim", "cyan", "dim")),
        ]
    return lines


def _rest(count: int, name: str) -> list[Line]:
    return [[(f"  … and {count - MOST_ROWS:,} more {name}", "dim")]] if count > MOST_ROWS else []


def _learned_product(step: Step) -> list[str]:
    wholes = [int(a.whole) for a in step.arguments if isinstance(a, Number) and a.whole and a.bits < _LONG_BITS]
    if step.name != "multiplication" or sum(whole in _LEARNED_OPERANDS for whole in wholes) != 2:
        return []
    from curious.cli.trace import sheet_lines
    from curious.engine.multiplier import multiply

    try:
        return sheet_lines(multiply(wholes[0], wholes[1]))
    except CuriousError:  # The answer does not rest on the network.
        return []


def _abridged(value: Value, digits: int) -> str:
    if isinstance(value, list):
        shown = value if len(value) <= LONGEST_SHOWN_LIST else value[:3]
        more = [f"… {len(value) - len(shown):,} more"] * (len(shown) < len(value))
        return f"[{', '.join([_abridged(item, digits) for item in shown] + more)}]"
    inner = datum(value).operand()
    if isinstance(inner, Number | Quantity) and (number := inner.numbers()[0]).bits > _LONG_BITS + 4 * digits:
        text = _size(number, digits)
        return f"≈ {with_label(text, inner.unit) if isinstance(inner, Quantity) else text}"
    text = datum(value).brief(digits)
    if isinstance(inner, Number | Quantity):
        text = text.replace(",", "")  # Here commas part the arguments.
    return text if len(text) <= 60 + digits else f"{text[:20]}…{text[-10:]}"


def _size(number: Number, digits: int) -> str:
    """Its first digits, found without working out the others."""
    with Precision(2 * bits_for(digits)):
        ball = number.enclosure()
        place = floor(float(abs(ball).log_base(10)))
        return f"{approximation(Number(None, 0, ball / arb(10) ** place, is_exact=False), digits)}e{place:+d}"
