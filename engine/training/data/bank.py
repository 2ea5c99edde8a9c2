"""Reads the phrase bank. docs/phrasebank.md describes its format."""

import re
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from curious.engine.language.program import AGAIN, DECLINE, Call, Program, without_spans
from curious.engine.language.scope import Scope
from curious.engine.parsing.expression import ExpressionParser
from curious.engine.parsing.lexer import lex
from curious.engine.system.errors import CuriousError
from curious.engine.system.text_files import read_lines
from curious.functions import REGISTRY, Function

BANK = Path(__file__).parents[1] / "phrasebank"
HELD_OUT_ONE_IN = 20


@dataclass(frozen=True)
class Template:
    kind: str  # the letter that starts its line; a story's question has the story's letter
    text: str
    target: str  # what follows "=>"
    story: str = ""
    parsed: Program | None = None  # for a target that calls a pack's function
    domain: str = ""  # the folder that it stands in
    topic: str = ""  # the file

    @property
    def program(self) -> Program:
        """With a placeholder such as `@a` for each slot."""
        return self.parsed or _built_in_program(self.target)

    @property
    def file(self) -> str:
        """As a recipe names it."""
        return f"{self.domain}/{self.topic}.txt".lstrip("/")

    @property
    def held_out(self) -> bool:
        """Kept from training, for validation and calibration. Some kinds are too few to spare one."""
        return not self.is_always_trained and is_held_out(self.story or self.text)

    @property
    def is_always_trained(self) -> bool:
        return self.kind in "CER" or self.topic == "plain"


def is_held_out(text: str) -> bool:
    return zlib.crc32(text.encode()) % HELD_OUT_ONE_IN == 0


def read_bank(folder: Path = BANK) -> list[Template]:
    return [template for path in sorted(folder.rglob("*.txt")) for template in _read_file(path)]


def _read_file(path: Path) -> Iterator[Template]:
    domain = path.parent.name * (path.parent != BANK)
    story = blank = Template("S", "", "", domain=domain, topic=path.stem)
    for number, line in enumerate(map(str.strip, read_lines(path, strict=True)), 1):
        if not line or line.startswith("#"):
            continue
        if not re.match(r"[QPCSUIFTERAGMXH]: |\? ", line):
            raise CuriousError(f"{path}, line {number}: not a phrase bank entry.")
        text, _, target = line[2:].strip().partition(" => ")
        if line[0] in "SU":
            story = replace(blank, kind=line[0], story=text)
        else:
            kind, told = (story.kind, story.story) if line[0] == "?" else (line[0], "")
            yield Template(kind, text, target, told, None, domain, path.stem)


def parse_program(text: str, functions: Mapping[str, Function] = REGISTRY) -> Program:
    """The program of a template or a training row, without spans."""
    if text == DECLINE:
        return Call(DECLINE, ())
    if text.startswith(f"{AGAIN}("):
        return Call(AGAIN, (parse_program(text.removeprefix(AGAIN)),))
    scope = Scope(functions)
    program = ExpressionParser(lex(re.sub(r"<(\w+)>", r"@\1", text), scope), scope).whole()
    return without_spans(program)


_built_in_program = cache(parse_program)
