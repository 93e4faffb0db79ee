"""Where a text gives a house or a postcode. A street with no house number is a subject, and no address."""

import re
from collections.abc import Iterable, Iterator

_HOUSE = r"\d{1,5}[A-Za-z]?(?:[-/]\d{1,4}[A-Za-z]?)?"
_WORD = r"[^\W\d_][\w'’-]{0,30}+"
_CAPITAL = r"[A-ZÀ-Þ][\w'’-]{0,30}+"
_FLAT = r"(?:flat|apartment|apt\.?|unit|suite) #?\d{1,4}[a-z]?"
_WAYS = (
    "road rd street st avenue ave lane ln drive dr close court ct place pl way crescent cres terrace gardens "
    "gdns grove square sq boulevard blvd highway hwy parkway pkwy mews row hill walk rise view green park "
    "parade circle trail pike vale gate wharf quay meadow meadows cottages croft chase broadway "
    "path approach farm yard end mount bank fields heights ridge loop alley plaza promenade embankment"
)
#: Between a number and a kind of way, these make a measure or a sentence: "a 20 mph road", "2 on my street".
_NO_NAME = (
    "a an the this that these those my our your his her their its each every any some no per of on in at to "
    "by for from with and or but if as is are was were be been it i we you they he she who which when so not "
    "will would can could should do does did have has had up down off out over under into across along about "
    "than then only just more most less other same different separate extra one two both all very too mph "
    "kph kmh km mile miles metre metres meter meters foot feet ft yard yards minute minutes min mins hour "
    "hours hr day days week weeks month months year years am pm percent million billion times people cars "
    "vehicles lane lanes way bike cycle bus car parking supreme federal circuit district"
)
_NAME = (
    rf"(?:(?:st|[nsew])\.|(?-i:The)|\d{{1,3}}(?:st|nd|rd|th)|(?!(?:{_NO_NAME.replace(' ', '|')})\s){_WORD})"
)
_ENGLISH = re.compile(
    rf"(?<![\w$£€.:/-])(?<!\d,)(?:{_FLAT},?\s+)?(?:no\.)?(?P<house>{_HOUSE}),?\s+"
    rf"(?P<name>(?:{_NAME}\s+){{1,4}})(?P<way>{_WAYS.replace(' ', '|')})\b(?:\.?,? {_FLAT}\b)?",
    re.IGNORECASE,
)
_ALWAYS_A_WAY = re.compile("road|rd|street|st|avenue|ave|crescent|terrace|gardens|mews|blvd", re.IGNORECASE)
_LEADS_TO_HOUSE = re.compile(
    r"(?:\b(?:at|outside|opposite|(?:live|living|lives|resident|owner) (?:in|on|of)|address(?: is)?"
    r"|no|number)\W{1,3}|(?:^|\n)\s*)$",
    re.IGNORECASE,
)
_YEAR = re.compile(r"(?:19|20)\d\d(?:\W\d+)?|\d+0s")
_NO_MEASURE = r"(?![\w%]|[.,:]\d| ?(?:km|m|[Mm]eter|metros|Uhr|Minuten|Jahre|años|%|€)(?!\w))"
_OTHERS = re.compile(
    # The name and then the number, in German and Dutch, and in Spanish, Italian and Portuguese.
    rf"\b(?:[A-ZÄÖÜ][\w-]{{1,40}}?(?:weg|platz|allee|gasse|damm|ufer|laan|plein|gracht|kade)"
    r"|[\w-]{2,40}?(?i:stra(?:ß|ss)e|straat|str\.)|[A-ZÄÖÜ]\w{2,30}er (?:Stra(?:ß|ss)e|Str\.|Weg|Platz|Allee)"
    r"|(?:[Cc]alle|C/|[Aa]venida|Avda\.|[Pp]aseo|[Pp]laza|Carrer|Via|Viale|[Pp]iazza|Corso|[Rr]ua|Praça)"
    rf"(?: (?:de|del|la|los|las|di|della|da|do|dos|{_CAPITAL})){{1,5}}(?<![a-z] de),?)"
    rf" ?(?:(?:Nr\.|n\.?[º°]|número) ?)?\d{{1,3}}[a-z]?{_NO_MEASURE}"
    # French.
    r"|\b\d{1,4},? (?:rue|impasse|allée)(?: [a-zà-ÿ'’-]{1,20}){1,4}(?=,? \d{5}\b|[.,])"
    r"|\b\d{1,4}(?: ?(?:bis|ter))?,? (?:[Rr]ue|[Aa]venue|[Bb]oulevard|[Cc]hemin|[Ii]mpasse|[Aa]llée|[Qq]uai)"
    rf"(?: (?:de|du|des|la|(?:[dl]['’])?{_CAPITAL})\b){{1,5}}"
    # Any name, after words that announce an address or before a postcode and a town.
    rf"|(?:(?<=[Ll]ive at )|(?<=[Ll]ives at )|(?<=[Ll]ived at )|(?<=[Ll]iving at )|(?<=[Aa]ddress is ))"
    rf"{_HOUSE},?(?: {_CAPITAL}){{1,4}}"
    rf"|\b(?:{_CAPITAL} ){{1,2}}\d{{1,3}}[a-z]?(?=, \d{{5}}(?<!000) [A-ZÄÖÜ])"
    r"|\b(?i:P\.? ?O\.? Box|Postfach) \d+"
    r"|[一-鿿]{2,4}[路街巷道]\d{1,5}[号號]"
)
_POSTCODE = re.compile(
    r"\b(?!(?:[A-Za-z]{1,2}\d\d?) (?:1st|2nd|3rd|[04-9]th)\b)"
    r"(?i:[a-z]{1,2}\d[a-z\d]?\s{0,2}\d[abd-hjlnp-uw-z]{2})\b"  # British
    r"|\b(?i:[a-z]\d[a-z][ -]\d[a-z]\d)\b|\b(?:[A-Z]\d){3}\b"  # Canadian
    r"|\b[AC-FHKNPRTV-Y]\d\d (?=\w{0,3}[A-Z])(?=\w{0,3}\d)[\dAC-FHKNPRTV-Y]{4}\b"  # Irish
    r"|\b\d{5}-\d{4}\b|\b(?!19|20)[1-9]\d{3} (?!AD|BC|[AP]M|EU|UK|US|[GKMT][BW])[A-Z]{2}(?= [A-Z][a-z])"
    r"|(?:\b(?:A[KLRZ]|C[AOT]|D[CE]|FL|GA|HI|I[ADLN]|K[SY]|LA|M[ADEINOST]|N[CDEHJMVY]|O[HKR]|PA|RI|S[CD]|T[NX]"
    r"|UT|V[AT]|W[AIVY])(?=,? \d{5}\b(?<!000))|\b(?:NSW|VIC|QLD|TAS)"
    r"|\b(?i:zip|(?:zip|post|postal) ?code|plz|postleitzahl|code postal|código postal)(?: is| ist| es| est)?"
    r"|(?<=[a-z], )[A-Z][a-z]{3,12}(?: [A-Z][a-z]{3,9})?(?= \d{5}(?<!000)(?:[.,]?\s*$|\. ))"
    r"|\bin(?= \d{5}(?<!00) [A-ZÄÖÜ]))[ :,]{1,3}(?P<code>\d{4,6}(?:-\d{3,4}| ?[A-Z]{2})?)\b"
)
_AFTER_STREET = re.compile(
    rf",?\s+(?:{_CAPITAL},?\s+){{0,3}}(?P<code>\d{{5}}|\d{{4}} ?[A-Z]{{2}}|\d{{4}}(?= [A-Z]))\b"
)


