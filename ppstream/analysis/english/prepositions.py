"""English prepositions by kind."""

from ppstream.analysis.structure import PhraseForm
from ppstream.analysis.wordlists import read_table

_KINDS = read_table("english", "prepositions.txt")
_FORMS: list[PhraseForm] = ["primary", "secondary", "comparative", "double"]
FORMS = {word: form for form in _FORMS for word in _KINDS[form]}
ALWAYS = frozenset(_KINDS["always"])
CONJUNCTIONS = frozenset(_KINDS["conjunction"])
# The second word of each preposition of two, by its first.
SECOND_WORDS = dict(words.split() for words in _KINDS["double"])


def base(words: str) -> str:
    """What a preposition counts under. Treebanks name "such as" by its second word."""
    return "as" if words == "such as" else words
