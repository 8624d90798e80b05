import gc
import subprocess
import sys

import pytest

from ppstream.pipeline.counting import count
from ppstream.pipeline.workers import Job
from ppstream.store.log import Sentence
from ppstream.store.snapshot import Settings

# Freeing a large block raises glibc's threshold, so that the smaller ones after it would stay.
KEPT = """
import psutil
from ppstream.memory import return_large_blocks

return_large_blocks()
bytearray(20 << 20)
before = psutil.Process().memory_info().rss
blocks = [bytearray(b"x") * (1 << 20) for _ in range(100)]
del blocks[:-1]
print(psutil.Process().memory_info().rss - before)
"""
UNCOLLECTED = """
import gc
from somajo.doubly_linked_list import DLL
from ppstream.memory import prepare_for_analysis

prepare_for_analysis()
for _ in range(100_000):
    DLL("abc")
print(gc.collect())
"""


def test_freed_blocks_go_back_to_the_system():
    assert int(subprocess.check_output([sys.executable, "-c", KEPT])) < 20 << 20


def test_the_tokenizers_cycles_do_not_pile_up():
    assert int(subprocess.check_output([sys.executable, "-c", UNCOLLECTED])) < 150_000


@pytest.mark.parametrize(
    "work",
    [
        lambda store, text: count(Settings("de", 0), Job([Sentence(b"", text)])),
        lambda store, text: [pp.as_dict() for pp in store.annotate(text)],
        lambda store, text: store.query("warten", "Tagen", "auf", "Antwort").as_dict(),
    ],
    ids=["count", "annotate", "query"],
)
def test_a_sentence_leaves_nothing_behind(news_store, work):
    def blocks_after(times):
        for _ in range(times):
            work(news_store, "Sie warten (seit Tagen) auf die „Antwort“ aus Berlin.")
        gc.collect()
        return sys.getallocatedblocks()

    before = blocks_after(200)
    assert blocks_after(1000) - before < 500
