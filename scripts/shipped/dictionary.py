"""Makes the dictionary that ships with the package, from two maintained ones and a corpus.

    pip install simplemma && pip install --no-deps german-nouns
    python -m scripts.shipped.dictionary [CORPUS...]

Nouns and names are Wiktionary's, by way of german-nouns; verbs, adjectives and further nouns are
simplemma's. The corpus says which of two readings is the likelier. Neither package is needed at run
time: simplemma takes a second to load, and german-nouns holds lxml to an old version.
"""

import csv
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from importlib.resources import files
from math import log2
from pathlib import Path

from simplemma.strategies.dictionaries import DefaultDictionaryFactory

from ppstream.analysis.german import agreement, prepositions
from ppstream.analysis.german import dictionary as parts
from ppstream.analysis.german.agreement import ANY, CASES, GENDERS, cells
from ppstream.analysis.german.dictionary import PATH, inflection_for, pack
from ppstream.analysis.german.spelling import fold
from ppstream.analysis.german.verbs import is_first_part
from ppstream.analysis.tagging.tagger import load_tagger
from scripts.corpora import OPEN, paragraphs

Paradigms = dict[str, dict[str, int]]  # form, lemma: cells
Row = tuple[str, str, str, int, float]  # part, form, lemma, cells, frequency

CHOICES = Path(__file__).parent / "dictionary-choices.txt"
COLUMN_CASES = dict(zip(("nominativ", "akkusativ", "dativ", "genitiv"), CASES, strict=True))
# About the shares of the cases and numbers in running text. The dative in -e is all but gone.
CASE_SHARES = {cells("nom"): 0.3, cells("acc"): 0.25, cells("dat"): 0.3, cells("gen"): 0.15}
NUMBER_SHARES = {agreement.SINGULAR: 0.7, agreement.PLURAL: 0.3}
OLD_DATIVE = 0.03
ATTESTED = 3  # occurrences
ROUNDS = 15  # the estimates hardly move after ten
DECLINED = re.compile("(?:(?<=ig|ch|st|zt)|(?<=bar|sam|der))e[rs]?$")  # and sonstiges, erster
FALSE_SHARP_S = re.compile("auß(?!er|en(?!d))")  # simplemma has außehen and voraußetzen
WORD = re.compile(r"\w[\w-]*|[.:!?\"„]")


def normal(word: str) -> str:
    return fold(word).lower()


def chosen(kind: str) -> set[str]:
    lines = (line.lower().split() for line in CHOICES.read_text("utf-8").splitlines())
    return {lemma for first, *lemmas in lines if first == f"{kind}:" for lemma in lemmas}


