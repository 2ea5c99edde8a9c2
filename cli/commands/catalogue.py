"""`curious functions`."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated

import typer

from curious.cli.options import PackOption
from curious.engine.system.errors import CuriousError

if TYPE_CHECKING:
    from curious.functions import Function


def functions(
    words: Annotated[list[str] | None, typer.Argument(metavar="[QUERY]", show_default=False)] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON array.")] = False,
    pack: PackOption = None,
) -> None:
    """List the functions, search them, or show one with its examples."""
    import json

    from curious.engine import Calculator

    known, query = Calculator(pack=pack).functions, " ".join(words or ())
    if not as_json:
        show_functions(query, known)
        return
    described = [
        {
            "name": f.name,
            "parameters": [{"name": p.name, "type": p.kind} for p in f.parameters],
            "returns": f.returns,
            "summary": f.summary,
        }
        for f in _search(query, known)
    ]
    typer.echo(json.dumps(described))


def show_functions(query: str, known: Mapping[str, "Function"]) -> None:
    from curious.cli.output import Line, columns, write

    found = _search(query, known)
    if not found:
        raise CuriousError(f"No function matches “{query}”. `curious functions` lists them all.")
    lines: list[Line] = []
    if len(found) == 1:
        (function,) = found
        lines += [
            [(function.signature, "bold")],
            [(function.summary, "")],
            [("Domain: ", "dim"), (function.domain, "")],
        ]
        for example in function.examples:
            lines += [
                [],
                [(f"  {example.question}", "")],
                [(f"  {example.call}", "cyan"), (f"  → {example.printed}", "dim")],
            ]
    else:
        for topic in dict.fromkeys(function.topic for function in found):
            lines += [[]] * bool(lines) + [[(topic, "bold")]]
            for function in (function for function in found if function.topic == topic):
                call = f"{function.name}({', '.join(parameter.name for parameter in function.parameters)})"
                lines += columns([(call.ljust(26), function.summary)], ("cyan", ""))
    write(lines)


def _search(query: str, known: Mapping[str, "Function"]) -> list["Function"]:
    from difflib import get_close_matches

    from curious.engine.language.notation import function_named

    if exact := function_named(query.strip(), known):
        return [exact]
    words = query.lower().split()
    found = [f for f in known.values() if all(word in f"{f.name} {f.summary} {f.topic}".lower() for word in words)]
    return found or [known[name] for name in get_close_matches("_".join(words), known, cutoff=0.75)]
