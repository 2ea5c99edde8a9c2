from datetime import UTC, datetime

import pytest

from curious.engine import Calculator, CuriousError
from curious.functions.context import context


@pytest.fixture
def write(home):
    home.mkdir()
    return (home / "settings.toml").write_bytes


def test_settings_change_the_reading(write):
    write(b'\xef\xbb\xbfvolumes = "UK"\r\ndates = "dmy"\r\nangles = "degrees"\r\ndollar = "CAD"\r\ndigits = 4\r\n')
    calculator = Calculator()
    replies = calculator.ask_all(question for question in ("1 pint in ml", "03/04/2027", "sin 30", "$5"))
    assert [reply.value for reply in replies] == [568.26125, "2027-04-03", 0.5, 5]
    assert calculator.ask("$5").unit == "CAD"
    assert (calculator.digits, Calculator(digits=9).digits) == (4, 9)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'volume = "uk"', "unknown key “volume”"),
        (b'volumes = "metric"', 'volumes must be "us" or "uk"'),
        (b"digits = true", "digits must be a whole number"),
        (b"digits = 0", "digits must be a whole number"),
        (b"volumes = uk", "line 1"),
        ('volumes = "uk"'.encode("utf-16"), "UTF-8"),
    ],
)
def test_a_bad_setting_is_named(write, content, cause):
    write(content)
    with pytest.raises(CuriousError, match=cause):
        Calculator()


def test_now_is_given_or_comes_from_the_environment(monkeypatch):
    monkeypatch.setenv("CURIOUS_NOW", "2030-01-31T12:00")
    assert Calculator().ask("today").value == "2030-01-31"
    assert Calculator(now=datetime(2001, 2, 3, 12)).ask("today").value == "2001-02-03"
    with Calculator(now="1970-01-01T02:00+01:00").in_context() as given:
        assert given.now == datetime(1970, 1, 1, 1, tzinfo=UTC).timestamp()
    monkeypatch.setenv("CURIOUS_NOW", "teatime")
    with pytest.raises(CuriousError, match="CURIOUS_NOW must be an ISO date"):
        Calculator()


def test_nested_blocks_share_one_moment_and_leave_nothing_behind(monkeypatch):
    monkeypatch.delenv("CURIOUS_NOW", raising=False)
    calculator, before = Calculator(), context.get(None)
    with calculator.in_context() as outer, calculator.in_context() as inner:
        assert inner is outer
    next(calculator.ask_all(["1", "2"]))
    assert context.get(None) is before


@pytest.mark.parametrize("now", ["9999-12-31T23:59Z", "0001-01-01T00:00Z"])
def test_now_must_exist_in_every_zone(now):
    with pytest.raises(CuriousError, match="years 1 to 9999"):
        Calculator(now=now)
