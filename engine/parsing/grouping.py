"""The forms that become one token in English: signed numbers, lists, series, expressions and algebra."""

from collections.abc import Sequence
from functools import cached_property

from curious.engine.language import notation
from curious.engine.language.notation import DEGREES, INFINITIES, RADIANS, ROOTS
from curious.engine.language.operators import ARITHMETIC_SIGNS
from curious.engine.language.program import Call, ListOf, Literal, Program, call, walk
from curious.engine.language.scope import Scope
from curious.engine.parsing.algebra import read_algebra
from curious.engine.parsing.bit_notation import BIT_FUNCTIONS, BIT_MARKS, end_of_run, is_about_bits
from curious.engine.parsing.cursor import BRACKETS, END
from curious.engine.parsing.expression import ExpressionParser
from curious.engine.parsing.lexer import SUPERSCRIPTS
from curious.engine.parsing.number_words import CURRENCIES
from curious.engine.parsing.quantities import read_quantity
from curious.engine.parsing.series import completed
from curious.engine.parsing.tokens import TYPE_OF_KIND, Comma, Subtype, Token, Type, number_token, type_of_result
from curious.engine.system.errors import CuriousError
from curious.engine.system.records import replace
from curious.functions import Kind

MAX_WORDS = 200
LONGEST_LOOSE_LIST = 8

_PERCENT = frozenset({"%", "percent", "pct"})
_SEPARATORS = frozenset({",", ";", "and", "&"})
# "minus" after one of these is a sign, not a subtraction.
_BEFORE_SIGN = frozenset(
    (
        "is what's whats of and by plus minus times x to from than over add subtract multiply divide power at between "
        "equals calculate compute take with for or was ( [ = + - * / ^ × ÷"
    ).split()
)
_OPERATOR_WORDS = frozenset({"plus", "minus", "times"})
_EQUALS = frozenset({"equals", "equal", "is", "="})
_VALUE_WORDS = frozenset("pi it that this those half number answer result what something".split())
# Symbols beside one of these do not make a whole of their own: "2 + 3 + 4 times 5".
_BINDS_LEFT = frozenset("times multiplied divided over squared cubed factorial raised percent".split())
_BINDS_RIGHT = frozenset("times by over minus".split())
_IN_GROUPS = frozenset(
    {*ARITHMETIC_SIGNS, *DEGREES, *RADIANS, *notation.CONSTANTS, *notation.TRUTHS, "and", "minus", "negative"}
)
_LONG_RUN = 1000


def too_many_words() -> CuriousError:
    return CuriousError(f"This question is past the limit of {MAX_WORDS} words.")


