"""Derives the name list from the open corpora, by the contexts in which each name stands.

    python -m scripts.shipped.names

Titles and verbs of saying vote for persons, "in" and "nach" for locations, words like "Konzern" for
organisations. First words of persons' names become given names. A word that is a noun too needs a
vote in every second occurrence, and more than a preposition's unless the dictionary has the place.
"""

import re
from collections import Counter, defaultdict

from ppstream.analysis import classes as c
from ppstream.analysis.german.dictionary import PLACES
from ppstream.analysis.german.names import SAYING
from ppstream.analysis.language import load_language
from ppstream.analysis.words import Word
from scripts.corpora import OPEN, ROOT, sentences

TARGET = ROOT / "ppstream/analysis/german/data/names.txt"
HEADER = """\
# Names by class, and given names. Made by scripts/shipped/names.py from German Wikipedia and
# Klexikon (their authors, CC BY-SA), Bundestag speeches, and DFKI SmartData (CC BY 4.0).
"""
MIN_OCCURRENCES = 3
BY_ROLE = {"title": "person", "place": "location", "organisation": "organisation"}
WATERS_AND_LANDS = {"in", "im", "an", "am", "ins", "aus", "nach"}


def votes(words: list[Word], start: int, end: int) -> dict[str, float]:
    before, earlier = words[start - 1], words[max(start - 2, 0)]
    if before.role in BY_ROLE:
        genitive = words[end - 1].text.endswith("s")
        return {} if genitive else {BY_ROLE[before.role]: 2}
    if before.lower in ("in", "nach", "aus", "nahe"):
        return {"location": 2 if before.lower == "in" else 1}
    if before.is_a(c.DETERMINER | c.CONTRACTED):
        placed = before.lower in WATERS_AND_LANDS or earlier.lower in WATERS_AND_LANDS
        acronym = words[end - 1].text.isupper()
        if placed and not acronym:
            return {"location": 2}
        return {"organisation": 1} if acronym else {}
    if before.lemma in SAYING and not words[end - 1].text.isupper():
        return {"person": 1}
    return {}


def main() -> None:
    lexicon = load_language("de").lexicon
    seen: Counter[str] = Counter()
    as_noun: Counter[str] = Counter()
    ballots: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in sentences(OPEN):
        words = [
            word for word in lexicon.tag(lexicon.tokens(sentence).forms) if not word.is_a(c.QUOTE)
        ]
        as_noun.update(word.text for word in words if word.tag == "NN")
        # By the tags, as the codes depend on the list that is being replaced
        tags = "".join("E" if word.tag == "NE" and word.is_a(c.NAME) else "." for word in words)
        for match in re.finditer("(?<=.)E+", tags):
            name = " ".join(word.lemma for word in words[match.start() : match.end()])
            if len(match[0]) <= 3 and re.fullmatch(r"[^\W\d_][\w .&-]+", name):
                seen[name] += 1
                ballots[name].update(votes(words, *match.span()))

    winners = {name: votes.most_common(1)[0][0] for name, votes in ballots.items() if votes}
    leads: dict[str, Counter[str]] = defaultdict(Counter)
    for name, kind in winners.items():
        if " " in name:
            leads[name.split()[0]][kind] += 1
    given = {
        first
        for first, kinds in leads.items()
        if kinds["person"] >= 2
        and kinds["person"] >= 0.6 * kinds.total()
        and first.istitle()
        and not (first.endswith("s") and seen[first[:-1]] > seen[first])  # Armeniens
        and as_noun[first] <= 5 * kinds.total()
        and (winners.get(first, "person") == "person" or seen[first] < kinds.total())
    }
    for name in list(seen):  # a full name vouches for its surname
        parts = name.split()
        if len(parts) > 1 and parts[0] in given:
            ballots[parts[-1]]["person"] += 1 + 0.3 * seen[name]
            seen[parts[-1]] += seen[name]

    lists: dict[str, list[str]] = {"given": sorted(given)}
    for name in sorted(seen):
        if seen[name] < MIN_OCCURRENCES or ballots[name].total() < 2:
            continue
        kind = ballots[name].most_common(1)[0][0]
        by_rule = " " in name and name.split()[0] in given and kind == "person"
        genitive = name.endswith("s") and seen[name[:-1]] > seen[name]
        if " " not in name and not name.isupper() and lexicon.nouns.read(name)[0].is_known:
            is_place = lexicon.dictionary.get(PLACES, name.lower())
            share = ballots[name][kind] / (seen[name] + as_noun[name])
            if not is_place if kind == "location" else share < 0.5:
                continue
        if not by_rule and not genitive:
            lists.setdefault(kind, []).append(name)
    lines = [
        f"{kind}: {', '.join(names[at : at + 8])}\n"
        for kind, names in sorted(lists.items())
        for at in range(0, len(names), 8)
    ]
    TARGET.write_text(HEADER + "".join(lines), "utf-8")
    print({kind: len(names) for kind, names in lists.items()})


if __name__ == "__main__":
    main()
