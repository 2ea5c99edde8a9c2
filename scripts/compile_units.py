"""Writes functions/tables/unit_sizes.tsv: the exact size of each unit that unit_names.txt leaves to pint.

Run it with pint 0.26 or later, which needs Python 3.12; earlier releases have the survey acre.
"""

import re
import sys
import tempfile
from fractions import Fraction
from importlib.metadata import version
from pathlib import Path

import pint

TABLES = Path(__file__).parent.parent / "functions" / "tables"
# pint takes these for plain numbers. As dimensions, π stays exact, and bytes do not add to angles.
OWN_DIMENSIONS = {"pi": "[pi]", "radian": "[angle]", "bit": "[information]"}


def exact_registry() -> "pint.UnitRegistry[Fraction]":
    with tempfile.TemporaryDirectory() as folder:
        for source in Path(pint.__file__).parent.glob("*_en.txt"):
            text = source.read_text(encoding="utf-8")
            for name, dimension in OWN_DIMENSIONS.items():
                text = re.sub(rf"^{name} += \S+", f"{name} = {dimension}", text, flags=re.MULTILINE)
            Path(folder, source.name).write_text(text, encoding="utf-8")
        return pint.UnitRegistry(str(Path(folder, "default_en.txt")), non_int_type=Fraction)


def main() -> None:
    if tuple(map(int, version("pint").split(".")[:2])) < (0, 26):
        sys.exit("This needs pint 0.26 or later.")
    registry = exact_registry()
    lines = [
        f"# Made by scripts/compile_units.py from pint {version('pint')} (BSD licence).",
        "# name, factor, power of π, dimension",
    ]
    for line in (TABLES / "unit_names.txt").read_text(encoding="utf-8").splitlines():
        name, _, _, _, definition = map(str.strip, f"{line}||||".split("|")[:5])
        if not name or name.startswith("#") or definition:
            continue
        factor, root = registry.get_root_units(name, check_nonmult=False)
        powers = {base.strip("[]"): int(power) for base, power in root.dimensionality.items()}
        factor = Fraction(factor) / Fraction(1000) ** powers.get("mass", 0)  # pint's root is the gram
        pi_power = powers.pop("pi", 0)
        dimension = " ".join(f"{base}^{power}".removesuffix("^1") for base, power in sorted(powers.items()))
        lines.append(f"{name}\t{factor}\t{pi_power}\t{dimension}")
    (TABLES / "unit_sizes.tsv").write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
