"""A position in a line's tokens, which splits numbers at their commas where a bracket wants several."""

from curious.engine.language.program import Span
from curious.engine.parsing.lexer import comma_parts
from curious.engine.parsing.tokens import Comma, Token, Type
from curious.engine.system.errors import CuriousError

BRACKETS = {"(": ")", "[": "]", "{": "}"}
CLOSINGS = frozenset(BRACKETS.values())
DEPTH_CHANGE = dict.fromkeys(BRACKETS, 1) | dict.fromkeys(CLOSINGS, -1)
END = Token("", (-1, -1), Type.SPECIAL)


class ExpressionError(CuriousError):
    """The text is not a well-formed expression. It may still be English."""


class Cursor:
    def __init__(self, tokens: list[Token], start: int) -> None:
        self.tokens, self.at = tokens, start
        self.last = END
        self.split_at: frozenset[Comma] = frozenset()
        self.parts: list[Token] = []  # what is left of a number that was split at its commas, last first
        self._kept: dict[int, frozenset[Comma]] = {}  # by the position of a bracket's first token

    def peek(self, ahead: int = 0) -> Token:
        if self.parts:
            if ahead < len(self.parts):
                return self.parts[-1 - ahead]
            ahead -= len(self.parts)
        at = self.at + ahead
        return self.tokens[at] if at < len(self.tokens) else END

    def word(self, ahead: int = 0) -> str:
        return self.peek(ahead).text.lower()

    def take(self) -> Token:
        if self.parts:
            token = self.parts.pop()
        elif self.at >= len(self.tokens):
            return END
        else:
            token = self.tokens[self.at]
            self.at += 1
            if token.comma and token.comma in self.split_at and token.text[-1].isdecimal():
                token, *rest = comma_parts(token)
                self.parts = rest[::-1]
        self.last = token
        return token

    def skip(self, count: int) -> None:
        for _ in range(count):
            self.take()

    def accept(self, *words: str) -> bool:
        """Takes these words if they all come next."""
        for ahead, word in enumerate(words):
            if self.word(ahead) != word:
                return False
        self.skip(len(words))
        return True

    def is_tight(self, count: int) -> bool:
        """Whether the next tokens are written with no space between them."""
        return all(self.peek(ahead).touches(self.peek(ahead + 1)) for ahead in range(count - 1))

    def dots(self, ahead: int = 0) -> int:
        """How many tokens an ellipsis takes here, if there is one."""
        if (text := self.peek(ahead).text) != ".":
            return int(text in ("…", "⋯"))
        count = 1
        while count < 3 and self.peek(ahead + count).text == ".":
            count += 1
        return count if count > 1 else 0

    def after_bracket(self, ahead: int) -> int:
        """How far ahead the token is that follows the bracket which opens so far ahead."""
        depth = 1
        while depth and self.peek(ahead := ahead + 1) is not END:
            depth += DEPTH_CHANGE.get(self.peek(ahead).text, 0)
        return ahead + 1

    def since(self, first: Token) -> Span:
        return first.span[0], self.last.span[1]

    def close(self, opening: Token, closing: str) -> None:
        if self.peek().text != closing:
            raise ExpressionError(f"This “{opening.text}” is never closed.", opening.span)
        self.take()

    def commas_kept(self) -> frozenset[Comma]:
        """A bracket that separates its items in some other way uses its commas inside numbers."""
        start = self.at
        if start in self._kept:
            return self._kept[start]
        starts = [start]  # inner brackets are settled on the way, so that no token is looked at twice
        for at in range(start, len(self.tokens) - 1):
            token = self.tokens[at]
            if token.text in BRACKETS:
                starts.append(at + 1)
            elif token.text in CLOSINGS:
                self._kept.setdefault(starts.pop(), frozenset())
            elif token.text == ";":
                self._kept.setdefault(starts[-1], frozenset(Comma))
            elif token.text == "," and not token.touches(self.tokens[at + 1]) and starts[-1] not in self._kept:
                self._kept[starts[-1]] = frozenset() if self._lacks_spaces(starts[-1]) else frozenset({Comma.THOUSANDS})
            if start in self._kept:
                return self._kept[start]
        self._kept |= {unclosed: frozenset() for unclosed in starts if unclosed not in self._kept}
        return frozenset()

    def _lacks_spaces(self, start: int) -> bool:
        """Whether a bracket holds only numbers of three digits, with a space after some commas: `100,200, 300`."""
        alone = False
        for at in range(start, len(self.tokens)):
            token = self.tokens[at]
            if token.text in CLOSINGS:
                return alone
            if token.text != "," and (token.type is not Type.INTEGER or len(token.text.partition(",")[0]) != 3):
                break
            alone |= token.text.isdecimal()
        return False
