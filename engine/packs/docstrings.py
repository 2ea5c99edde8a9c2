"""What a docstring says about each parameter, in the Google, NumPy or reST style."""

import re


def description_of(parameter: str, docstring: str) -> str:
    """Its entry and the lines indented under it, as one line; empty if it has none."""
    name = re.escape(parameter)
    openings = (
        rf":(?:param|arg) (?:[^:\n]* )?{name}:",
        rf"(?:\w+, )*{name}(?:, \w+)*(?: :[^\n]*)?(?=\n\1[ \t])",
        rf"(?:[-*] )?`?{name}`?(?: ?\([^)\n]*\))? ?(?::|--? )",
    )
    entry = re.search(rf"^([ \t]*)(?:{'|'.join(openings)})(.*(?:\n\1[ \t]+\S.*)*)", docstring, re.MULTILINE)
    return " ".join(entry[2].split()) if entry else ""
