"""What a sentence adds to the counts (slide 26's learner, with sure and ambiguous kept apart)."""

from collections import Counter, defaultdict
from typing import NamedTuple

from ppstream.analysis.language import load_language
from ppstream.analysis.structure import Analysis, Keys, Sighting
from ppstream.store import tally
from ppstream.store.log import Sentence
from ppstream.store.tally import ALL, EXAMPLES_KEPT, Rows, example_mark

# New sentences by month ("" for undated ones).
Job = dict[str, list[Sentence]]


class Counted(NamedTuple):
    rows: Rows
    failed: list[Sentence]


def count(language: str, job: Job) -> Counted:
    """The worker function. Its result depends on nothing but its arguments."""
    if not job:
        return Counted({}, [])
    analyse = load_language(language).analyse
    counter, failed = _Counter(), []
    for month, sentences in job.items():
        for sentence in sentences:
            try:
                analysis = analyse(sentence.text)
            except MemoryError:
                raise
            except Exception:  # no sentence may end a run
                failed.append(sentence)
            else:
                counter.add(analysis, sentence.fingerprint, month)
    return Counted(counter.finish(), failed)


class _Counter:
    def __init__(self) -> None:
        self.rows: Rows = defaultdict(lambda: [0, 0])
        self.nouns: list[Keys] = []
        self.unrivalled: list[Keys] = []
        self.objects: list[tuple[str, Keys, int]] = []

    def add(self, analysis: Analysis, fingerprint: bytes, month: str) -> None:
        rows = self.rows
        for key in (tally.TEXT.letter + ALL, tally.MONTHS.letter + month)[: 1 + bool(month)]:
            rows[key][0] += 1
            rows[key][1] += analysis.tokens
        self.nouns += analysis.nouns
        self.unrivalled += analysis.unrivalled
        for clause in analysis.clauses:
            if clause.lemma:
                for verb in (clause.lemma, ALL):
                    row = rows[tally.VERBS.letter + verb]
                    row[0] += 1
                    row[1] += clause.slots or 1
        for site in analysis.sites:
            sighting = site.sighting
            if sighting is Sighting.OTHER:
                continue
            ambiguous = sighting is Sighting.AMBIGUOUS
            mark = example_mark(fingerprint, sure=not ambiguous)
            preposition, objects = site.phrase.preposition, site.phrase.keys
            self.objects.append(
                (preposition, objects, 2 if ambiguous else sighting is Sighting.SURE_VERB)
            )
            if site.left and sighting is not Sighting.SURE_VERB:
                for noun in site.left.last_keys:
                    self._sight("pte", f"{noun}\t{preposition}", objects, ambiguous, mark, month)
            if sighting is not Sighting.SURE_NOUN:
                self._sight(
                    "quf", f"{site.clause.lemma}\t{preposition}", objects, ambiguous, mark, month
                )

    def _sight(
        self, tables: str, pair: str, objects: Keys, column: int, mark: int, month: str
    ) -> None:
        rows = self.rows
        rows[tables[0] + pair][column] += 1
        if month:
            rows[f"{tables[2]}{month}\t{pair}"][column] += 1
        for noun in objects:
            row = rows[f"{tables[1]}{pair}\t{noun}"]
            row[column] += 1
            if len(row) == 2:
                row.append(mark)
            else:
                row[2:] = sorted({*row[2:], mark})[:EXAMPLES_KEPT]

    def finish(self) -> Rows:
        rows = self.rows
        for column, nouns in enumerate((self.nouns, self.unrivalled)):
            for keys, number in Counter(nouns).items():
                for noun in (*keys, ALL):
                    rows[tally.NOUNS.letter + noun][column] += number
        for (preposition, keys, column), number in Counter(self.objects).items():
            for key in (f"r{preposition}", *[f"o{preposition}\t{noun}" for noun in keys]):
                rows.setdefault(key, [0, 0, 0])[column] += number
        return dict(rows)
