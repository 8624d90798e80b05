"""From a German sentence's tagged words to its PP sites: the rules, in their order."""

from typing import final

from ppstream.analysis.cues import Judge
from ppstream.analysis.german.asides import reading_order
from ppstream.analysis.german.chunks import Chunker
from ppstream.analysis.german.clauses import find_clauses
from ppstream.analysis.german.expressions import Expressions
from ppstream.analysis.german.naming import settle_names
from ppstream.analysis.german.phrase_ends import PhraseEnds
from ppstream.analysis.german.sites import find_sites
from ppstream.analysis.german.small_words import ANSWERS, SmallWords
from ppstream.analysis.german.verb_forms import verb_changes
from ppstream.analysis.german.words import GermanLexicon
from ppstream.analysis.structure import Analysis
from ppstream.analysis.words import Keys, Word, codes_of


@final
class Parser:
    def __init__(self, lexicon: GermanLexicon, judge: Judge | None = None) -> None:
        judge = judge or Judge("german", ANSWERS)
        self._lexicon = lexicon
        self._small_words = SmallWords(lexicon, judge)
        self._ends = PhraseEnds(lexicon.names, judge)
        self._expressions = Expressions(lexicon)
        self._chunker = Chunker(lexicon.names)

    def parse(self, tokens: list[Word], trust_tags: bool) -> Analysis:
        positions = reading_order(tokens)
        words = [tokens[at] for at in positions]
        if words and not trust_tags:
            self._correct(words)
        unfinished = self._expressions.mark(words)
        codes = self._expressions.codes(words)
        phrases = self._chunker.chunk(words, codes, self._ends.find(words, codes, unfinished))
        clauses = find_clauses(words, phrases, self._lexicon.dictionary)
        analysis = Analysis(words, positions, codes, phrases, clauses)
        find_sites(analysis)
        return analysis

    def keys_of(self, words: list[Word]) -> Keys:
        """Of a noun phrase that stands alone"""
        self._expressions.mark(words)
        codes = "xx" + self._expressions.codes(words)
        phrases = self._chunker.chunk([words[0], words[0], *words], codes, [])
        return phrases[-1].apposition.keys or phrases[-1].keys if phrases else ()

    def _correct(self, words: list[Word]) -> None:
        """Replaces mistagged words in place."""
        lexicon = self._lexicon
        settle_names(words, lexicon)
        for at, tag in verb_changes(words, codes_of(words), lexicon):
            words[at] = lexicon.retagged(words[at], tag)
        self._small_words.retag(words)
