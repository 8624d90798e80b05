import subprocess
import sys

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
