"""Folds old and Swiss spelling and gender forms into today's German spelling."""

import re
from typing import Final

# Old spelling wrote ß after short vowels too. It stays after a diphthong and in these stems.
# Floß, Schoß and Muße are read as today's words, not as the old floß, schoß and muß.
_OLD_SHARP_S: Final = re.compile(
    r"""(?<!ei|ie|au|äu|eu)                                   # heißen, außen
        (?<!ma|mä|fu|fü|bu|bü|sü|so|ru|mu|sa|sä)              # Maß, Fuß, Gruß, saß
        (?<!gro|grö|grü|spa|spä|sto|stö|blo|blö|klo|klö|fra)  # groß, Spaß, Kloß
        (?<!stra|strä|gefä|gesä) (?<!frä) (?<!verga) (?<!^a)  # Straße, vergaß, aß
        (?-i: (?<!Flo) (?<!Flö) (?<!Scho) )
        ß (?! (?<=müß) ig )                                   # Kongreß, daß, but müßig
      | (?<=ru) ß (?=land|isch)                               # Rußland
      | (?<=mu) ß (?!e\b|estund)                              # muß""",
    re.VERBOSE | re.IGNORECASE,
)
# Swiss spelling has no ß. These stems have one, except where "ss" is the joint of a compound.
_SWISS_STEM: Final = re.compile(
    r"""(?: gr[oö] (?=ss(?!ist|o\b))                          # gross, but Grossist
      | f[uü] (?=ss(?!el))                                    # Fuss, but Fussel
      | gr[uü] | st[oö] | bl[oö] | sü | bü | gefä | preu      # Gruss, Stoss, bloss
      | sp[aä] (?=sse?s?\b|ssig) | str[aä] (?=sse)            # Spass, Strasse
      | bu (?=ssg) | gem[aä] (?=ss(?!ert)) | mä (?=ssig)      # Bussgeld, gemäss
      | ma (?=ss(?:nahm|st[aä]b|g[ae]b|regel|voll|los|\b))    # Massnahme, but Masse
      | (?<=cher|iger|nder|sser|nter) ma (?=ssen\b) | ausma   # gleichermassen
      | (?:schl|sch|fl|g|gen|spr|sp|st|l|h|verdr) ie          # schliessen
        (?=ss(?:e|t\b|te|l|ung|b|\b))
      | (?:w|h|\br|[brnmf]r|b|fl|schw|dr|schm) ei             # weiss, heissen
        (?=ss(?:e[nmrs]?\b|end|t\b|ig|\b|russ))
      | (?:\b|dr) au (?=sse(?:r|n(?!d[eu])))                  # ausser, draussen, but Aussendung
      | äu (?=sser)                                           # äussern
    ) ss""",
    re.VERBOSE | re.IGNORECASE,
)
_MAY_BE_SWISS: Final = re.compile("ss(?<=[aäoöuü]ss)|ss(?<=iess|eiss)").search  # a quick first look
_REFORMED: Final = {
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
_UNREFORMED: Final = re.compile("|".join(_REFORMED)).search
_SHORT_WORDS: Final = {"Tip": "Tipp", "Tips": "Tipps", "Stop": "Stopp", "Stops": "Stopps"}

GENDER_FORM: Final = re.compile(
    r"""( \w [\w-]* [a-zäöüß] )        # Mitarbeiter
        (?: [*:_·(]i | /-?i | I ) n     # *in, :in, _in, (in, /-in, In
        (nen)? \)?""",
    re.VERBOSE,
).fullmatch

_PRO_FORM = r"(?: d(?:er|ie|em|en|es) | (?:[mdsk]?ein|ihr|jed) (?:e[mnrs]?)? | er | sie | ih[mn] )"
# A determiner, pronoun or adjective for several genders
GENDER_PAIR: Final = re.compile(
    rf"""(?P<first> (?i: {_PRO_FORM} ) ) [*:_/] {_PRO_FORM}           # dem:der
       | (?P<stem> [^\W\d_]{{2,}} e[mnrs]? | (?i: [mdsk]?ein | ihr ) )   # jede*n; ein/e; neue(r)
         (?: (?: [*:_] | /-? ) (?P<ending> e[mnr]? | [mnr] ) | \( (?P<bracketed> e?[mnr]|e ) \) )
    """,
    re.VERBOSE,
)


_INNER_GENDER_MARK: Final = re.compile(
    r"(?: [*:_·] | /-? ) (?= innen\w )   # Leser*innenbrief", re.VERBOSE
)


def one_gender(word: str) -> str:
    """dem:der gives dem, jede*n gives jeden, and einem*r gives einem."""
    pair = GENDER_PAIR.fullmatch(word)
    if pair is None:
        return _INNER_GENDER_MARK.sub("", word)
    stem: str = pair["first"] or pair["stem"]
    ending: str = pair["ending"] or pair["bracketed"] or ""
    is_declined = stem.endswith(("em", "en", "er", "es"))
    return stem if is_declined or stem[-1] == ending[:1] else stem + ending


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
