import pytest

from curious.engine.answering.reply import Status


@pytest.mark.parametrize(
    ("line", "ending"),
    {
        "d/dx(x^2) + d/dx(x^3)": "3x² + 2x",
        "d/dx x^2 + d/dx x^3": "3x² + 2x",
        "2 * d/dx(x^3)": "6x²",
        "-d/dx x^2": "−2x",
        "(d/dx)(x^2)": "2x",
        "d(x^2)/dx": "2x",
        "d/dx d/dx x^3": "6x",
        "d^2/dx^2 x^4": "12x²",
        "d²/dx² x^4": "12x²",
        "d/dx(x^2) - 2x": "0",
        "d/dx (x+1)^2": "2x + 2",
        "d/dx (x+1)(x+2)": "2x + 3",
        "d/dx (x+1)/(x-1)": "−2/(x − 1)²",
        "d/dx x^2 + 3x": "2x + 3",
        "(x^2)'": "2x",
        "(sin x)'": "cos(x)",
        "(x^3)''": "6x",
        "(3t^2)'": "6t",
        "e^(2x)'": "2e^(2x)",
        "(x^2)' + (x^3)'": "3x² + 2x",
        "(2+3)'": "5 ft",
        "10 m * sin(30)°": "5 m",
    }.items(),
)
def test_a_mark_applies_to_what_is_meant(ask, line, ending):
    reply = ask(line)
    assert reply.status is Status.ANSWER
    assert reply.text.endswith(f"= {ending}")


@pytest.mark.parametrize(
    ("line", "value"),
    {
        "lim x->2^- x^2": 4,
        "lim x->0^- abs(x)/x": -1,
        "lim(x->0+) abs(x)/x": 1,
        "lim x->2^-1 x^2": 0.25,
        "cos(60)°": 0.5,
        "sin(30) degrees": 0.5,
        "sin(90-60) deg": 0.5,
        "sin 2*15°": 0.5,
        "sin 2(15°)": 0.5,
        "cos 3*20°": 0.5,
        "sin 30° * 2": 1,
        "255 in hex to decimal": 597,
    }.items(),
)
def test_sides_angles_and_bases(ask, line, value):
    reply = ask(line)
    assert reply.status is Status.ANSWER
    assert reply.value == pytest.approx(value)


@pytest.mark.parametrize(
    ("line", "values"),
    {
        "d/dx (x^2) * x": ["2*x^2", "3*x^2"],
        "-d/dx x^2 + x": ["-x", "-2*x - 1"],
        "sin(pi/2) in degrees": [1, 0.0274121335920443],
        "cos(pi) in degrees": [-1, 0.998497149863864],
        "255 in hex in binary": ["0b1001010101", "0b11111111"],
        "77 in octal to hex": ["0x3f", "0x4d"],
    }.items(),
)
def test_both_readings_are_offered(ask, line, values):
    reply = ask(line)
    assert reply.status is Status.UNSURE
    assert [candidate.value for candidate in reply.candidates] == pytest.approx(values)


@pytest.mark.parametrize("line", ["d^2y/dx^2", "d^2/dx x^3", "x^2'", "(x^2)'(3)", "sin(30°)°", "lim x->2^-x^2"])
def test_an_unclear_mark_is_an_error(ask, line):
    assert ask(line).status is Status.ERROR


def test_a_limit_is_not_taken_from_a_side_with_no_values(ask):
    assert ask("lim x->0+ sqrt(x)").value == 0
    assert "no real values just below 0" in ask("lim x->0- sqrt(x)").message


def test_the_x_of_an_integral_is_no_times_sign(ask):
    assert "Write a power as x^2" in ask("∫01 x2 dx").message
