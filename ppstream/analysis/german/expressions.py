"""Several words that act as one, whatever their tags: no PP starts inside them."""

import re
from typing import Final, final

from ppstream.analysis import classes as c
from ppstream.analysis.german import prepositions
from ppstream.analysis.german.agreement import DETERMINERS, GENITIVE, NOMINATIVE
from ppstream.analysis.german.words import GermanLexicon
from ppstream.analysis.wordlists import read_lines
from ppstream.analysis.words import PERSON, Word, codes_of, symbol

_PREPOSITIONS: Final = c.PREPOSITION | c.CONTRACTED
_ADVERBIAL: Final = c.ADVERB | c.PREDICATE
_NAME_PARTICLES: Final = frozenset(["von", "van", "vom", "zu", "de"])
_ADDRESSES: Final = frozenset(["Herr", "Herrn", "Frau", "Graf", "Gräfin", "Freiherr", "Baron"])
# The pattern looks behind only after its first letter, which the engine can then skip to.
_NAME_BEFORE_NOUN: Final = re.compile(
    r"""E (?<![NntDE]E) E* (?= [BJ]*+ [AC]*+ [Nt] )   # Merkels neuer Plan; St. Pauli-Viertel""",
    re.VERBOSE,
)
# These grade what follows, where other adverbs are the preposition's object: ab heute.
_GRADING: Final = frozenset(
    "so fast rund etwa gut ganz nur knapp möglichst praktisch genau nahezu jeweils mindestens "
    "höchstens insgesamt lediglich ungefähr viel etwas immer noch weit deutlich gerade eben allzu "
    "gar bereits erst beinahe annähernd wenigstens maximal halb solch nicht zumindest hin "
    "auch beispielsweise ca. circa über unter zu z. b. u. a.".split()
)
_GRADED: Final = c.DETERMINER | c.NAME | c.NOUN | c.TIME_NOUN | _PREPOSITIONS
_DIRECTIONS: Final = ("nördlich", "südlich", "östlich", "westlich")
_COMPARED: Final = frozenset(["mehr", "weniger"])
_NOUN_PHRASE: Final = re.compile("D[BJ]*A*[NtE]").match
_SIEVE: Final = (1 << 14) - 1


