"""What the benchmark asks: typed lines by feature, with numbers drawn afresh, and English that training never saw."""

import random
import re

from curious.engine import Calculator
from curious.engine.training.data.bank import read_bank
from curious.engine.training.data.generator import Generator

SEED = 2027
# Each # is a number up to 999, and each @ one from 10 to 28, which suits a day or a minute.
TYPED = {
    "arithmetic": ["sqrt(#) * (# + 4)^2", "# + # * #", "gcd(#, #)", "#.5 / #"],
    "units": ["# km to miles", "# kg + # lb", "# km / # min in mph", "# °F in celsius", "# ft 3 in in cm"],
    "money": ["$# + 20%", "# USD in EUR", "15% of £#", "$#.@ * #"],
    "dates": ["2027-03-@ + # days", "17:@ - 9:@", "@ March 2027 - 1 Jan 2027", "2027-07-@ 15:00 London in Tokyo"],
    "algebra": ["x^2 - #x = #", "#x + # = #", "expand (x + #)^3", "derivative(x * sin(#x))"],
}


def typed(feature: str, count: int) -> list[str]:
    chance, patterns = random.Random(SEED), TYPED[feature]

    def number(mark: re.Match[str]) -> str:
        return str(chance.randint(2, 999) if mark[0] == "#" else chance.randint(10, 28))

    return [re.sub("[#@]", number, patterns[at % len(patterns)]) for at in range(count)]


def english(group: str, count: int) -> list[str]:
    """No two differ only in their numbers, since the network's reading of one would serve for both."""
    generator = Generator(read_bank(), [], Calculator().reader.prompts, seed=SEED, held_out=True)
    by_wording: dict[tuple[bytes, bytes], str] = {}
    while len(by_wording) < count:
        sample = generator.sample({group: 1})
        if group == "story" or len(sample.line.split()) <= 12:
            by_wording[sample.prompt.key] = sample.line
    return list(by_wording.values())


def numbers(count: int) -> list[str]:
    return [str(n * 7 % 1000) for n in range(count)]


def long_lines() -> dict[str, str]:
    return {
        "mean of 100,000 numbers, in English": "mean of " + ", ".join(numbers(100_000)),
        "mean of 100,000 decimals, typed": f"mean([{'.5, '.join(numbers(100_000))}])",
        "a sum of 1 MB": "+".join(numbers(250_000)),
    }
