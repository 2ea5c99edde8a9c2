"""Prints the reference page: `python -m curious.functions.reference > docs/functions.md`."""

from itertools import groupby

from curious.functions import REGISTRY, Function

_INTRODUCTION = f"""\
# Functions

The {len(REGISTRY)} functions that `curious` can call. This page is generated from the registry by
`python -m curious.functions.reference > docs/functions.md`; the tests run every example.

- Angles are in radians. Results are real: an argument outside the domain is an error.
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
    return (
        f"### {function.name}\n\n`{function.signature}`\n\n{function.summary} Domain: {function.domain}.\n\n{examples}"
    )


def reference_page() -> str:
    sections = [_INTRODUCTION]
    for topic, functions in groupby(REGISTRY.values(), key=lambda function: function.topic):
        sections += [f"## {topic}\n", *map(_entry, functions)]
    return "\n".join(sections)


if __name__ == "__main__":
    print(reference_page(), end="")