@final
class Expressions:
    def __init__(self, lexicon: GermanLexicon) -> None:
        self._lexicon, self._names = lexicon, lexicon.names
        self._by_first_word: dict[str, list[tuple[list[str], str]]] = {}
        adverbs = [(text, "ADV") for text in read_lines("german", "fixed_adverbs.txt")]
        names = [(text, "NE") for text in self._names.phrases]
        for text, tag in sorted(names + adverbs, key=lambda pair: -len(pair[0])):
            first, *rest = text.split(" ")
            self._by_first_word.setdefault(lexicon.spell(first).lower(), []).append((rest, tag))
        self._may_open = bytearray(_SIEVE + 1)  # by a word's number; it spares most a look-up
        small = [*_COMPARED, *_NAME_PARTICLES, *prepositions.ALSO_ADVERBS, "bis"]
        for first in [*self._by_first_word, *small]:
            self._may_open[symbol(first) & _SIEVE] = True

    def mark(self, words: list[Word]) -> list[int]:
        """Gives each word of an expression its tag, and returns those after which one goes on."""
        at, unfinished = 0, list[int]()
        while at < len(words) - 1:
            if not self._may_open[words[at].lower_symbol & _SIEVE]:
                at += 1
                continue
            size, tag = self._expression_at(words, at)
            for each in range(at, at + size):
                words[each] = self._lexicon.retagged(words[each], tag)
                if each > at:
                    unfinished.append(each - 1)
            at += size or 1
        return unfinished

    def codes(self, words: list[Word]) -> str:
        """The words' codes, but for those that their neighbours give another part."""
        codes = codes_of(words)
        codes = codes.replace("C.C", "C&C")  # the colon of a score, 2:1, ends no clause
        for at in range(len(words)):
            if words[at].is_a(c.PREPOSITION | c.COMPARATIVE):
                codes = _around_preposition(words, codes, at)
        at = codes.find("AD") + 1
        if at and words[at].lower.startswith("beide"):  # die ersten beiden
            codes = _recoded(codes, at, "C")
        has_name = c.has_pair(codes, c.NAME, c.ADVERB | c.ADJECTIVE | c.NUMBER | c.COMMON_NOUN)
        for match in list(_NAME_BEFORE_NOUN.finditer(codes)) if has_name else []:
            start, end = match.span()
            last, is_genitive = words[end - 1], self._names.is_genitive
            if last.text in ("St.", "Sankt") or is_genitive(last.text) or is_genitive(last.lemma):
                codes = _recoded(codes, start, "g" * (end - start))
        return codes

    def _expression_at(self, words: list[Word], at: int) -> tuple[int, str]:
        lower = words[at].lower
        if lower in self._by_first_word:
            for rest, tag in self._by_first_word[lower]:
                following = [word.text for word in words[at + 1 : at + 1 + len(rest)]]
                if following[:-1] == rest[:-1] and following[-1] in (rest[-1], rest[-1] + "s"):
                    size = len(rest) + 1
                    # Not the "in etwa" of "in etwa 3 Tagen"
                    grades = rest[-1] in _GRADING and _is_amount(words, at + size)
                    return 0 if grades else size, tag
        if lower == "bis" and words[at + 1].lower == "zu" and _is_amount(words, at + 2):
            return 2, "ADV"
        if lower in _COMPARED and words[at + 1].lower == "als" and _is_amount(words, at + 2):
            return 2, "ADV"
        if lower in prepositions.ALSO_ADVERBS:
            return int(_governs(words, at)), "APPR"
        if lower in _NAME_PARTICLES and at:
            return self._rest_of_name(words, at), "NE"
        return 0, ""

    def _rest_of_name(self, words: list[Word], at: int) -> int:
        """How many words "von Bismarck" has after "Otto", or 0 if this is no name's particle."""
        before, earlier = words[at - 1], words[at - 2] if at > 1 else words[at]
        if before.text in _ADDRESSES:
            if earlier.is_a(c.DETERMINER | c.CONTRACTED | c.ATTRIBUTE):  # die Frau von Obama
                return 0
        elif not (before.is_a(c.NAME) and self._names.may_be_given_name(before.text)) or (
            words[at].lower in ("zu", "vom") and self._names.is_frequent_place(words[at + 1].text)
        ):
            return 0
        last = at + 1 + (words[at + 1].lower in ("der", "den", "dem") and at + 2 < len(words))
        surname = words[last]
        if self._names.is_given_name(surname.text) or surname.text.isupper():
            return 0
        if last > at + 1 and self._names.listed_class(surname.text) not in ("", PERSON):
            return 0  # Anna von der Caritas
        is_name = surname.is_a(c.NAME) or (
            surname.is_a(c.NOUN)
            and (not surname.is_known or last == at + 1 and surname.lemma == surname.text)
        )
        return last + 1 - at if is_name else 0


def _around_preposition(words: list[Word], codes: str, at: int) -> str:
    word, before, after = words[at], c.at(codes, at - 1), c.at(codes, at + 1)
    if before & (c.DETERMINER | c.CONTRACTED | _ADVERBIAL) and after & c.ATTRIBUTE:
        is_direction = word.is_a(c.PREPOSITION) and word.lower.endswith(_DIRECTIONS)
        return _recoded(codes, at, "J") if is_direction else codes  # die nördlich gelegene Stadt
    end = at + 1
    while c.at(codes, end) & _ADVERBIAL:
        end += 1
    while c.at(codes, end) & _GRADED and (at := at + 1) < end and words[at].lower in _GRADING:
        codes = _recoded(codes, at, "b")
    return codes


def _governs(words: list[Word], at: int) -> bool:
    """links der Straße, but links der Bahnhof"""
    phrase = _NOUN_PHRASE(codes_of(words[at + 1 : at + 6]))
    if phrase is None or words[at].is_a(c.NOMINAL) and at > 0:
        return False
    allowed = DETERMINERS.get(words[at + 1].lower, 0) & words[at + phrase.end()].cells
    case = prepositions.GOVERNED[words[at].lower]
    is_subject = allowed & NOMINATIVE and not words[at + phrase.end()].is_a(c.NAME)
    return bool(allowed & (case & GENITIVE or case)) and not is_subject


def _recoded(codes: str, at: int, new: str) -> str:
    return codes[:at] + new + codes[at + len(new) :]


def _is_amount(words: list[Word], at: int) -> bool:
    """bis zu 300 Dosen, bis zu einer Million; but bis zu einer Höhe"""
    codes = codes_of(words[at : at + 3])
    return codes.startswith(("C", "n", "Dn", "DAn", "YN")) or (
        codes[1:2] in ("N", "t")
        and words[at + 1].role == "measure"
        and words[at].lower.startswith("ein")
    )
