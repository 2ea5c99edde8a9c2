import pytest

from curious.engine import Session

SURE = {
    "split 120 between 3 | sorry, between 4": 30,
    "subtract 5 from 20 | sorry, from 30": 25,
    "10 gallons in litres | I meant imperial gallons": 45.4609,
    "10 US gallons in litres | sorry, UK gallons": 45.4609,
    "40 litres in gallons | what about imperial gallons": 8.79877,
    "5 miles in km | sorry, feet not miles": 0.001524,
    "what is 10 times 7 | change the 10 to 12": 84,
    "10 * 7 | the 7 should be 8": 80,
    "10 kg in pounds | change 10 kg to ounces": 352.74,
    "mean of 2, 4, 9 | standard deviation instead": 3.60555,
    "mean of 2, 4, 9 | the standard deviation": 3.60555,
    "sqrt(64) | cube root instead": 4,
    "100 minus 30 | no, plus 40": 140,
    "100 minus 30 | sorry, plus": 130,
    "50 | double it | actually triple it": 150,
    "200 | add 10 | sorry, add 20 | no, add 30": 230,
    "200 | add 10 | add 20 instead of 10": 220,
    "50 | add 10 | undo that | double it": 100,
    "9 * 9 | actually, what is 2 plus 2": 4,
    "6 * 7 | 10 + 5 | add the last two results": 57,
    "6 * 7 | 10 + 5 | add that to the previous result": 57,
    "6 * 7 | 10 + 5 | double the previous answer": 30,
    "6 * 7 | 10 + 5 | 1 + 1 | add the first and last results": 44,
    "6 * 7 | 10 + 5 | sorry, plus 6 | add the last two results": 58,
    "2 km | 300 m | add the last two results": 2.3,
    "90 / 3 | divide that by 0 | oops, divide it by 6": 5,
    "sqrt 81 | and -9? | sorry, I meant 9": 3,
    "5 * 2 | sorry, 5 * 3 | 1 | total": 16,
    "4 | split 120 between 3 | sorry, between 4 | 1 | total": 35,
    "7 | 5 * 2 | sorry, 5 * 3 | 1 | add the last three results": 23,
    "12 ft in m | yards, not feet": 10.9728,
    "56 + 19 | typo, 91 not 19": 147,
    "12 feet in metres | no, yards to metres": 10.9728,
    "100 mod 7 | mod 9?": 1,
    "pi to 3 decimal places | to 6 decimal places": 3.14159,
    "x^2 + 1 | now put x = 3 in it": 10,
    "x^2 + 1 | let delta x = 3 | delta x * 2": 6,
    "x^2 + 1 | point y = 3 | point y * 2": 6,
    "(x+1)(x+4) | with x-5 in place of x+4 | at x = 7": 16,
    "sqrt(9) | 16?": 4,
    "what is 15% of 80 | what about 200?": 30,
    "10 plus 5 | add 7 | add 3 | double it": 50,
    "12 + 12 | and add 6": 30,
    "2^3 | ^2": 64,
    "5 km in miles | how many inches in a foot": 12,
    "6 * 7 | thanks | double that": 84,
    "6 * 7 | 1/0 | add 2 and 3": 5,
    "6 * 7 | 1/0 | double that | #1 | add 1": 85,
}
# The value that may be asserted, if there is one.
TRICKY = {
    "6 * 7 | add the last two results": None,
    "6 * 7 | d = 03/04/2027 | 1 | the second result + 1 day": None,
    "10 * 7 | change the 9 to 12": None,
    "10 * 7 | what about 12 instead of 9": None,
    "6 * 7 | undo": None,
    "12 plus 8 | actually, double that": 40,
    "5 km | add 300 m | no, subtract it": 4.7,
    "90 minutes in hours | hours and minutes": 1.5,
    "5 + 5 | 7 + 7 | my last two results were 70 and 80, what is the average": 75,
    "6 * 7 | 1/0 | double that | add 1": None,
    "200 | add 10 | what if I add 30": None,
    "200 | add 10 | do it again": 220,
    "20% off 50 | no, 20% on top": 60,
    "area of a circle with radius 4 | halve the radius": 12.5664,
    "mean of 1, 5, 12 | square root of the sum": 4.24264,
    "6 times 7 | make it a bit bigger": None,
    "log base 2 of 64 | base 4": 3,
    "20% off 80 | 30% off?": 56,
    "10 gallons in litres | those were imperial gallons": 45.4609,
    "12 feet in metres | I said feet but it's yards": 10.9728,
    "3 weeks from today | no, months": "2027-06-10",
    "10 days from today | no, ago": "2027-02-28",
    "mean of 4, 8, 12 | without the 12": 6,
    "9 * 14 | the 9 is really a 6": 84,
    "56 + 19 | add 5 not 19": 61,
    "x^2 + 1 | plug in x = 2": 5,
    "2 * x + 4 | with x-5 in place of x+4": None,
    "sin of 30 | in degrees": 0.5,
    "monthly payment on 200000 at 5% over 30 years | add 5 years": 1009.38,
}


def last_reply(session, dialogue):
    return [session.ask(line) for line in dialogue.split(" | ")][-1]


@pytest.mark.parametrize(("dialogue", "value"), SURE.items())
def test_a_plain_turn_is_answered(session, dialogue, value):
    assert last_reply(session, dialogue).value == pytest.approx(value, rel=1e-5)


@pytest.mark.parametrize(("dialogue", "value"), TRICKY.items())
def test_a_tricky_turn_is_right_or_not_asserted(session, dialogue, value):
    reply = last_reply(session, dialogue)
    assert reply.status != "answer" or reply.value == (
        value if isinstance(value, str) else pytest.approx(value, rel=1e-5)
    )


@pytest.mark.parametrize("failed", ["1/0", "what is the capital of France", "sqrt(4 +"])
@pytest.mark.parametrize(("line", "value"), [("double that", 18), ("* 2", 18), ("what about 25", 5)])
def test_a_follow_up_to_a_failed_line_says_what_it_builds_on(session, failed, line, value):
    reply = last_reply(session, f"square root of 81 | {failed} | {line}")
    assert (reply.status, reply.candidates[0].value) == ("unsure", value)
    assert "builds on “square root of 81”" in reply.text


def test_corrections_and_references_are_saved_with_their_values(session):
    lines = ["50", "add 10", "sorry, add 20", "undo", "6 * 7", "add the last two results"]
    said = [session.ask(line).value for line in lines]
    text = session.notebook()
    session.clear()
    assert [reply.value for reply in session.run(text)] == said == [50, 60, 70, 50, 42, 92]


def test_a_correction_says_that_it_leaves_a_name_as_it_is():
    session = Session()
    session.ask("r = 7")
    assert "r = …" in session.ask("sorry, 8").message
    assert session.ask("r * 2").value == 14


@pytest.mark.parametrize("line", ["that was inches, sorry", "oops, it was in yards"])
def test_a_corrected_unit_is_not_asserted_as_a_conversion_of_the_result(line):
    session = Session()
    session.ask("30 ft in m")
    assert session.ask(line).status != "answer"