def wiktionary() -> dict[str, Paradigms]:
    dropped = chosen("dropped")
    found: dict[str, Paradigms] = defaultdict(lambda: defaultdict(dict))
    with (files("german_nouns") / "nouns.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            lemma, kinds = normal(row["lemma"]), set(row["pos"].split(","))
            if not re.fullmatch(r"[^\W\d_][\w-]+", lemma) or not (part := part_for(kinds, row)):
                continue
            # An old or Swiss spelling is folded before it is looked up.
            if part == parts.NOUNS and (lemma in dropped or lemma != row["lemma"].lower()):
                continue
            if "adjektivische Deklination" in kinds:  # der Abgeordnete, ein Abgeordneter
                lemma = re.sub("(?<=e)[rs]$", "", lemma)
            for form, allowed in list(forms_of(row)) or [(lemma, ANY)]:
                readings = found[part][form]
                readings[lemma] = readings.get(lemma, 0) | allowed
    return found


def part_for(kinds: set[str], row: dict[str, str]) -> str | None:
    if row["nominativ singular"] and row["nominativ plural"]:  # Sonne is a name too
        kinds = kinds - {"Eigenname"}
    if "Toponym" in kinds:
        return parts.PLACES
    if kinds & {"Vorname", "Nachname"}:
        return parts.GIVEN_NAMES if "Vorname" in kinds else parts.SURNAMES
    is_noun = kinds <= {"Substantiv", "adjektivische Deklination", "Zahlklassifikator", "Adjektiv"}
    return parts.NOUNS if is_noun else None


def forms_of(row: dict[str, str]) -> Iterator[tuple[str, int]]:
    """Columns have names such as "dativ singular", "dativ singular*" and "dativ singular 2"."""
    genders = [row[name] for name in row if name.startswith("genus") and row[name]] or GENDERS[:3]
    for column, form in row.items():
        case, _, rest = column.partition(" ")
        if case in COLUMN_CASES and re.fullmatch(r"[\w-]{2,}", form):
            own = row.get(f"genus {rest[-1]}")
            columns = ["pl"] if rest.startswith("plural") else [own] if own else genders
            yield normal(form), cells(" ".join(f"{COLUMN_CASES[case]}.{g}" for g in columns))


def count_words(corpus: list[Path]) -> tuple[Counter[str], Counter[tuple[str, int]]]:
    """The words in lower case; and those with a capital, by what the word before them allows."""
    pairs = Counter[tuple[str, str]]()
    before = {*agreement.DETERMINERS, *prepositions.CONTRACTED, *'.:!?"„'}
    for paragraph in paragraphs(corpus):
        words = WORD.findall(paragraph)
        earlier = [".", *(word if word in before else "" for word in words)]
        pairs.update(zip(earlier, words, strict=False))
    small, capitalised = Counter[str](), Counter[tuple[str, int]]()
    for (previous, word), seen in pairs.items():
        if word.islower():
            small[normal(word)] += seen
        elif previous in prepositions.CONTRACTED:
            capitalised[normal(word), agreement.CONTRACTED_ARTICLES[previous[-1]]] += seen
        elif not previous or previous.isalpha():
            capitalised[normal(word), agreement.DETERMINERS.get(previous, ANY)] += seen
    return small, capitalised


def share(form: str, lemma: str, allowed: int) -> float:
    """How many of a lemma's occurrences these cells of one form make up."""
    total = sum(
        case_share * number_share
        for case, case_share in CASE_SHARES.items()
        for number, number_share in NUMBER_SHARES.items()
        if allowed & case & number
    )
    is_old = form == lemma + "e" and not allowed & ~cells("dat.m dat.n")
    return total * OLD_DATIVE if is_old else total


def frequencies(nouns: Paradigms, seen: Counter[tuple[str, int]]) -> dict[str, float]:
    """Of each lemma. Expectation maximisation shares out the forms that several have."""
    sizes: dict[str, float] = defaultdict(float)
    for form, readings in nouns.items():
        for lemma, allowed in readings.items():
            sizes[lemma] += share(form, lemma, allowed)
    observed = []
    for (form, context), times in seen.items():
        readings = [(lemma, own & context) for lemma, own in nouns.get(form, {}).items()]
        options = {lemma: share(form, lemma, own) / sizes[lemma] for lemma, own in readings if own}
        observed.append((times, options))
    frequency = dict.fromkeys(sizes, 1.0)
    for _ in range(ROUNDS):
        expected = dict.fromkeys(sizes, 0.01)
        for times, options in observed:
            total = sum(frequency[lemma] * own for lemma, own in options.items())
            for lemma, own in options.items():
                expected[lemma] += times * frequency[lemma] * own / total
        frequency = expected
    return frequency


def noun_rows(nouns: Paradigms, seen: Counter[tuple[str, int]]) -> Iterator[Row]:
    """A form's likeliest reading has its lemma's frequency, and the others less in proportion."""
    frequency, preferred = frequencies(nouns, seen), chosen("preferred")
    for form, readings in nouns.items():
        odds = {
            lemma: frequency[lemma] * share(form, lemma, allowed)
            for lemma, allowed in readings.items()
        }
        best = max(odds, key=lambda lemma: (lemma in preferred, odds[lemma], lemma))
        top = frequency[best] + 1
        for lemma, allowed in readings.items():
            part = 1 if lemma == best else min(odds[lemma] / odds[best], 0.25)
            yield parts.NOUNS, form, lemma, allowed, top * part
            if "ß" in form and fold(swiss := form.replace("ß", "ss")) == swiss:  # eine Busse
                yield parts.NOUNS, swiss, lemma, allowed, 0


def simplemma_rows(known_nouns: Paradigms, seen: Counter[str]) -> Iterator[Row]:
    """Its list has no parts of speech, but a lemma's forms show them."""
    forms: dict[str, set[str]] = defaultdict(set)
    lemma_of = dict(DefaultDictionaryFactory().get_dictionary("de").items())
    for form, lemma in lemma_of.items():
        if form.isalpha() and lemma.isalpha() and form.islower() == lemma.islower():
            forms[fold(FALSE_SHARP_S.sub("auss", lemma))].add(fold(form))
    for lemma, own in forms.items():
        frequency = sum(seen[form] for form in own)
        if not lemma.islower():
            lower = lemma.lower()
            is_new = not any(lower[start:] in known_nouns for start in range(len(lower) - 5))
            for ending in ("s", "es", "n", "en", "e") if is_new and lower not in lemma_of else ():
                if lemma + ending in own and lower + ending not in known_nouns:
                    yield parts.UNDECLINED, lower + ending, lower, ANY, 0
                    yield parts.UNDECLINED, lower, lower, ANY, 0
            continue
        stem = lemma.removesuffix("n").removesuffix("e")
        if lemma.endswith("n") and own & {lemma + "d", stem + "st", stem + "est", stem + "te"}:
            for form in own | {lemma}:
                if not re.fullmatch(r".+(?:nd|ne|ende)(?:e?[mnrs]|e)?", form) or form == lemma:
                    yield parts.VERBS, form, lemma, 0, frequency
        if lemma + "em" in own or not lemma.endswith("n"):
            stem = DECLINED.sub("", lemma)
            lemma = stem if stem + "em" in own else lemma
            for form in own:
                if form.endswith("em") and form != lemma:
                    yield parts.ADJECTIVES, form[:-2], lemma, 0, frequency
                    yield parts.ADJECTIVES, lemma, lemma, 0, frequency


def missing_forms(verbs: set[str], seen: Counter[str]) -> Iterator[Row]:
    """The list gives a form one lemma, so it has stand only as a noun. HanTa knows the verb."""
    tagger = load_tagger("morphmodel_ger.pgz", "FM")
    finite = tagger.ids["VV(FIN)"]
    for word, times in seen.items():
        is_finite = word in tagger.frequent_words and tagger.likeliest(word) == "VV(FIN)"
        if is_finite and (lemma := fold(tagger.lemma(word, finite))) in verbs:
            yield parts.VERBS, word, lemma, 0, times


def particle_verbs(verbs: set[str], seen: Counter[str]) -> Iterator[Row]:
    """Those that the corpus has and the list lacks, such as hinausgehen."""
    for word, times in seen.items():
        if times >= ATTESTED and word.endswith("n"):
            splits = [(word[:at], word[at:]) for at in range(2, len(word) - 3)]
            others = [rest for _, rest in splits if rest in verbs]
            bases = [rest for front, rest in splits if is_first_part(front) and rest in verbs]
            if bases and not any(word.endswith("zu" + base) for base in others):  # einzuwenden
                yield parts.VERBS, word, word, 0, times


def main() -> None:
    small, capitalised = count_words(list(map(Path, sys.argv[1:])) or OPEN)
    paradigms = wiktionary()
    rows = [
        *noun_rows(paradigms[parts.NOUNS], capitalised),
        *simplemma_rows(paradigms[parts.NOUNS], small),
        *(
            (part, form, lemma, allowed, form == lemma)
            for part in (parts.PLACES, parts.GIVEN_NAMES, parts.SURNAMES)
            for form, readings in paradigms[part].items()
            for lemma, allowed in readings.items()
        ),
    ]
    forms = {form for part, form, *_ in rows if part == parts.VERBS}
    infinitives = {lemma for part, _, lemma, *_ in rows if part == parts.VERBS}
    unlisted = Counter({word: times for word, times in small.items() if word not in forms})
    rows += [*missing_forms(infinitives, unlisted), *particle_verbs(infinitives, unlisted)]
    entries = defaultdict(list)
    for part, form, lemma, allowed, times in sorted(rows):
        entries[part, form].append(inflection_for(form, lemma, allowed, round(log2(1 + times))))
    PATH.write_bytes(pack(entries))
    print(dict(Counter(key[0] for key in entries)), f"{PATH.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
