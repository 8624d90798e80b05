"""Prints the CPU seconds of the one process that no number of workers can relieve.

python -P writer.py STORE FILE...      it runs with the previous release too
"""

import sys
import time

from ppstream import Store
from ppstream.memory import relax_garbage_collector

if __name__ == "__main__":
    relax_garbage_collector()
    started = time.process_time()
    Store(sys.argv[1]).ingest(*sys.argv[2:], workers=2)
    print(time.process_time() - started)
