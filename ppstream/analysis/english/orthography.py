"""How English is written."""

import re

from ppstream.analysis.orthography import LETTERS, Orthography, read_function_words, with_capitals

_FUNCTION_WORDS = read_function_words("english")
# Other languages or their names have these too.
_SHARED = "in an was so a no also will her on as do is of to i we by for at he"
# SoMaJo splits English hyphens and contractions by its own lists.
_ONE_TOKEN = rf"(?! (?i: cannot | gonna | wanna | gotta | \w+nt ) $ ) {LETTERS}   # not dont"

ORTHOGRAPHY = Orthography(
    somajo_model="en_PTB",
    function_words=_FUNCTION_WORDS,
    letters_are_one_token=False,
    one_token=re.compile(_ONE_TOKEN, re.VERBOSE),
    word_pair=None,
    after_truncation=frozenset(["and", "or"]),
    telling_words=with_capitals(_FUNCTION_WORDS.difference(_SHARED.split())),
    detector_codes=("en", "pcm"),
)
