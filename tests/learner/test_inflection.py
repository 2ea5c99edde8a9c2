import pytest

from curious.engine.learner.inflection import is_main_verb


@pytest.mark.parametrize(
    ("question", "verbs"),
    [
        ("How many pictures did she still have", ["have"]),
        ("How many walls did they paint today", ["paint"]),
        ("How much did his friend spend on lunch", ["spend"]),
        ("How many eggs does each child finally receive", ["receive"]),
        ("How many laps did the tall boy run", ["run"]),
        ("How many are left", []),
    ],
)
def test_only_the_verb_after_the_subject_takes_an_ending(question, verbs):
    words = question.split()
    assert [word for at, word in enumerate(words) if is_main_verb(words, at)] == verbs
