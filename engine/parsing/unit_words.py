"""The words that stand around a unit's name and bear on how it is read."""

POWERS_BEFORE = {"square": 2, "sq": 2, "sqr": 2, "squared": 2, "cubic": 3, "cu": 3}
POWERS_AFTER = {"squared": 2, "cubed": 3}
REGIONS = dict.fromkeys(("us", "usa", "american"), "us") | dict.fromkeys(("uk", "imperial", "imp", "british"), "uk")
REGION_STARTS = frozenset({*REGIONS, "u"})  # as in U.S.
LINE_REGIONS = REGIONS | dict.fromkeys(("england", "scotland", "wales", "britain", "ireland"), "uk")
# The same on both sides of the Atlantic, though people still say whose they mean.
CUSTOMARY = frozenset({"mile", "yard", "foot", "inch", "acre", "pound", "stone"})
DOLLARS = frozenset({"$", "dollar", "dollars", "buck", "bucks", "doller", "dollers", "dolar", "dolars"})
TEMPERATURES = ("degree_Fahrenheit", "degree_Celsius")
PER = frozenset("per a an each every /".split())
TOWARDS = frozenset({"to", "in", "into", "as", "->", "→", ">", "="})
# With no number before them these are more often ordinary words, or unknowns.
WEAK = frozenset(
    (
        "in ins second min sec hand hands rod chain point points turn turns grade shot bar league quarter mo ha ac pc "
        "gal gals st mil mils meg gig bit bite bites litter ponds gee ma gr sf lt dram rev grad molar poise gray "
        "henry tesla curie peck gill thou slug kip mach marathon percentage buck rand bp ct cd ah da pa ps va mt au "
        "rs kr us um uh hm dam dag na ka pb pg ev sr"
    ).split()
)
# `in` after a number is inches only if it cannot lead on to something else.
AFTER_INCHES = TOWARDS.union(
    "x by and or plus minus times divided over per squared cubed".split(),
    "long wide tall high thick deep is equals how of".split(),
)
STICKS = frozenset({"stick", "sticks"})
IN_STICKS = frozenset({"butter", "margarine"})
# Rare units that are more often things to count. The singular of "8 bar" and "11 stone" counts nothing.
COUNTABLE = frozenset(
    (
        "bars shots rods chains knots stones hands points turns grains slugs barrels pecks leagues nibbles bites "
        "litters gigs gills grades marathons moles sticks"
    ).split()
)
# Everyday units, which count things only in a product that makes no sense otherwise.
VESSELS = frozenset("cups pints teaspoons tablespoons".split())
MULTIPLES = frozenset("dozen dozens score gross".split())
# Units of another kind that bear such a word out, as a time does knots.
PARTNERS = {
    "knots": ("second", "meter"),
    "stones": ("meter",),
    "moles": ("liter", "gram"),
    "bars": ("meter^2", "liter"),
    "turns": ("second",),
    "gigs": ("second",),
    "marathons": ("second",),
}
