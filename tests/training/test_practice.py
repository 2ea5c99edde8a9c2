from collections import Counter
from dataclasses import replace
from random import Random

from curious.engine.training.data.samples import Sample
from curious.engine.training.learner.practice import MOST_REPEATS, Practice
from curious.engine.training.learner.trainee import echoed


def sample(line):
    return Sample("single", line, None, (), (), None, redraw=lambda: replace(sample(line), redraw=None))


def fresh():
    return sample("fresh")


def test_only_a_missed_template_is_drawn_again():
    practice = Practice(1.0, seed=0)
    practice.mark([sample("known"), sample("missed"), replace(sample("given"), redraw=None)], [0.1, 3.0, 3.0])
    assert [practice.draw(fresh).line for _ in range(3)] == ["missed", "fresh", "fresh"]


def test_a_template_that_is_never_learned_is_given_up():
    practice, drawn = Practice(1.0, seed=0), [sample("contradicted")]
    while drawn[-1].line != "fresh":
        practice.mark(drawn[-1:], [3.0])
        drawn.append(practice.draw(fresh))
    assert len(drawn) == MOST_REPEATS + 2


def test_practice_keeps_to_its_share():
    practice = Practice(0.25, seed=0)
    practice.mark([sample("missed")] * 1000, [3.0] * 1000)
    assert 200 < sum(practice.draw(fresh).line == "missed" for _ in range(1000)) < 300


def test_on_a_gpu_each_batch_comes_round_once_more_much_later():
    order = list(echoed(range(5000), Random(0)))
    gaps = [order.index(batch, order.index(batch) + 1) - order.index(batch) for batch in range(50)]
    assert set(order) == set(range(5000))
    assert max(Counter(order).values()) == 2
    assert sorted(gaps)[25] > 100