class Grouper:
    """Each method adds the tokens of one form, and returns the position after it, or 0 if it is not there."""

    def __init__(self, line: str, lexed: list[Token], scope: Scope) -> None:
        self.line, self.lexed, self.scope = line, lexed, scope
        self.tokens: list[Token] = []
        self.words = [token.text.lower() for token in lexed]
        self.loose_until = 0
        self.has_dots = len(lexed) < _LONG_RUN and (".." in line or "…" in line)
        self.has_letters = len(lexed) < _LONG_RUN and any(len(t.text) == 1 and t.is_word for t in lexed)
        self.has_bit_marks = len(lexed) < _LONG_RUN and any(token.text in BIT_MARKS for token in lexed)
        self.bits_until = 0
        self.left_to_parse = len(lexed)

    @cached_property
    def has_algebra(self) -> bool:
        return self.has_letters and any(read_algebra(self.lexed, at, self.scope) for at in range(len(self.lexed)))

    def fewest_words(self) -> int:
        """Words that no list or expression can take in, counted before any time is spent on those."""
        return sum(
            token.type is Type.WORD
            and token.subtype is Subtype.DEFAULT
            and self.token(at - 1).is_word
            and self.word(at) not in _IN_GROUPS
            and not (token.text in self.scope or self.word(at) in self.scope)
            for at, token in enumerate(self.lexed if len(self.lexed) > MAX_WORDS else ())
        )

    def token(self, at: int) -> Token:
        return self.lexed[at] if 0 <= at < len(self.lexed) else END

    def word(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else ""

    def add_group(self, start: int, end: int, kind: Type, program: Program, comma: Comma | None = None) -> int:
        span = (self.lexed[start].span[0], self.lexed[end - 1].span[1])
        self.tokens.append(Token(self.line[span[0] : span[1]], span, kind, program=program, comma=comma))
        return end

    def is_sign(self, at: int) -> bool:
        if (word := self.word(at)) not in ("minus", "-"):
            return word == "negative"
        if word == "minus":
            if self.word(at - 1) == "," and self.word(at + 2) in (",", "and") and self.word(at + 3) != "then":
                return self.word(at + 3) == "minus" or self.token(at + 3).number is not None
            if self.word(at - 1) == "x" and not _EQUALS.isdisjoint(self.words[at:-1]):
                return False  # "3 x minus 7 equals 20"
            if self.word(at - 1) in _BEFORE_SIGN:
                return not (self.scope.last_result and at == 1 and self.word(0) == "and")
            return not self.scope.last_result and not any(map(self.may_be_value, range(at)))
        before = self.token(at - 1)
        after_value = before.touches(self.token(at)) and (not before.is_symbol or before.text in (")", "]", "%", "!"))
        return not after_value and (self.token(at).touches(self.token(at + 1)) or self.word(at - 1) in _OPERATOR_WORDS)

    def may_be_value(self, at: int) -> bool:
        token, word = self.lexed[at], self.word(at)
        return not token.is_word or len(word) == 1 or word in _VALUE_WORDS or token.text in self.scope.variables

    def signed(self, at: int) -> tuple[Token, int] | None:
        negative = self.is_sign(at)
        digits = at + negative + (negative and self.word(at + 1) in CURRENCIES)
        token = self.token(digits)
        if token.number is None:
            return None
        if negative:
            span = (self.lexed[at].span[0], token.span[1])
            token = replace(number_token(self.line, span, -token.number, Subtype.NEGATIVE), comma=token.comma)
        return token, digits + 1

    def number(self, at: int) -> int:
        if not (found := self.signed(at)):
            return 0
        token, end = found
        before, slash, bottom = self.token(at - 1), self.token(end), self.token(end + 1)
        if self.word(end) in _PERCENT:
            token = replace(token, subtype=Subtype.PERCENT)
        if token.text in ("1", "2", "3", "4", "10") and self.is_in_name(at, before, slash):
            token = replace(token, incidental=True)
        self.tokens.append(token)
        tight = slash.text == "/" and token.touches(slash) and slash.touches(bottom) and before.text not in ("/", "^")
        if tight and token.type is bottom.type is Type.INTEGER and token.number is not None and bottom.number:
            # The slash stands for the fraction, so the network can point at the whole or at either part.
            whole = Literal(token.number / bottom.number, (token.span[0], bottom.span[1]))
            self.tokens += [Token("/", slash.span, Type.FLOAT, Subtype.FRACTION, whole, incidental=True), bottom]
            return end + 2
        return end

    def is_in_name(self, at: int, before: Token, after: Token) -> bool:
        """The digits of "L2", "2ab", "2*a*b", "(a+b)^2" and "base 2" name a function as often as they give a value."""
        token = self.lexed[at]
        if before.text in ("^", "**"):
            return self.token(at - 2).number is None
        if after.text == "*":
            return self.token(at + 2).is_word
        letters = after.is_word and token.touches(after) and set(after.text) <= set("abxy")
        return (
            letters
            or (before.is_word and before.touches(token))
            or (before.text.lower() == "base" and token.text in ("2", "10"))
        )

    def other(self, at: int) -> int:
        token = self.lexed[at]
        if binding := self.scope.variables.get(token.text):
            program = replace(binding.program, span=token.span)
            token = Token(
                token.text, token.span, TYPE_OF_KIND[binding.kind], Subtype.VARIABLE, program, incidental=True
            )
        self.tokens.append(token)
        return at + 1

    def series(self, start: int) -> int:
        """`2, 4, …, 20` and `1..10` are the whole list."""
        terms, at = [], start
        while self.has_dots and (found := self.signed(at)) and found[0].program:
            terms.append(found[0].program)
            at = found[1] + (self.word(found[1]) in (",", ";"))
        dots = ExpressionParser(self.lexed, self.scope, at).dots() if terms else 0
        last = self.signed(at + dots + (self.word(at + dots) in _SEPARATORS)) if dots else None
        if not (last and last[0].program):
            return 0
        if len(terms) == 1 and self.token(at - 1).touches(self.token(at)) != self.token(at + dots - 1).touches(last[0]):
            return 0  # a pause in a sentence
        span = (self.lexed[start].span[0], last[0].span[1])
        return self.add_group(start, last[1], Type.LIST, completed(terms, last[0].program, span))

    def long_list(self, start: int) -> int:
        if self.token(start - 1).is_word and self.token(start - 1).touches(self.token(start)):
            return 0  # the 1 of q1
        items: list[Program] = []
        starts: list[int] = []
        at = end = start
        unit = None
        while found := self.signed(at + (self.word(at) in CURRENCIES)):
            if self.word(at - 1) == "and" and items and self.begins_another_list(found[1]):
                break
            starts.append(at)
            token, end = found
            program = token.program
            if self.word(end) == "/" and (bottom := self.token(end + 1).program):
                program, end = Call("division", (program or bottom, bottom)), end + 2
            items.append(program or Literal(token.text))
            following = self.word(end)
            if unit is None:
                unit = following if following == "%" or (self.token(end).is_word and following != "and") else ""
            at = end = end + (bool(unit) and following == unit)
            while self.word(at) in _SEPARATORS and at < end + 2:
                at += 1
        if len(items) <= LONGEST_LOOSE_LIST:
            return 0
        span = (self.lexed[start].span[0], self.lexed[end - 1].span[1])
        self.add_group(start, end, Type.LIST, ListOf(tuple(items), span))
        if unit or self.word(start) in CURRENCIES:
            measures = [read[0] for at in starts if (read := read_quantity(self.lexed, at, self.scope))]
            self.tokens[-1].measure = ListOf(tuple(measures), span) if len(measures) == len(items) else None
        return end

    def begins_another_list(self, after: int) -> bool:
        """As 4 does in "1, 2, 3 and 4, 5, 6"."""
        return self.signed(after + (self.word(after) in (",", ";"))) is not None

    def bits(self, start: int) -> int:
        if not self.has_bit_marks or start < max(self.bits_until, self.loose_until):
            return 0
        end = end_of_run(self.lexed, start, self.scope)
        if not any(token.text in BIT_MARKS for token in self.lexed[start:end]):
            return 0
        parser = ExpressionParser(self.lexed[:end], self.scope, start)
        try:
            program = parser.bit_run()
        except CuriousError:
            return 0
        end = self.bits_until = parser.at
        if not any(isinstance(node, Call) and node.name in BIT_FUNCTIONS for node in walk(program)):
            return 0
        if not (is_about_bits(self.lexed[start:end], self.lexed[:start], self.scope) and self.stands_alone(start, end)):
            return 0
        return self.add_group(start, end, Type.EXPRESSION, program)

    def calculus_sign(self, at: int) -> int:
        """`∞` and `∫` are shown as their words. `-∞` is one value, so that its sign cannot be lost."""
        token, following = self.lexed[at], self.token(at + 1)
        if token.text == "-" and self.word(at + 1) in INFINITIES and self.is_sign(at):
            program = replace(call("multiplication", -1, call("infinity")), span=(token.span[0], following.span[1]))
            return self.add_group(at, at + 2, Type.EXPRESSION, program)
        has_bounds = token.touches(following) and not (following.text.isascii() and following.text.isalnum())
        if token.text != "∞" and (token.text != "∫" or has_bounds):
            return 0
        self.tokens.append(Token("infinity" if token.text == "∞" else "integral", token.span))
        return at + 1

    def algebra(self, start: int) -> int:
        if (
            start < self.loose_until
            or not self.has_letters
            or not (found := read_algebra(self.lexed, start, self.scope))
        ):
            return 0
        return self.add_group(start, found[1], Type.EXPRESSION, found[0])

    def expression(self, start: int) -> int:
        token = self.lexed[start]
        word = token.text.lower()
        is_call = token.is_word and self.word(start + 1) == "(" and token.touches(self.token(start + 1))
        opens = word in BRACKETS or is_call
        begins = token.is_numeric or word in ("-", "|", "pi", "π", "e", *ROOTS) or word in notation.BARE
        if not (opens or begins or word in self.scope.variables) or (word == "-" and not self.is_sign(start)):
            return 0
        if word == "(" and self.token(start - 1).is_word and self.token(start - 1).touches(token):
            return 0
        parsed = None
        if start >= self.loose_until:
            if not (parsed := self.parse(start, whole_run=True)):
                return 0
            if not self.stands_alone(start, parsed[1]):
                self.loose_until, parsed = parsed[1], None
        parsed = parsed or (self.parse(start, whole_run=False) if opens else None)
        if not parsed:
            return 0
        program, end, comma = parsed
        if isinstance(program, ListOf):
            return self.add_group(start, end, Type.LIST, program, comma) if word != "(" else 0
        if self.is_simple(start, end):
            return 0
        kind = self.scope.functions[program.name].returns if isinstance(program, Call) else Kind.NUMBER
        return self.add_group(start, end, type_of_result(kind), program, comma)

    def parse(self, start: int, *, whole_run: bool) -> tuple[Program, int, Comma | None] | None:
        if self.left_to_parse < 0:  # one long run is being tried again from each of its brackets
            raise too_many_words()
        parser = ExpressionParser(self.lexed, self.scope, start)
        try:
            program = parser.longest() if whole_run else parser.operand()
        except CuriousError:
            if parser.at - start > _LONG_RUN and self.word(start) == "(":
                raise  # so long a run of symbols can only be a broken expression
            return None
        finally:
            self.left_to_parse -= (parser.at - start) * (parser.at - start > _LONG_RUN)
        return program, parser.at, Comma.DECIMAL if parser.decimal_commas else None

    def stands_alone(self, start: int, end: int) -> bool:
        before, after = self.token(start - 1), self.token(end)
        bound_before = self.word(start - 1) in _BINDS_RIGHT or (before.text in ARITHMETIC_SIGNS and before.text != ":")
        bound_after = self.word(end) in _BINDS_LEFT or (after.text in ARITHMETIC_SIGNS and after.text != ":")
        glued = (before.is_word and before.touches(self.lexed[start])) or (
            after.is_word and self.lexed[end - 1].touches(after)
        )
        run = self.words[start:end]
        # "sin 30 + cos 60, in degrees"
        has_angle = any(notation.ALIASES.get(word, word) in notation.TRIGONOMETRIC for word in set(run))
        awaits_unit = has_angle and DEGREES.isdisjoint(run) and not DEGREES.isdisjoint(self.words)
        return not (bound_before or bound_after or glued or ":" in run or "?" in run or awaits_unit)

    def outside_units(self, start: int, end: int) -> Sequence[int]:
        """The positions in a run, with each quantity cut down to its first number."""
        places, at = [], start
        while at < end:
            found = read_quantity(self.lexed, at, self.scope)
            places.append(at + 1 if found and self.lexed[at].program is None else at)
            at = found[1] if found else at + 1
        return places

    def is_simple(self, start: int, end: int) -> bool:
        """Whether the network should see the parts: "85 / 9" may ask for a remainder, "3 x 4 x 5" for a surface."""
        places = self.outside_units(start, end) if end - start < _LONG_RUN else range(start, end)
        run = [self.lexed[at] for at in places]
        operands = sum(
            t.program is not None or t.text in self.scope.variables or t.text in notation.CONSTANTS for t in run
        )
        if operands > 2 * MAX_WORDS or any(token.text in self.scope.formulas for token in run):
            return False
        if len(run) > 1 and any(token.text in ("pi", "π") for token in run) and self.has_algebra:
            return False  # a bound such as pi/2
        signs = {at for at in range(start, end) if self.is_sign(at)}
        marks = [
            self.word(at)
            for at in places
            if at not in signs and not self.lexed[at].is_numeric and self.word(at) not in (*CURRENCIES, "%")
        ]
        if start in signs and any(mark in ("^", "**") or mark[-1] in SUPERSCRIPTS for mark in marks):
            return False
        if marks.count("!") > 1 or any(mark[-1] in SUPERSCRIPTS and mark not in ("²", "³") for mark in marks):
            return False  # the network cannot point at the 32 of 2³²
        marks = [mark for mark in marks if mark not in self.scope.variables and mark not in notation.CONSTANTS]
        return (
            operands < 2
            or (operands == 2 and len(marks) < 2)
            or (set(marks) <= {"x", "×"} and operands == 3)
            or not marks
        )