def streets(text: str) -> Iterator[tuple[int, int]]:
    yield from (each.span() for each in _OTHERS.finditer(text))
    yield from (each.span() for each in _ENGLISH.finditer(text) if _is_address(each, text))


def _is_address(found: re.Match[str], text: str) -> bool:
    """Capitals tell "3 Mill Lane" from "3 empty park". Where they cannot, the words around it must."""
    words = [*found["name"].split(), found["way"]]
    is_introduced = _LEADS_TO_HOUSE.search(text[max(0, found.start() - 30) : found.start()]) is not None
    if _POSTCODE.search(text[found.end() : found.end() + 30]):
        return True
    if _YEAR.fullmatch(found["house"]) and not (is_introduced and found.start()):
        return False
    is_named = all(not word[0].islower() for word in words[:-1]) and not found[0].isupper()
    return is_named or (is_introduced and (len(words) == 2 or bool(_ALWAYS_A_WAY.fullmatch(found["way"]))))


def postcodes(text: str, streets: Iterable[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """A code of digits alone is one only after a street, a state or its own name."""
    for found in _POSTCODE.finditer(text):
        if not re.search(r"(?:https?://|www\.)\S*$", text[max(0, found.start() - 200) : found.start()]):
            yield found.span("code" if found["code"] else 0)
    for _, end in streets:
        if after := _AFTER_STREET.match(text, end):
            yield after.span("code")
