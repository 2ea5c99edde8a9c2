"""The two verb endings that an answer needs: "does she buy" gives "she buys", and "did she buy" "she bought"."""

import re
from collections.abc import Sequence

_PAST = dict(
    pair.split(":")
    for pair in (
        "be:was become:became begin:began bend:bent bite:bit blow:blew break:broke bring:brought build:built "
        "buy:bought catch:caught choose:chose come:came cost:cost cut:cut deal:dealt dig:dug do:did draw:drew "
        "drink:drank drive:drove eat:ate fall:fell feed:fed feel:felt fight:fought find:found fit:fit fly:flew "
        "forget:forgot freeze:froze get:got give:gave go:went grow:grew hang:hung have:had hear:heard hide:hid "
        "hit:hit hold:held keep:kept know:knew lay:laid lead:led leave:left lend:lent let:let light:lit lose:lost "
        "make:made meet:met pay:paid put:put read:read ride:rode ring:rang rise:rose run:ran say:said see:saw "
        "sell:sold send:sent set:set shake:shook shoot:shot shrink:shrank shut:shut sing:sang sink:sank sit:sat "
        "sleep:slept slide:slid speak:spoke spend:spent spin:spun split:split spread:spread stand:stood steal:stole "
        "stick:stuck sweep:swept swim:swam take:took teach:taught tear:tore tell:told think:thought throw:threw "
        "wake:woke wear:wore weave:wove win:won withdraw:withdrew write:wrote"
    ).split()
)

AUXILIARIES = frozenset({"do", "does", "did"})
_DETERMINERS = frozenset("a an the his her their its my your our every of".split())
_SUBJECTS = frozenset("i you he she it we they".split())
_NO_VERBS = _DETERMINERS.union(
    _SUBJECTS,
    "still also then now not just already ever never again first all both each together altogether more".split(),
    "in on at to for from with by per and or than".split(),
)
_VERBS_IN_LY = frozenset("apply fly multiply reply rely supply tally".split())


def is_main_verb(words: Sequence[str], at: int) -> bool:
    """Whether this word of a question can be the verb that follows "did" and its subject. In doubt it is not."""
    auxiliary = next((place for place in range(at - 1) if words[place].lower() in AUXILIARIES), None)
    if auxiliary is None or not _may_be_verb(words, at):
        return False
    before = [place for place in range(auxiliary + 2, at) if _may_be_verb(words, place)]
    if words[auxiliary + 1].lower() in _SUBJECTS:
        return not before
    # The subject may have several words, so a verb that is known for one must not be passed over.
    rivals = before if words[at] in _PAST else [*before, *range(at + 1, len(words))[:1]]
    return not any(words[place] in _PAST for place in rivals)


def _may_be_verb(words: Sequence[str], at: int) -> bool:
    word, before = words[at], words[at - 1].lower()
    is_adverb = word.endswith("ly") and word not in _VERBS_IN_LY
    is_noun = before in _DETERMINERS or before.endswith("'s") or (word.endswith("s") and not word.endswith("ss"))
    is_noun |= before == "each" and words[at - 2].lower() in AUXILIARIES and word not in _PAST
    return word.isalpha() and word.islower() and word not in _NO_VERBS and not (is_adverb or is_noun)


def _third_person(verb: str) -> str:
    if verb == "have":
        return "has"
    if re.search(r"[^aeiou]y$", verb):
        return verb[:-1] + "ies"
    return verb + ("es" if re.search(r"(s|sh|ch|x|z|o)$", verb) else "s")


def _past(verb: str) -> str:
    if verb in _PAST:
        return _PAST[verb]
    if re.search(r"[^aeiou]y$", verb):
        return verb[:-1] + "ied"
    if re.fullmatch(r"[^aeiou]*[aeiou][^aeiouwxy]", verb):
        return verb + verb[-1] + "ed"
    return verb.removesuffix("e") + "ed"


ENDINGS = {"-s": _third_person, "-ed": _past}
