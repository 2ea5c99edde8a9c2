"""Draws the numbers, lists and strings that fill a template, and writes them as people do."""

from random import Random

from flint import fmpq

from curious.functions.values.words import SMALL, cardinal, ordinal_of

NAMES = (
    "Aaron Abby Aisha Alex Alice Amir Ana Ben Beth Bianca Bruno Carl Carla Chen Chloe Dan Dara David Dev Diego Ed "
    "Elena Eli Emma Eva Farah Felix Fiona Frank Gina Grace Greg Hana Harry Hugo Ian Imani Iris Ivan Jack Jade "
    "James Jenny Jo Josh Julia Kai Kate Ken Kim Kofi Lars Laura Lee Leo Lily Lucy Luis Marco Maria Mark Maya Mei "
    "Mia Mike Nadia Nick Nina Noah Olga Omar Oscar Paul Pedro Priya Rachel Raj Rita Rob Rosa Ruth Ryan Sam Sara "
    "Sean Sofia Steve Tara Tim Tom Uma Vera Victor Wendy Will Yara Yusuf Zach Zoe Mom Dad Grandma"
).split()
THINGS = [
    thing.replace("_", " ")
    for thing in (
        "acorns apples badges bagels balloons balls bananas batteries beads berries biscuits blocks bolts books "
        "bottles bracelets bricks brownies buttons cakes candies candles cans cards carrots chairs cherries "
        "chocolates coins comics cookies crackers crayons cupcakes cups dolls doughnuts eggs envelopes erasers "
        "feathers flags flowers folders games grapes hats jars keys kites leaves lemons letters magnets mangoes "
        "marbles markers muffins nails notebooks nuts onions oranges pancakes peaches peanuts pears pebbles pencils "
        "pens photos pies plants plates plums postcards posters potatoes puzzles ribbons rings rocks roses rulers "
        "sandwiches seeds shells shirts socks spoons stamps stickers straws sweets tickets tiles tokens tomatoes "
        "towels toys tulips whistles action_figures baseball_cards bottle_caps paper_clips toy_cars red_beads "
        "green_grapes blue_pens pieces_of_gum sheets_of_paper slices_of_bread packs_of_cards rubber_bands"
    ).split()
]
STRINGS = (
    "level racecar hello world python noon kayak banana apple madam radar stressed civic rotor table chair Anna "
    "open desserts drawer cat dog abc abcde xyz test refer river planet orange music Otto live lamp garden window "
    "tenet computer algorithm Hannah deified wow coffee Paris stats moon star pizza colour color abba qwerty "
    "yellow"
).split()
VARIABLES = (
    "x y z r a b c n k h w t m p rate total price cost radius width height base tax rent score count side size "
    "amount result value sum salary tip speed hours people budget bill length depth mass subtotal ans ans ans foo "
    "r2"
).split()
_PARTS = {2: "half", 4: "quarter"}


def whole_number(random: Random, *, in_story: bool) -> int:
    roll = random.random()
    if not in_story and roll < 0.11:
        return 0 if roll < 0.03 else -random.randint(1, 60)
    top = random.choices((10, 30, 100, 1000, 100_000), (35, 25, 22, 14, 1 if in_story else 4))[0]
    return random.randint(2 if random.random() < 0.9 else 1, top)


def any_number(random: Random, *, in_story: bool) -> fmpq:
    roll = random.random()
    whole = whole_number(random, in_story=in_story)
    if roll < 0.65:
        return fmpq(whole)
    if roll < 0.93:
        return whole + fmpq(random.randint(1, 99), 100) if roll < 0.8 else fmpq(whole * 10 + random.randint(-9, 9), 10)
    bottom = random.choice((2, 3, 3, 4, 4, 5, 6, 8, 12))
    return fmpq(random.randint(1, bottom - 1), bottom) + (random.randint(1, 9) if roll > 0.98 else 0)


def number_between(random: Random, low: float, high: float, *, whole: bool) -> fmpq:
    if whole or (high - low >= 3 and random.random() < 0.6):
        return fmpq(round(random.uniform(low, high)))
    return fmpq(round(random.uniform(low, high) * 100), 100)


def in_digits(random: Random, value: fmpq) -> str:
    if value.q == 1:
        return f"{int(value.p):,}" if random.random() < 0.3 else str(value)
    if 100 % value.q == 0 and (value.q > 8 or random.random() < 0.7):
        return str(int(value.p) / int(value.q))
    whole, part = divmod(int(value.p), int(value.q))
    return f"{whole} {part}/{value.q}" if whole > 0 else str(value)


def in_words(random: Random, value: fmpq) -> str:
    if value < 0:
        return f"{random.choice(('negative', 'minus'))} {in_words(random, -value)}"
    whole, part = divmod(int(value.p), int(value.q))
    if not part:
        return cardinal(whole)
    if value.q > 12:
        return in_digits(random, value)
    name = _PARTS.get(int(value.q)) or ordinal_of(SMALL[int(value.q)])
    fraction = f"{random.choice(('a', 'one'))} {name}" if part == 1 else f"{SMALL[part]} {name}s"
    return f"{cardinal(whole)} and {fraction}" if whole else fraction


def ordinal(random: Random, value: int) -> str:
    if value < 20 and random.random() < 0.5:
        return ordinal_of(SMALL[value])
    return ordinal_digits(value)


def ordinal_digits(value: int) -> str:
    return f"{value}{'th' if 10 < value % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(value % 10, 'th')}"


def expression(random: Random) -> str:
    a, b, c = (random.randint(2, 30) for _ in range(3))
    return random.choice((f"({a}+{b})", f"({a} - {b})*{c}", f"{a} * {b} + {c}", f"({a}/{b})^2", f"{a}*{b}*{c}"))


def join_list(random: Random, items: list[str]) -> str:
    style = random.choices(("[,]", "and", ",", " ", "(,)", ";", "tight", "oxford"), (22, 24, 25, 14, 4, 2, 5, 4))[0]
    if style in ("[,]", "(,)"):
        return style[0] + ", ".join(items) + style[2]
    if style in ("and", "oxford"):
        return ", ".join(items[:-1]) + (" and " if style == "and" else ", and ") + items[-1]
    return {",": ", ", " ": " ", ";": "; ", "tight": ","}[style].join(items)


def string(random: Random) -> tuple[str, str]:
    """As typed, and its value."""
    roll = random.random()
    if roll < 0.07:
        value = str(random.randint(10, 99_999))
    elif roll < 0.17:
        value = " ".join(random.sample(STRINGS + THINGS, random.choice((2, 2, 3))))
    elif roll < 0.3:
        value = "".join(random.choices("abcdefghijklmnoprstuvwz", k=random.randint(3, 7))) + str(
            random.randint(1, 999)
        ) * (roll < 0.23)
    else:
        value = random.choice(STRINGS if roll < 0.8 else NAMES + THINGS)
    quote = random.choice("\"'") if random.random() < 0.4 else ""
    return f"{quote}{value}{quote}", value
