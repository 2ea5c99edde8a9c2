import dataclasses
import pickle

import pytest

from curious.engine.language.program import Call, Hole, Literal
from curious.engine.system.records import replace


def test_records_are_equal_whatever_their_uncompared_fields():
    assert {Literal("a", (0, 1)), Literal("a"), Literal("b"), Hole("a")} == {Literal("a"), Literal("b"), Hole("a")}
    assert Literal("a") != Hole("a")


def test_replacing_leaves_the_original_and_takes_only_fields():
    original = Call("f", (), (0, 1))
    assert repr(replace(original, name="g")) == "Call(name='g', arguments=(), span=(0, 1))"
    assert pickle.loads(pickle.dumps(original)).name == "f"
    with pytest.raises(AttributeError):
        replace(original, nmae="g")


def test_a_reply_is_a_frozen_dataclass_to_the_standard_library(calculator):
    reply = calculator.ask("2 + 3")
    assert dataclasses.replace(reply, assigned="x") == replace(reply, assigned="x") != reply
    assert [field.name for field in dataclasses.fields(reply)][:2] == ["question", "status"]
    with pytest.raises(dataclasses.FrozenInstanceError):
        reply.message = "changed"
