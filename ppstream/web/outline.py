"""What the page needs of a text besides its PPs: where sentences end, and which words to link."""

from ppstream.analysis.locating import analyse_text
from ppstream.analysis.structure import is_class
from ppstream.web.schemas import Kind, Span, Word


def outline(text: str, language: str) -> tuple[list[Span], list[Word]]:
    sentences, words = [], []
    for analysis, starts, ends in analyse_text(text, language):
        if not analysis.words:
            continue
        sentences.append(Span(start=starts[0], end=ends[-1]))
        nouns = [(at, word.keys) for at, word in enumerate(analysis.words)]
        nouns += [(phrase.head, phrase.keys) for phrase in analysis.phrases]  # has the names
        lemmas: dict[int, tuple[str, Kind]] = {
            at: (keys[0], "noun") for at, keys in nouns if keys and not is_class(keys[0])
        }
        # The clause knows the whole verb: "ruft ... an" is anrufen.
        lemmas |= {each.verb: (each.lemma, "verb") for each in analysis.clauses if each.lemma}
        words += [
            Word(start=starts[at], end=ends[at], lemma=lemma, kind=kind)
            for at, (lemma, kind) in sorted(lemmas.items())
        ]
    return sentences, words
