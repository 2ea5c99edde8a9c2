"""Dates, clock times and places as people write them."""

from collections.abc import Callable
from random import Random

from curious.engine.training.data import spelling

_MONTHS = "January February March April May June July August September October November December".split()
_WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
_HOLIDAYS = "Christmas,christmas day,Halloween,Easter,new year's day,valentine's day,Christmas Eve,thanksgiving".split(
    ","
)
_ZONES = "UTC GMT EST PST CET ET PT JST IST CST EDT PDT BST AEST UTC+2 GMT-5 UTC+5:30".split()
_PLACES = (
    "London,New York,Tokyo,Paris,Sydney,Los Angeles,Berlin,Dubai,Singapore,Hong Kong,Chicago,Toronto,Mumbai,Delhi,"
    "San Francisco,Seattle,Denver,Madrid,Rome,Lisbon,Cairo,Lagos,Nairobi,Cape Town,Auckland,Seoul,Beijing,Bangkok,"
    "Mexico City,Sao Paulo,Buenos Aires,Moscow,Istanbul,Dublin,Vancouver,Honolulu,Perth,Manila,Karachi,Oslo,Lima,"
    "Kuala Lumpur,Rio de Janeiro,Salt Lake City,Japan,India,Germany,France,China,Spain,New Zealand,South Africa,Kenya,"
    "South Korea,Italy,UK,Ireland,California,Texas,Hawaii,Arizona,Ohio,North Carolina,NYC,LA,Europe/London,Asia/Tokyo,"
    "America/New_York,eastern time,pacific time,central time,Kathmandu,Reykjavik,Nepal,Egypt,Australia,Brazil"
).split(",")


def _cased(random: Random, text: str) -> str:
    return text.lower() if random.random() < 0.4 else text


def _month_name(random: Random) -> str:
    return _cased(random, random.choice(_MONTHS)[: random.choice((3, 9, 9))])


def _day_and_month(random: Random) -> str:
    day, month = random.randint(1, 28), _month_name(random)
    nth = spelling.ordinal_digits(day)
    return random.choice((f"{day} {month}", f"{month} {day}", f"{month} {nth}", f"{nth} {month}", f"{nth} of {month}"))


def _full_date(random: Random) -> str:
    year, month, day = random.randint(1950, 2040), random.randint(1, 12), random.randint(13, 28)
    if random.random() < 0.6:
        return f"{_day_and_month(random)}{random.choice(('', '', ','))} {year}"
    return random.choice((*[f"{year}-{month:02}-{day}"] * 2, f"{day}/{month:02}/{year}", f"{month}/{day}/{year}"))


def _date(random: Random) -> str:
    relative = random.choice(("today", "tomorrow", "yesterday", "next @", "last @", "@", "today"))
    named = random.choice(_HOLIDAYS) + f" {random.randint(2020, 2035)}" * (random.random() < 0.25)
    forms = (_full_date(random), _day_and_month(random), relative.replace("@", random.choice(_WEEKDAYS)), named)
    return _cased(random, random.choices(forms, (45, 32, 13, 10))[0])


def _time(random: Random) -> str:
    hour, minute = random.randint(1, 12), random.choice((0, 15, 30, 45, random.randint(0, 59)))
    half = random.choice(("am", "pm", "pm", " am", " pm", " PM", " a.m."))
    forms = (f"{hour}{half}", f"{hour}:{minute:02}{half}", f"{random.randint(0, 23):02}:{minute:02}")
    return random.choices((*forms, f"{hour}:{minute:02}", "noon", "midnight"), (28, 26, 28, 14, 2, 2))[0]


def _stopwatch(random: Random) -> str:
    return f"{random.randint(1, 4)}:" * (random.random() < 0.6) + f"{random.randint(10, 59)}:{random.randint(0, 59):02}"


VALUES: dict[str, Callable[[Random], str]] = {
    "date": _date,
    "fulldate": _full_date,
    "time": _time,
    "stopwatch": _stopwatch,
    "moment": lambda random: f"{_full_date(random)} {random.choice(('', 'at '))}{_time(random)}",
    "month": lambda random: random.choice(_MONTHS) + f" {random.randint(1990, 2040)}" * (random.random() < 0.7),
    "zoned": lambda random: f"{_time(random)} {random.choice(_ZONES)}",
}
NAMES: dict[str, Callable[[Random], str]] = {
    "place": lambda random: _cased(random, random.choice(_ZONES if random.random() < 0.2 else _PLACES))
}
