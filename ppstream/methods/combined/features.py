"""What the network is told about a PP and about each choice, besides counts and vectors.

A feature is known by its position in its list, and each of its values has an embedding. The network
finds the combinations, so features are single facts. Four words alone give the start of each list.
"""

from typing import Final

from ppstream.analysis.structure import Analysis, Keys, Phrase, Site, Word
from ppstream.analysis.surroundings import Option, Surroundings
from ppstream.methods.combined.choices import Choice, Choices

Features = list[object]

_SMALL_WORDS: Final = 'DBPQRK&,.-()SpsrwfiTzOZ"'  # codes of the words that are told by their form
_DISTANCES: Final = (0, 1, 2, 3, 4, 5, 6, 7, 7, 8, 8, 8, 9, 9, 9, 9, 10, 10, 10, 10, 10, 10, 11)


def pp_features(choices: Choices) -> Features:
    question, around, analysis = choices.question, choices.around, choices.question.analysis
    found: Features = [
        around is None,
        question.preposition,
        question.words[2].lower() if question.form != "postposition" else "",  # ins, or im
        question.form,
        _ending(question.object),
        question.support_verb_unit,
    ]
    if around is None or analysis is None:
        return found
    return found + _phrase_features(around, analysis.words) + _clause_features(around, analysis)


def choice_features(choice: Choice, choices: Choices) -> Features:
    question, around, analysis = choices.question, choices.around, choices.question.analysis
    kind, keys, option = choice.kind, choice.keys, choice.option
    found: Features = [
        kind,
        (kind, question.preposition),
        _ending(keys),
        len(keys),
        bool(question.object) and keys[-1] == question.object[-1],
    ]
    if around is None or analysis is None or option is None:
        return found
    return found + _path_features(option, around) + _word_features(option, around, analysis.words)


def context_words(choices: Choices) -> list[Keys]:
    """Those whose vectors every choice sees: the PP's noun, the verb, and the noun before it."""
    question = choices.question
    return [question.object, (question.verb,), question.noun]


def _phrase_features(around: Surroundings, words: list[Word]) -> Features:
    phrase, letters, place = around.site.phrase, around.letters, around.place
    noun = words[phrase.head]
    return [
        (phrase.preposition, phrase.case),
        around.determiner,
        noun.tag,
        noun.role,
        noun.cells,
        _modifier(phrase, words),
        _small_word(words, min(phrase.start + 1, phrase.head)),
        min(phrase.end - phrase.start, 6),
        around.follower,
        _small_word(words, phrase.end),
        _small_word(words, phrase.start - 1),
        _small_word(words, phrase.start - 2),
        letters[place + 1 : place + 2],
        letters[place + 1 : place + 4],
        letters[max(place - 1, 0) : place],
        letters[max(place - 3, 0) : place],
    ]


def _clause_features(around: Surroundings, analysis: Analysis) -> Features:
    site, words = around.site, analysis.words
    clause, start = site.clause, site.phrase.start
    earlier, later = around.earlier_pps, around.later_pps
    return [
        site.reason,
        start < clause.front_end,
        (clause.bracket >= 0, clause.bracket < start, clause.subordinate),
        (clause.passive, clause.reflexive),
        words[clause.verb].tag if clause.verb >= 0 else "",
        words[clause.finite].lemma if clause.finite not in (-1, clause.verb) else "",
        words[clause.particle].lower if clause.particle >= 0 else "",
        clause.predicate >= 0,
        (min(around.earlier_nps, 3), min(around.later_nps, 2)),
        (min(len(earlier), 3), min(len(later), 2)),
        earlier[0].phrase.preposition if earlier else "",
        later[0].phrase.preposition if later else "",
        _ending(earlier[0].phrase.keys) if earlier else "",
        _likeness(site, earlier),
        _likeness(site, later),
    ]


def _path_features(option: Option, around: Surroundings) -> Features:
    candidate, site, passed = option.candidate, around.site, option.passed
    letter, is_left = around.letters[option.place], option.rank < 0
    distance = site.phrase.start - candidate.at if is_left else candidate.at - site.phrase.head
    return [
        (letter, option.rank),
        (letter, is_left, candidate.clause is site.clause),
        (is_left, _DISTANCES[min(abs(distance), len(_DISTANCES) - 1)]),
        (is_left, min(len(passed), 8)),
        (letter, is_left, passed[:1]),
        (letter, is_left, passed[:4]),
        (is_left, passed[-2:]),
        (is_left, min(passed.count(","), 2), "&" in passed, "S" in passed),
        (is_left, "V" in passed, "v" in passed, "N" in passed, "p" in passed),
        (candidate.at == site.other, candidate.at == site.clause.verb),
        option.next_preposition if passed else "",
        bool(passed) and option.next_preposition == site.phrase.preposition,
    ]


def _word_features(option: Option, around: Surroundings, words: list[Word]) -> Features:
    candidate, letters, place = option.candidate, around.letters, option.place
    word, phrase, clause = words[candidate.at], candidate.phrase, candidate.clause
    found: Features = [
        word.tag,
        word.role,
        word.text == word.lemma,
        (letters[place], letters[max(place - 1, 0) : place]),
        letters[max(place - 3, 0) : place],
        _small_word(words, (candidate.at if phrase is None else phrase.start) - 1),
        clause is not None and (clause.subordinate, clause.passive, clause.finite >= 0),
    ]
    if phrase is None:
        return found
    return [
        *found,
        option.determiner,
        _small_word(words, min(phrase.start + bool(phrase.preposition), phrase.head)),
        phrase.cells,
        _modifier(phrase, words),
        phrase.end - phrase.head > 1,
        (phrase.preposition, phrase.form == "contracted"),
        phrase.preposition == around.site.phrase.preposition,
        clause is not None and phrase.start < clause.front_end,
    ]


def _ending(keys: Keys) -> str:
    """A class, or the last letters: -ung."""
    return "" if not keys else keys[-1] if keys[-1].startswith("<") else keys[-1][-3:]


def _small_word(words: list[Word], at: int) -> str:
    if not 0 <= at < len(words):
        return ""
    return words[at].lower if words[at].code in _SMALL_WORDS else words[at].tag


def _modifier(phrase: Phrase, words: list[Word]) -> str:
    word = words[max(phrase.head - 1, phrase.start)]
    return "superlative" if word.code == "A" and "ste" in word.lower[-4:] else word.code


def _likeness(site: Site, others: list[Site]) -> tuple[bool, bool]:
    """Whether the clause has this preposition twice, or two PPs with one class of noun."""
    own = site.phrase
    return (
        own.preposition in [other.phrase.preposition for other in others],
        own.keys[-1] in [other.phrase.keys[-1] for other in others],
    )
