import itertools
import os
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st

from ppstream import Store
from ppstream.analysis.language import load_language

# The same examples on every run, and no deadline: the first one pays for loading the tagger.
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def no_real_store(tmp_path_factory):
    """A test that forgets to name a store must not reach the developer's own."""
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PPSTREAM_STORE", raising=False)
        # The encoder's base model is too large to download anew for each run.
        patch.setenv("HF_HOME", os.environ.get("HF_HOME", str(Path.home() / ".cache/huggingface")))
        patch.setenv("HOME", str(tmp_path_factory.mktemp("home")))
        patch.delenv("XDG_DATA_HOME", raising=False)
        yield


@pytest.fixture(scope="session")
def german():
    return load_language("de")


@pytest.fixture(scope="session")
def new_store(tmp_path_factory):
    """Makes a store, with one ingest for each list of documents."""
    folder, numbers = tmp_path_factory.mktemp("stores"), itertools.count()

    def make(*batches):
        store = Store(folder / str(next(numbers)))
        for documents in batches:
            store.ingest_texts(documents)
        return store

    return make


@pytest.fixture(scope="session")
def news():
    """48 sentences: just enough for warten, Antwort and Umgang to have co-occurrence values."""
    frames = [
        "Sie warten auf {} Züge.",
        "Die Antwort aus Berlin hatte {} Seiten.",
        "Der Umgang mit Geld kostet {} Euro.",
        "Sie warten aus Angst {} Stunden.",
    ]
    return [frame.format(number) for frame in frames for number in range(2, 14)]


@pytest.fixture(scope="session")
def news_store(new_store, news):
    """Shared, so only for reading."""
    return new_store(news)


@pytest.fixture(scope="session")
def odd_text():
    """A strategy: words of every class, in any order, among the debris of real feeds."""
    pieces = (
        "Sie er sich die der dessen eine was dass um zu und oder als wie bis mit ohne auf von aus "
        "im am an nach zufolge darauf miteinander wartet ruft hat wird ist gebaut anzurufen "
        "geplante zufrieden besten sehr Frage Haus Tür Mai Millionen Anna Berlin GmbH Ein- -bau "
        "Ärzt:innen 3 3. 1999 2:1 z.B. . , : ! ( ) [ – ... „ “ \" ' '' / % <person> <all> 😀 "
        "f&uuml;r &amp; &#10; &#0; &nbsp; u\u0308ber \u0308 Schi\ufb00 For-\nschung \xad \u200b \0"
    ).split(" ")
    piece = st.sampled_from(pieces) | st.sampled_from(pieces) | st.text(max_size=3)
    gap = st.sampled_from([" "] * 8 + ["", "\n", "\r\n", "\t", "\n\n"])
    return st.lists(st.tuples(piece, gap).map("".join), max_size=25).map("".join)
