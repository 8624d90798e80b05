"""Reads the tags of text that came tagged as tags of the language's own tagger."""

from ppstream.analysis.lexicon import Lexicon
from ppstream.analysis.structure import Word

Tokens = tuple[tuple[str, str, str], ...]  # form, tag, lemma


class GivenTags:
    def __init__(self, lexicon: Lexicon, synonyms: dict[str, list[str]]) -> None:
        """`synonyms` gives, for each tag of another tag set, the tagger's tags that it covers."""
        self._lexicon = lexicon
        tagger = lexicon.tagger
        own = {tagger.names[tag]: tag for tag in tagger.model.tag_scores}
        self._allowed = {name: {tag} for name, tag in own.items()}
        for name, tag in own.items():  # VVFIN for VV(FIN)
            if name[0] != "$":
                self._allowed[name.replace("(", "").replace(")", "")] = {tag}
        self._allowed |= {name: {own[tag] for tag in tags} for name, tags in synonyms.items()}
        self._all = set(own.values())

    def words(self, tokens: Tokens) -> tuple[list[Word], bool]:
        """The words, and whether every tag was known. The tagger decides what a tag leaves open.

        Given lemmas are not used: queries could not find words that another lemmatiser had named.
        """
        lexicon, tagger = self._lexicon, self._lexicon.tagger
        forms = [lexicon.form(text) for text, _, _ in tokens]
        choices = [form.choices for form in forms]
        for at, (form, (_, name, _)) in enumerate(zip(forms, tokens, strict=True)):
            allowed = self._allowed.get(name)
            if allowed and form.spelling:
                possible = len(allowed) > 1 and not allowed.isdisjoint(tagger.scores(form.spelling))
                choices[at] = (
                    tagger.choices(form.spelling, first=at == 0, barred=self._all - allowed)
                    if possible
                    else tagger.only(min(allowed))
                )
        return lexicon.decode(forms, choices), all(name in self._allowed for _, name, _ in tokens)
