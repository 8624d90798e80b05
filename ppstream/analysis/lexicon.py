"""Word types: each distinct form is tokenised, tagged and lemmatised once, in bounded caches."""

from abc import ABC, abstractmethod
from functools import lru_cache
from itertools import chain

from ppstream.analysis.structure import Word
from ppstream.analysis.tagging.tagger import Tagger
from ppstream.analysis.tokens import Tokenizer

CACHED_TYPES = 300_000  # about 300 MB a process when full
# Longer tokens are opaque. Three words of this size still fit into one LMDB key.
MAX_WORD_LETTERS, MAX_WORD_BYTES = 80, 150


class Form(dict[int, Word]):
    """A token's spelling, mapping each tag to its reading. Readings are made when first needed."""

    __slots__ = ("choices", "first_choices", "lexicon", "spelling", "text")
    text: str
    spelling: str  # what the tagger sees; empty for an opaque token
    choices: bytes
    first_choices: bytes | None
    lexicon: "Lexicon"

    def __missing__(self, tag: int) -> Word:
        if self.spelling:
            word = self.lexicon.read(self.text, self.spelling, tag)
        else:
            word = Word(self.text, self.text, self.lexicon.tagger.names[tag], "x", self.text)
        self[tag] = word
        return word


class Lexicon(ABC):
    """A language supplies the spelling that the tagger should see, and the reading of a word."""

    never_capitalised: tuple[str, ...] = ()  # tags that only a sentence start capitalises

    def __init__(self, tokenizer: Tokenizer, tagger: Tagger, opaque_tag: str) -> None:
        self.tokenizer = tokenizer
        self.tagger = tagger
        self._opaque = tagger.only(tagger.ids[opaque_tag])
        self.form = lru_cache(CACHED_TYPES)(self._make_form)
        self._forms_of = lru_cache(CACHED_TYPES)(self._split_chunk)
        self._colon = tagger.choices(":")
        self._never_capitalised = frozenset(tagger.ids[tag] for tag in self.never_capitalised)

    @abstractmethod
    def spell(self, text: str) -> str: ...

    @abstractmethod
    def read(self, text: str, spelling: str, tag: int) -> Word: ...

    def forms(self, sentence: str) -> list[Form]:
        forms = list(chain.from_iterable(map(self._forms_of, sentence.split(" "))))
        if forms and forms[-1].text[-1] == "." and forms[-1].text[:-1].isdigit():
            forms[-1:] = self.form(forms[-1].text[:-1]), self.form(".")  # "auf Platz 3."
        return forms

    def tag(self, forms: list[Form]) -> list[Word]:
        if not forms:
            return []
        choices = [form.choices for form in forms]
        if choices[0] is not self._opaque:
            choices[0] = self._opening_choices(forms[0])
        for position in _find_all(choices, self._colon):
            if position + 1 < len(forms) and forms[position + 1].spelling:
                choices[position + 1] = self._opening_choices(forms[position + 1])
        return list(map(Form.__getitem__, forms, self.tagger.decode(choices)))

    def reading(self, text: str, tag: str) -> Word:
        return self.form(text)[self.tagger.ids[tag]]

    def _opening_choices(self, form: Form) -> bytes:
        if form.first_choices is None:
            form.first_choices = self.tagger.choices(form.spelling, first=True)
        return form.first_choices

    def _split_chunk(self, chunk: str) -> tuple[Form, ...]:
        return tuple(map(self.form, self.tokenizer.split(chunk)))

    def _make_form(self, text: str) -> Form:
        form = Form()
        form.text, form.lexicon, form.first_choices = text, self, None
        # "<person>" in a text must not be counted as the class of that name.
        if text[0] == "<" or not fits_key(text):
            form.spelling, form.choices = "", self._opaque
        else:
            form.spelling = self.spell(text)
            barred = self._never_capitalised if text[0].isupper() else frozenset()
            form.choices = self.tagger.choices(form.spelling, barred=barred)
        return form


def _find_all(choices: list[bytes], wanted: bytes) -> list[int]:
    return [at for at, found in enumerate(choices) if found == wanted] if wanted in choices else []


def fits_key(text: str) -> bool:
    return len(text) <= MAX_WORD_BYTES // 4 or (
        len(text.lower()) <= MAX_WORD_LETTERS and len(text.encode()) <= MAX_WORD_BYTES
    )
