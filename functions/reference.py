"""Writes the library's index and prints its reference: `python -m curious.functions.reference > docs/functions.md`."""

from itertools import groupby
from pathlib import Path

from curious.functions import Function
from curious.functions.library.index import INDEX_FILE, Registry, index_text

EXAMPLES_NOW = "2027-03-10T09:30:00Z"
_INTRODUCTION = """\
# Functions

The {count} functions that `curious` can call; † marks the thesis's 98. This page is generated from the
registry by `python -m curious.functions.reference > docs/functions.md`.
The tests run every example, at {now} in UTC.

- A plain angle is in radians. An argument outside the domain is an error.
- Most functions on numbers also take [quantities](units.md), and many take [unknowns](algebra.md).
- An `integer` is accepted wherever a `number` is, and as a `string` by its digits. A `list` holds numbers.
- Whole numbers, fractions and their products with powers of π are exact. Any other number is carried with error
  bounds, and printed only to the digits that those bounds prove.
- A number that cannot be told from a whole number after at least 600 further digits, such as `sqrt(2)^2`, is taken
  to be that number and has no exact form in JSON.
- Results are limited to 1,000,000 digits, angles to 10,000 digits and a calculation to 10 seconds. A fraction that
  is too long but of ordinary size, such as `1.0001^1000000`, is given approximately.
"""


def _entry(function: Function) -> str:
    examples = "".join(f"- {e.question}: `{e.call}` → `{e.printed}`\n" for e in function.examples)
    facts = [f"Domain: {function.domain}."]
    facts += [f"`{p.name}` is `{p.default}` unless given." for p in function.parameters if p.default]
    facts += [f"Also typed as {', '.join(f'`{alias}`' for alias in function.aliases)}."] * bool(function.aliases)
    heading = f"### {function.name}{' †' * function.from_thesis}"
    return f"{heading}\n\n`{function.signature}`\n\n{function.summary} {' '.join(facts)}\n\n{examples}"


def reference_page() -> str:
    declared = list(Registry().values())
    sections, topics = [_INTRODUCTION.format(count=len(declared), now=EXAMPLES_NOW)], [f.topic for f in declared]
    for topic, functions in groupby(sorted(declared, key=lambda f: topics.index(f.topic)), key=lambda f: f.topic):
        sections += [f"## {topic}\n", *map(_entry, functions)]
    return "\n".join(sections)


if __name__ == "__main__":
    Path(INDEX_FILE).write_text(index_text(), encoding="utf-8")
    print(reference_page(), end="")
