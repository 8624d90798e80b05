"""Folds old and Swiss spelling and gender forms into today's German spelling."""

import re

# Old spelling wrote ß after short vowels too. It stays after a diphthong and in these stems.
# Floß, Schoß and Muße are read as today's words, not as the old floß, schoß and muß.
_OLD_SHARP_S = re.compile(
    r"(?i)(?<!ei|ie|au|äu|eu)(?<!ma|mä|fu|fü|bu|bü|sü|so|ru|mu)(?<!gro|grö|grü|spa|spä|sto|stö|blo)"
    r"(?<!blö|klo|klö|fra)(?<!stra|strä|gefä|gesä)(?<!verga)(?-i:(?<!Flo)(?<!Flö)(?<!Scho))(?<!sa|sä)(?<!^a)ß"
    r"|(?<=ru)ß(?=land|isch)|(?<=mu)ß(?!e\b)"
)
# Swiss spelling has no ß. These stems have one, except where "ss" is the joint of a compound.
_SWISS_STEM = re.compile(
    r"(?i)(?:gr[oö](?=ss(?!ist|o\b))|f[uü](?=ss(?!el))|gr[uü]|sp[aä](?=sse?s?\b|ssig)|str[aä](?=sse)"
    r"|st[oö]|bl[oö]|sü|bü|bu(?=ssg)|gefä|gem[aä](?=ss(?!ert))|mä(?=ssig)"
    r"|ma(?=ss(?:nahm|st[aä]b|g[ae]b|regel|voll|los|\b))|(?<=er)ma(?=ssen\b)|ausma"
    r"|(?:schl|sch|fl|g|gen|spr|sp|st|l|h|verdr)ie(?=ss(?:e|t\b|te|l|ung|b|\b))"
    r"|(?:w|h|\br|[brnmf]r|b|fl|schw|dr|schm)ei(?=ss(?:e[nmrs]?\b|end|t\b|ig|\b|russ))"
    r"|(?:\b|dr)au(?=sse[nr])|äu(?=sser)|preu)ss"
)
_MAY_BE_SWISS = re.compile("ss(?<=[aäoöuü]ss)|ss(?<=iess|eiss)").search
_REFORMED = {
    "photo": "foto",
    "graphi": "grafi",
    "phantas": "fantas",
    "potentia": "potenzia",
    "potentie": "potenzie",
    "schiffahrt": "schifffahrt",
    "selbständ": "selbstständ",
    "numerier": "nummerier",
    "plazier": "platzier",
    "telephon": "telefon",
    "stengel": "stängel",
}
_UNREFORMED = re.compile("|".join(_REFORMED)).search
_SHORT_WORDS = {"Tip": "Tipp", "Tips": "Tipps", "Stop": "Stopp", "Stops": "Stopps"}

# Mitarbeiter:innen, *innen, _innen, /-innen, (innen), MitarbeiterInnen
GENDER_FORM = re.compile(r"(\w[\w-]*[a-zäöüß])(?:[*:_(]i|/-?i|I)n(nen)?\)?").fullmatch


def fold(word: str) -> str:
    if "ß" in word:
        word = _OLD_SHARP_S.sub("ss", word)
    if "ss" in word and _MAY_BE_SWISS(word):
        word = _SWISS_STEM.sub(lambda stem: stem[0][:-2] + "ß", word)
    lower = word.lower()
    if (old := _UNREFORMED(lower)) and len(lower) == len(word) and not word.isupper():
        new = _REFORMED[old[0]]
        new = new.capitalize() if word[old.start()].isupper() else new
        word = word[: old.start()] + new + fold(word[old.end() :])
    return _SHORT_WORDS.get(word, word)


def without_umlaut(stem: str) -> str:
    """Häus: Haus. Only the last umlaut goes, as in a compound only the head is inflected."""
    return re.sub("[äöüÄÖÜ](?!.*[äöü])", lambda m: "aouAOU"["äöüÄÖÜ".index(m[0])], stem)
