"""The two verb endings that an answer needs: "does she buy" gives "she buys", and "did she buy" "she bought"."""

import re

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
