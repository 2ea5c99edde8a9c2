"""The untidiness of real questions: lead-ins, stray punctuation, typos, and stories told in another order."""

import re
from random import Random

from curious.engine.training.data.filling import MARKED
from curious.functions.tables.units import readings_of

PHRASE_FRAMES = (
    *["{what is|what's|whats|what is|how much is|} PHRASE{?|}"] * 6,
    *["{calculate|compute|find|work out|evaluate|determine|give me|tell me|get|show me} PHRASE{.|}"] * 4,
    *["BARE{?|||}"] * 3,
    "{can|could|would} you {tell me|find|work out|calculate|give me} PHRASE{ please|}{?|}",
    "{I need|I want|I'd like|help me find|I am looking for|I need to know|do you know} PHRASE",
    "PHRASE {is|equals|=|is what|is how much|equals what|comes to what|gives|results in}{?|}",
    "{what does|what would} PHRASE {equal|come to|give|work out to}{?|}",
    "{find|what is|calculate|calculating|finding} the {value|result} of PHRASE",
)
_OPENERS = (
    "hey, ",
    "please ",
    "ok ",
    "quick question: ",
    "so ",
    "hi! ",
    "um ",
    "pls ",
    "Q: ",
    "curious, ",
    "now ",
    "and ",
)
_CLOSERS = (" please", ", thanks", " pls", " thank you", "??", "!", " for me")
_WORD = re.compile(rf"{MARKED.pattern}|\b([a-z]{{5,}})\b")
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!Mr\.)(?<!Ms\.)(?<!Dr\.)(?<!Mrs\.) +(?=[A-Z@<\x01$])")
_LEADS_ON = re.compile(r"(If|Then|But|So|And)\b")
_OPENING_WORD = re.compile(r"^(The|An?|Each|Every|S?[Hh]e|His|Her|It|They|Their|There|We|You|On|In|At|After)\b")
_ASKS = re.compile(r"(how|what) ", re.IGNORECASE)


def sentences(text: str) -> list[str]:
    return _SENTENCE_END.split(text)


def framed(frame: str, phrase: str) -> str:
    return frame.replace("PHRASE", phrase).replace("BARE", phrase.removeprefix("the "))


def roughen(random: Random, text: str) -> str:
    roll = random.random()
    if roll < 0.2:
        text = text.rstrip("?.")
    elif roll < 0.3 and text[-1] not in "?.":
        text += random.choice("??.")
    elif roll < 0.33:
        text, closer = text.rstrip("?."), random.choice(_CLOSERS)
        text += closer if closer != "!" or text[-1:].isalpha() else ""  # after a number it would be a factorial
    if random.random() < 0.05:
        text = random.choice(_OPENERS) + text
    return _with_typo(random, text) if random.random() < 0.1 else text


def retell(random: Random, told: list[str], question: str, distractor: str) -> str:
    """A story from its sentences, at times with a needless one, or with the question joined on or put first."""
    if distractor:
        told.insert(random.randint(0, len(told)), distractor)
    if told and random.random() < 0.08:
        at = random.choice((-1, random.randrange(len(told))))
        told[at] = told[at].removesuffix(".")
    roll = random.random()
    if told and _ASKS.match(question) and " if " not in question and not _LEADS_ON.match(told[-1]):
        condition = _OPENING_WORD.sub(lambda word: word[0].lower(), told[-1].rstrip("."))
        if roll < 0.12:
            return " ".join(
                [*told[:-1], f"If {condition}{random.choice((',', ''))} {question[0].lower()}{question[1:]}"]
            )
        if roll < 0.16:
            return " ".join([*told[:-1], f"{question.rstrip('?')} if {condition}?"])
        if roll < 0.18:
            return " ".join([question, *told])
    return " ".join([*told, question])


def _with_typo(random: Random, text: str) -> str:
    """Never in a unit's name, which the parser would then miss while the program still counted on it."""
    words = [match for match in _WORD.finditer(text) if match[3] and not readings_of(match[3])]
    if not words:
        return text
    start, end = random.choice(words).span()
    at = random.randrange(start + 1, end - 1)
    slip = random.choice(
        (text[at + 1], text[at + 1] + text[at], text[at] * 2 + text[at + 1], random.choice("aeiou") + text[at + 1])
    )
    return text[:at] + slip + text[at + 2 :]
