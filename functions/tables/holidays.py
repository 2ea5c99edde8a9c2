"""Days that have a name."""

from curious.functions.values.recurrence import EASTER, Yearly

_MONDAY, _THURSDAY = 0, 3
# Each with its other spellings: in lower case, without apostrophes or full stops.
_DAYS = {
    Yearly("New Year's Day", 1, 1): "new years day,new years,new year",
    Yearly("Valentine's Day", 2, 14): "valentines day,st valentines day,valentine day",
    Yearly("St Patrick's Day", 3, 17): "st patricks day,saint patricks day,st paddys day",
    Yearly("April Fools' Day", 4, 1): "april fools day,april fools",
    Yearly("Juneteenth", 6, 19): "juneteenth",
    Yearly("Canada Day", 7, 1): "canada day",
    Yearly("US Independence Day", 7, 4): "us independence day,independence day",
    Yearly("Bastille Day", 7, 14): "bastille day",
    Yearly("Halloween", 10, 31): "halloween",
    Yearly("Bonfire Night", 11, 5): "bonfire night,guy fawkes night",
    Yearly("Veterans Day", 11, 11): "veterans day",
    Yearly("Christmas Eve", 12, 24): "christmas eve,xmas eve",
    Yearly("Christmas", 12, 25): "christmas day,christmas,xmas day,xmas",
    Yearly("Boxing Day", 12, 26): "boxing day",
    Yearly("New Year's Eve", 12, 31): "new years eve,nye,hogmanay",
    Yearly("Shrove Tuesday", EASTER, -47): "shrove tuesday,pancake day,mardi gras",
    Yearly("Ash Wednesday", EASTER, -46): "ash wednesday",
    Yearly("Palm Sunday", EASTER, -7): "palm sunday",
    Yearly("Good Friday", EASTER, -2): "good friday",
    Yearly("Easter", EASTER, 0): "easter sunday,easter day,easter",
    Yearly("Easter Monday", EASTER, 1): "easter monday",
    Yearly("Pentecost", EASTER, 49): "pentecost,whit sunday",
    Yearly("Memorial Day", 5, -1, _MONDAY): "memorial day",
    Yearly("Labor Day", 9, 1, _MONDAY): "labor day",
    Yearly("Canadian Thanksgiving", 10, 2, _MONDAY): "canadian thanksgiving",
    Yearly("Thanksgiving", 11, 4, _THURSDAY): "thanksgiving day,thanksgiving,us thanksgiving",
    Yearly("Black Friday", 11, 4, _THURSDAY, days_after=1): "black friday",
    Yearly("Cyber Monday", 11, 4, _THURSDAY, days_after=4): "cyber monday",
}
HOLIDAYS = {spelling: day for day, spellings in _DAYS.items() for spelling in spellings.split(",")}
