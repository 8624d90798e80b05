"""Collins and Brooks (1995): a supervised back-off over the four words as they stand."""

from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from hashlib import blake2b

from ppstream.errors import StoreError
from ppstream.methods.decision import DEFAULT, TRIPLE, Decision, Method, Question
from ppstream.methods.records import Attachment, Evidence
from ppstream.methods.sources import Sources
from ppstream.store.training import BACKOFF

MAX_PATTERNS = 2_000_000  # 32 MB, for about 400,000 cases; beyond that the rarest are dropped

Words = tuple[str, str, str, str]  # verb, noun, preposition, PP noun
Pattern = tuple[str | None, ...]  # words, with None for one that is left open
BackoffCounts = dict[str, bytes]  # three arrays: the patterns' sorted hashes, and their two counts


def levels(words: Words) -> dict[str, list[Pattern]]:
    """Only the patterns that keep the preposition."""
    v, n1, p, n2 = words
    return {
        "quadruple": [(v, n1, p, n2)],
        TRIPLE: [(v, n1, p, None), (v, None, p, n2), (None, n1, p, n2)],
        "pair": [(v, None, p, None), (None, n1, p, None), (None, None, p, n2)],
        "preposition": [(None, None, p, None)],
    }


def fit(
    labelled: Iterable[tuple[Words, str]],
    max_patterns: int = MAX_PATTERNS,
    start: BackoffCounts | None = None,
) -> BackoffCounts:
    """Flat arrays, so that a query searches them as they are stored and builds nothing.

    The cases add to the counts of `start`.
    """
    seen, nouns = Counter[int](), Counter[int]()
    if start:
        for key, as_noun, cases in zip(*_arrays(start), strict=True):
            nouns[key], seen[key] = as_noun, cases
    for words, attachment in labelled:
        keys = [_hash(pattern) for patterns in levels(words).values() for pattern in patterns]
        seen.update(keys)
        if attachment == "noun":
            nouns.update(keys)
    kept = sorted(key for key, _ in seen.most_common(max_patterns))
    return {
        "patterns": array("Q", kept).tobytes(),
        "noun": array("I", [nouns[key] for key in kept]).tobytes(),
        "cases": array("I", [seen[key] for key in kept]).tobytes(),
    }


def load(name: str, sources: Sources) -> "Backoff":
    model = sources.snapshot and sources.snapshot.training.get(BACKOFF)
    if not model:
        raise StoreError("The method backoff learns from labels. Run `ppstream train` first.")
    return Backoff(model)


class Backoff(Method):
    def __init__(self, model: BackoffCounts) -> None:
        self._patterns, self._nouns, self._cases = _arrays(model)

    def decide(self, question: Question) -> Decision:
        shown: list[Evidence] = []
        for level, patterns in levels(question.words).items():
            rows = [self._look_up(pattern) for pattern in patterns]
            shown += rows
            # p(noun) = the sum of f(noun, pattern) / the sum of f(pattern)
            nouns, cases = sum(row["noun"] for row in rows), sum(row["cases"] for row in rows)
            if not cases or 2 * nouns == cases and level in ("quadruple", TRIPLE):
                continue
            attachment: Attachment = "noun" if 2 * nouns >= cases else "verb"
            sign = "≥" if attachment == "noun" else "<"
            reason = f"p(noun) = {nouns}/{cases} = {nouns / cases:.3f} {sign} 0.5"
            return Decision(attachment, level, reason, question, shown)
        reason = "no evidence: no training case has this preposition; the noun is only the default"
        return Decision("noun", DEFAULT, reason, question, shown)

    def cases_of(self, pattern: Pattern) -> tuple[int, int]:
        """Those that attach to the noun, and all."""
        key = _hash(pattern)
        at = bisect_left(self._patterns, key)
        known = at < len(self._patterns) and self._patterns[at] == key
        return (self._nouns[at], self._cases[at]) if known else (0, 0)

    def _look_up(self, pattern: Pattern) -> Evidence:
        nouns, cases = self.cases_of(pattern)
        words = " ".join("_" if word is None else word for word in pattern)
        return {"pattern": words.rstrip(), "noun": nouns, "cases": cases}


def _arrays(model: BackoffCounts) -> tuple[memoryview, memoryview, memoryview]:
    patterns, nouns, cases = (memoryview(model[name]) for name in ("patterns", "noun", "cases"))
    return patterns.cast("Q"), nouns.cast("I"), cases.cast("I")


def _hash(pattern: Pattern) -> int:
    text = "\t".join("\0" if word is None else word for word in pattern)
    return int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=8).digest())
