"""`curious functions`."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated

import typer

from curious.cli.options import PackOption
from curious.engine.system.errors import CuriousError

if TYPE_CHECKING:
    from curious.cli.output import Line
    from curious.functions import Function


def functions(
    words: Annotated[list[str] | None, typer.Argument(metavar="[QUERY]", show_default=False)] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON array.")] = False,
    pack: PackOption = None,
) -> None:
    """List the functions, search them and the units, or show one with its examples."""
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
    from curious.cli.output import columns, write

    found, units = _search(query, known), _unit_lines(query)
    if not found and not units:
        raise CuriousError(f"No function or unit matches “{query}”. `curious functions` lists them all.")
    lines: list[Line] = []
    if len(found) == 1:
        (function,) = found
        lines += [
            [(function.signature, "bold")],
            [(function.summary, "")],
            [("Domain: ", "dim"), (function.domain, "")],
        ]
        if function.aliases:
            lines.append([("Also typed: ", "dim"), (", ".join(function.aliases), "")])
        if function.from_thesis:
            lines.append([("One of the thesis's 98 functions.", "dim")])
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
                aliases = f" Also: {', '.join(function.aliases)}." if function.aliases else ""
                row = ((call + " *" * function.from_thesis).ljust(26), function.summary + aliases)
                lines += columns([row], ("cyan", ""))
        if any(function.from_thesis for function in found):
            lines += [[], [("* One of the thesis's 98 functions.", "dim")]]
    if not query:
        lines.append([("`curious functions units` lists the units and currencies.", "dim")])
    write(lines + [[]] * bool(lines and units) + units)


def _unit_lines(query: str) -> list["Line"]:
    from curious.cli.output import columns
    from curious.functions.tables.unit_search import find_units

    lines: list[Line] = []
    for topic, entries in find_units(query).items():
        lines += [[]] * bool(lines) + [[(f"Units: {topic.lower()}", "bold")], *columns(entries, ("cyan", "", "dim"))]
    return lines


def _search(query: str, known: Mapping[str, "Function"]) -> list["Function"]:
    from difflib import get_close_matches

    from curious.engine.language.notation import function_named

    if exact := function_named(query.strip(), known):
        return [exact]
    words = query.lower().split()
    found = [
        f
        for f in known.values()
        if all(word in f"{f.name} {f.summary} {f.topic} {f.aliases}".lower() for word in words)
    ]
    return found or [known[name] for name in get_close_matches("_".join(words), known, cutoff=0.75)]
