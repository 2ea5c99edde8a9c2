"""What a line of the shell does: a slash command, or else a question for the session."""

import io
import os
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from typing import NamedTuple

from curious.cli.commands.catalogue import show_functions
from curious.cli.notebook import margin_text, read_notebook, result_lines
from curious.cli.output import columns, say, write
from curious.cli.render import Layout
from curious.cli.steps import step_lines, token_lines
from curious.engine.answering.lines import check_line
from curious.engine.answering.reply import Reply, Status, as_sentence
from curious.engine.conversation.session import Session
from curious.engine.evaluation.evaluator import MAX_SHOWN_DIGITS
from curious.engine.parsing.statements import TOTAL
from curious.engine.system.errors import CuriousError
from curious.engine.system.records import replace
from curious.functions import Value
from curious.functions.values.digits import rational_text
from curious.functions.values.showing import rational

EXAMPLES = (
    ("area of a circle with radius 3", "ask in English"),
    ("(2 + 3)^2 / 7", "or type an expression"),
    ("double that", "it, that, ans: the last result"),
    ("what about 5?", "the same with a new number"),
    ("r = 4.5", "a variable; a name may have several words"),
    ("bmi(w, h) = w / h^2", "a formula"),
    ("taxi: 3 * €14  # airport", "a label and a comment"),
    ("total", "the sum since the last total or heading"),
    ("#2", "pick a reading after “Not sure”"),
)
_PLAIN_COMMANDS = {"help": "/help", "?": "/help", "exit": "/quit", "quit": "/quit", "/exit": "/quit", "/q": "/quit"}


class Command(NamedTuple):
    usage: str
    summary: str
    run: Callable[[str], None]


