"""Finds an ingredient by any of its names."""

from functools import cache

from curious.functions.tables.unit_rows import fraction_of, spellings, table_rows
from curious.functions.values.ingredient import Ingredient

_MOST_ADJECTIVES = 4
_HARMLESS = frozenset(
    """plain white light dark golden organic pure natural regular ordinary fresh cold chilled warm lukewarm hot salted
    unsalted sweetened unsweetened unbleached bleached virgin extra level""".split()
)
# Adjectives that are harmless only before some last words: dried lentils are lentils, but dried blueberries are not.
_SUITED = (
    (
        "uncooked raw dry dried",
        "rice oats oatmeal quinoa couscous lentil lentils semolina polenta cornmeal flour sugar breadcrumbs yeast "
        "almonds walnuts pecans peanuts cashews seeds",
    ),
    ("raw runny clear", "honey"),
    ("dry red", "wine"),
    ("packed firmly lightly tightly soft", "sugar"),
    ("sifted unsifted sieved", "flour sugar cocoa powder cornstarch cornflour"),
    ("melted softened soft", "butter margarine lard shortening ghee oil"),
    ("smooth creamy crunchy", "butter"),
    ("long short medium grain jasmine", "rice"),
    ("full low reduced fat nonfat whole", "milk yogurt yoghurt buttermilk cream"),
)


@cache
def ingredients() -> dict[str, Ingredient]:
    found: dict[str, Ingredient] = {}
    for grams, names in table_rows("ingredients.txt"):
        entries = names.split(", ")
        ingredient = Ingredient(spellings(entries[0])[-1], fraction_of(grams))
        found |= {_key(name): ingredient for entry in entries for name in spellings(entry)}
    return found


def find_ingredient(name: str) -> Ingredient | None:
    """Words before the name are passed over only where they leave its density much as it is."""
    words = _key(name.replace(",", " ")).split()
    for start in range(min(len(words), _MOST_ADJECTIVES + 1)):
        if found := ingredients().get(" ".join(words[start:])):
            return found if all(_changes_little(word, words[start:]) for word in words[:start]) else None
    return None


def _changes_little(adjective: str, name: list[str]) -> bool:
    if "cooked" in name:
        return adjective in _HARMLESS
    return adjective in _HARMLESS or any(adjective in said.split() and name[-1] in of.split() for said, of in _SUITED)


def _key(name: str) -> str:
    return " ".join(name.lower().replace("-", " ").replace("'", "").replace("’", "").split())
