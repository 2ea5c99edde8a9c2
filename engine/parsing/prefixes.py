"""The thesis's prefixed calls: `$$` runs on the way in, `##` on the way out, `&&` and `@@` are only shown."""

import re
from collections.abc import Callable

from flint import fmpq

from curious.engine.language import notation
from curious.engine.language.printing import call_text
from curious.engine.language.program import Call, Literal, Program
from curious.engine.language.scope import Scope
from curious.engine.parsing.defaults import with_defaults
from curious.engine.parsing.expression import ExpressionParser
from curious.engine.parsing.lexer import lex
from curious.engine.parsing.tokens import Role, Token, type_of_result
from curious.engine.system.errors import CuriousError
from curious.engine.system.records import record

MAX_PREFIXES = 200
PREFIX = re.compile(r"(\$\$|##|&&|@@)(?=[A-Za-z_]\w{0,80}\()")
_ROLES = {"$$": Role.NONE, "##": Role.EXECUTE, "&&": Role.REPRESENT, "@@": Role.PLACEHOLDER}


@record()
class Prefixed:
    tokens: list[Token]  # the whole line, with each outermost prefixed call as one token
    calls: list[Token]


def lex_prefixed(
    line: str, scope: Scope, *, split_commas: bool = False, value_of: Callable[[Program], fmpq | None] | None = None
) -> Prefixed:
    """`value_of` runs a `$$` call that stands inside another call. Without it the call stands for its value."""
    if not PREFIX.search(line):
        return Prefixed(lex(line, scope, split_commas=split_commas), [])
    prefixes = {match.end(): match[0] for match in PREFIX.finditer(line)}
    if len(prefixes) > MAX_PREFIXES:
        raise CuriousError(f"This line is past the limit of {MAX_PREFIXES} prefixed calls.")
    tokens = lex(PREFIX.sub("  ", line), scope, split_commas=split_commas)
    calls: list[Token] = []
    for at in reversed(range(len(tokens))):
        if (prefix := prefixes.get(tokens[at].span[0])) is not None:
            token, end = _call_token(tokens, at, prefix, scope)
            inner = prefix == "$$" and at > 0 and tokens[at - 1].text in ("(", ",", "[")
            if inner and value_of and token.program and (value := value_of(token.program)) is not None:
                token.program = Literal(value, token.span)
            tokens[at:end] = [token]
            calls = [token, *(later for later in calls if later.span[0] >= token.span[1])]
    return Prefixed(tokens, calls)


def _call_token(tokens: list[Token], at: int, prefix: str, scope: Scope) -> tuple[Token, int]:
    name = tokens[at]
    if (function := notation.function_named(name.text, scope.functions)) is None:
        raise CuriousError(f"There is no function named {name.text}.", name.span)
    parser = ExpressionParser(tokens, scope, at)
    program = with_defaults(parser.operand(), scope.functions)
    span = (name.span[0] - len(prefix), tokens[parser.at - 1].span[1])
    text = call_text(program)
    if isinstance(program, Call) and program.name == function.name:
        text = name.text + text.removeprefix(function.name)
    return Token(text, span, type_of_result(function.returns), program=program, role=_ROLES[prefix]), parser.at