class Conversation:
    def __init__(self, session: Session, layout: Layout) -> None:
        self.session, self.layout = session, layout
        self.finished = False
        self._last: Reply | None = None
        self._factors: tuple[Value, ...] = ()
        self._saved: dict[Path, str] = {}  # what each file may hold for /save to replace it
        self.commands = {
            "/help": Command("", "this help", self._help),
            "/functions": Command("[QUERY]", "list or search the functions", self._functions),
            "/vars": Command("", "show the variables and formulas", self._variables),
            "/steps": Command("", "how the last result came about", self._steps),
            "/tokens": Command("", "how the last line was read", self._tokens),
            "/explain": Command("[CALL]", "a call in English", self._explain),
            "/multiply": Command("[A B]", "learned long multiplication", self._multiply),
            "/plot": Command("F [from A to B]", "draw sin, x^2 - 1, …", self._plot),
            "/digits": Command("N", "significant digits to show", self._digits),
            "/pack": Command("[NAME]", "use your own functions", self._pack),
            "/save": Command("FILE", "write the conversation as a notebook", self._save),
            "/load": Command("FILE", "work a notebook out, and keep its names", self._load),
            "/quit": Command("", "leave (or Ctrl-D)", self._quit),
        }

    @property
    def command_help(self) -> dict[str, tuple[str, str]]:
        return {name: (f"{name} {command.usage}", command.summary) for name, command in self.commands.items()}

    def command_in(self, line: str) -> tuple[str, str] | None:
        """`/ 2` and `/2` are not commands: they divide the last result."""
        name, _, rest = _PLAIN_COMMANDS.get(line.strip().lower(), line.strip()).partition(" ")
        known = self.session.variables
        is_divisor = name[1:] in ("pi", TOTAL) or name[1:] in known or line.strip()[1:] in known
        is_command = name in self.commands or (name.startswith("/") and name[1:].isalpha() and not is_divisor)
        return (name, rest.strip()) if is_command else None

    def handle_pasted(self, text: str) -> None:
        """A column of values is one list, which the line above it may ask about or name. Other lines go one by one."""
        lines = text.splitlines()
        joined, notes = self.session.column_in(lines) or ("", ())
        for line in [joined] if joined else lines or [""]:
            self.handle(line)
        if notes:
            say(f"({'; '.join(notes)})", "yellow", error=True)

    def handle(self, line: str) -> None:
        if not line.strip():
            self.session.ask("")  # it ends what `total` adds
            return
        if (command := self.command_in(line)) is None:
            self._ask(line)
            return
        try:
            if command[0] not in self.commands:
                raise CuriousError(f"There is no command {command[0]}. /help lists them.")
            check_line(line)
            run = self.commands[command[0]].run
            if not self.layout.json:
                run(command[1])
                return
            with redirect_stdout(io.StringIO()) as printed:
                run(command[1])
            if not self.finished:
                self.layout(Reply(line, Status.ANSWER, printed.getvalue().rstrip() or "Done.")).show()
        except CuriousError as error:
            self.layout(Reply(line, Status.ERROR, as_sentence(str(error)))).show()

    def _ask(self, line: str) -> None:
        self._last = reply = self.session.ask(line)
        only_noted = reply.status is Status.ANSWER and reply.result is None  # a comment or a formula
        if self.layout.json or not (only_noted and (self.layout.quiet or line.lstrip().startswith("#"))):
            self.layout(reply).show()
        if reply.candidates and not (self.layout.one_line or self.layout.json):
            picks = "#1" if len(reply.candidates) == 1 else f"#1 to #{len(reply.candidates)}"
            say(f"Pick one with {picks}, or ask again.", "dim")
        for step in reply.steps:
            if step.name == "multiplication" and all(rational(factor) is not None for factor in step.arguments):
                self._factors = step.arguments

    def _help(self, _: str) -> None:
        lines = columns([*EXAMPLES, *self.command_help.values()], ("cyan", "dim"), indent="")
        write([*lines[: len(EXAMPLES)], [], *lines[len(EXAMPLES) :]])
        say("\nTab completes, Ctrl-R searches the history, Ctrl-C cancels.", "dim")

    def _functions(self, query: str) -> None:
        show_functions(query, self.session.calculator.functions)

    def _variables(self, _: str) -> None:
        rows = []
        for name, binding in sorted(self.session.variables.items()):
            reply = self.session.evaluate(binding.program)
            value = (margin_text(reply) or reply.message) + "  (not sure)" * self.session.is_doubtful(name)
            rows.append((name, value if value.startswith("≈") else f"= {value}"))
        for formula in self.session.formulas.values():
            head, _, body = formula.partition(" = ")
            rows.append((head, f"= {body}"))
        write(columns(rows, ("cyan", ""), indent="") or [[("No variables yet. Set one with r = 4.5", "dim")]])

    def _steps(self, _: str) -> None:
        if not (answer := self.session.last_answer) or not answer.steps:
            raise CuriousError("There is no calculation to show yet.")
        write(step_lines(answer))

    def _tokens(self, _: str) -> None:
        if not self._last or not self._last.tokens:
            raise CuriousError("There is no line to show yet.")
        write(token_lines(self._last))

    def _explain(self, text: str) -> None:
        from curious.engine.answering.paraphrase import explain

        calculator, answer = self.session.calculator, self.session.last_answer
        program = self.session.parse(text) if text else answer and answer.program
        if not program:
            raise CuriousError("Give a call, as in /explain gcd(12, 18).")
        with self.session.working():
            say(explain(program, calculator).text)

    def _multiply(self, text: str) -> None:
        from curious.cli.trace import show_trace
        from curious.engine.multiplier import multiply

        typed = [word for word in text.split() if word not in ("x", "×", "*")]
        operands = typed or [_in_full(factor) for factor in self._factors]
        if len(operands) != 2:
            raise CuriousError("Give two numbers, as in /multiply 23 48.")
        show_trace(multiply(operands[0], operands[1], device=self.session.calculator.device))

    def _plot(self, text: str) -> None:
        from curious.cli.shell.plot import plot

        with self.session.working():
            drawing = plot(text, self.session)
        say(drawing)

    def _digits(self, text: str) -> None:
        if text:
            if not (text.isdecimal() and len(text) < 9 and 1 <= int(text) <= MAX_SHOWN_DIGITS):
                raise CuriousError(f"Give a number of digits from 1 to {MAX_SHOWN_DIGITS:,}.")
            self.session.set_digits(int(text))
        answer = self.session.last_answer
        if text and answer and answer.program and not self.layout.one_line:
            self.layout(replace(self.session.evaluate(answer.program), assigned=answer.assigned)).show()
        else:
            say(f"Showing {self.session.calculator.digits} significant digits.")

    def _pack(self, name: str) -> None:
        if name:
            say(f"Using {name}: {', '.join(self.session.use_pack(name))}.")
            return
        from curious.engine.packs.store import list_packs

        say(f"Packs: {', '.join(pack.name for pack in list_packs()) or 'none yet; see `curious learn --help`'}.")

    def _save(self, name: str) -> None:
        from curious.cli.editor.file import TextFile

        path = _path(name, "/save trip.txt")
        if not (text := self.session.notebook()):
            raise CuriousError("There is nothing to save yet.")
        file = TextFile(path)
        if file.text and file.text != self._saved.get(path):
            self._saved[path] = file.text
            raise CuriousError(f"{path} holds other text. Give the command again to replace it.")
        file.save(text)
        self._saved[path] = text
        say(f"Saved {path}.")

    def _load(self, name: str) -> None:
        outcomes = self.session.read(read_notebook(_path(name, "/load trip.txt").absolute()))
        if not self.layout.quiet:
            write(result_lines(outcomes), wrap=False)

    def _quit(self, _: str) -> None:
        self.finished = True


def _in_full(factor: Value) -> str:
    number = rational(factor)
    assert number is not None
    return rational_text(number)


def _path(name: str, example: str) -> Path:
    if not name:
        raise CuriousError(f"Give a file, as in {example}.")
    return Path(os.path.expanduser(name.strip("\"'")))  # noqa: PTH111 (Path's own raises for an unknown user)
