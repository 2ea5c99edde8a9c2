"""Fits the confidence model on templates and rows that training never saw."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import torch
from flint import fmpq

from curious.engine.language.program import ListOf, Literal, Program, substitute
from curious.engine.learner.confidence import Calibration, kind_of
from curious.engine.learner.measures import Measures
from curious.engine.learner.outputs import to_program
from curious.engine.learner.reader import Reader, agree, evaluated
from curious.engine.learner.reading import Reading, evidence
from curious.engine.learner.vocabulary import Category, Vocabulary
from curious.engine.training.data.samples import Sample
from curious.functions import Function

FEWEST_CUE_USES = 12
CUE_COVERAGE = 0.95
FEWEST_CASES = 50
_EARLIER_RESULTS: dict[str, Program] = {
    "it": Literal(fmpq(84)),
    "unused": Literal(fmpq(37)),
    "that": Literal("stressed"),
    "them": ListOf(tuple(Literal(fmpq(number)) for number in (7, 2, 19, 5))),
}
_EVERYWHERE = frozenset({"addition", "subtraction", "multiplication", "division"})

Case = tuple[list[dict[str, float]], int]  # the evidence for each reading, and which is right (or one past the last)


def find_cues(samples: Iterable[Sample], vocabulary: Vocabulary) -> dict[str, list[str]]:
    """Words such as "cubed", with the few functions of which one is nearly always in the program."""
    programs: dict[str, list[set[str]]] = defaultdict(list)
    for sample in samples:
        names = {vocabulary.functions[step.choice].name for step in sample.steps if step.category is Category.FUNCTION}
        for word in {token.text.lower() for token in sample.prompt.tokens if token.is_word or token.is_symbol}:
            programs[word].append(names)
    cues = {}
    for word, uses in sorted(programs.items()):
        chosen: list[str] = []
        left = uses
        while len(chosen) < 3 and len(left) > (1 - CUE_COVERAGE) * len(uses) and any(left):
            counts = Counter(name for names in left for name in sorted(names))
            chosen.append(counts.most_common(1)[0][0])
            left = [names for names in left if chosen[-1] not in names]
        telling = len(_EVERYWHERE.intersection(chosen)) <= (len(chosen) == 1)
        if len(uses) >= FEWEST_CUE_USES and len(left) <= (1 - CUE_COVERAGE) * len(uses) and telling:
            cues[word] = chosen
    return cues


def judged(reader: Reader, sample: Sample, functions: Mapping[str, Function]) -> tuple[list[Reading], Reading]:
    """The network's readings of a sample, and the right one."""
    tokens = [
        replace(t, program=substitute(t.program, _EARLIER_RESULTS)) if t.program else t for t in sample.prompt.tokens
    ]
    right = Reading(
        Measures(tokens, functions).carried(to_program(sample.steps, sample.line, tokens, reader.vocabulary)), 1.0, ()
    )
    return reader.pooled(sample.line, tokens, functions), evaluated(right, functions)


def calibrate(
    reader: Reader, samples: Iterable[Sample], cues: Mapping[str, Sequence[str]], functions: Mapping[str, Function]
) -> Calibration:
    cases: dict[str, list[Case]] = defaultdict(list)
    for sample in samples:
        readings, right = judged(reader, sample, functions)
        tokens = sample.prompt.tokens
        found = next((at for at, reading in enumerate(readings) if agree(reading, right)), len(readings))
        cases[kind_of(tokens, readings)].append(([evidence(r, readings, tokens, cues) for r in readings], found))
    return Calibration({kind: _fit(listed) for kind, listed in cases.items() if len(listed) >= FEWEST_CASES}, cues)


def _fit(cases: Sequence[Case]) -> dict[str, float]:
    """A softmax over each question's readings and "none of these", which scores 0."""
    names = list(cases[0][0][0])
    most = max(len(readings) for readings, _ in cases)
    features, absent = torch.zeros(len(cases), most + 1, len(names)), torch.zeros(len(cases), most + 1)
    for row, (readings, _) in enumerate(cases):
        features[row, : len(readings)] = torch.tensor([[float(sizes[name]) for name in names] for sizes in readings])
        absent[row, len(readings) + 1 :] = -torch.inf
    targets = torch.tensor([found for _, found in cases])
    weights = torch.zeros(len(names), requires_grad=True)
    optimizer = torch.optim.LBFGS([weights], max_iter=300, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        total = torch.nn.functional.cross_entropy(features @ weights + absent, targets, reduction="sum")
        total = total + 0.5 * weights[1:].square().sum()
        total.backward()
        return total

    optimizer.step(loss)
    return {name: round(weight, 3) for name, weight in zip(names, weights.tolist(), strict=True)}
