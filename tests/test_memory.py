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


def test_freed_blocks_go_back_to_the_system():
    assert int(subprocess.check_output([sys.executable, "-c", KEPT])) < 20 << 20
