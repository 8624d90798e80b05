"""The real command line, with jobs and commits shrunk so that small inputs have many.

With arguments it is `ppstream`. Without, it loads the tagger once and forks a `ppstream` for each
JSON request on stdin, which can name a line of source at which that process gets a signal.
"""

import contextlib
import gc
import io
import json
import os
import resource
import sys
import tempfile
from collections import Counter

from ppstream import Store
from ppstream.cli.main import main, make_app
from ppstream.pipeline import intake, workers
from ppstream.store import runs

intake.JOB_SENTENCES = 50
intake.COMMIT_SENTENCES = 100
workers._WORTH_A_POOL = 1
runs._FAN_IN, runs._LARGEST_STEP, runs._SMALL_RUN = 2, 1, 2000  # a merge takes several commits

WATCHED = ("/store/", "/maintenance/", "/pipeline/intake.py", "ppstream/ingest.py")


def watch(journal, moment, signal):
    """Notes each watched line as it is reached, and signals at the given visit of one."""
    visits = Counter()

    def on_line(frame, event, _):
        if event == "line":
            code = frame.f_code
            place = f"{os.path.basename(code.co_filename)}:{code.co_name}:{frame.f_lineno}"
            visits[place] += 1
            if moment is None:
                os.write(journal.fileno(), f"{place}\n".encode())
            elif moment == [place, visits[place]]:
                os.write(journal.fileno(), b"signalled\n")
                os.kill(os.getpid(), signal)
        return on_line

    def on_call(frame, *_):
        path = frame.f_code.co_filename
        return on_line if "ppstream" in path and any(part in path for part in WATCHED) else None

    sys.settrace(on_call)


def run_forked(args, stdin="", watched=False, moment=None, signal=None, file_limit=None):
    files = [tempfile.TemporaryFile("w+") for _ in range(4)]  # noqa: SIM115
    files[0].write(stdin)
    files[0].seek(0)
    if not (pid := os.fork()):
        for number in range(3):
            os.dup2(files[number].fileno(), number)
        sys.argv[1:] = args
        if file_limit:
            resource.setrlimit(resource.RLIMIT_FSIZE, (file_limit, file_limit))
        if watched or moment:
            watch(files[3], moment, signal)
        main()
    status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    for file in files:
        file.seek(0)
    _, out, err, journal = (file.read() for file in files)
    return {"status": status, "out": out, "err": err, "visits": Counter(journal.split())}


def serve():
    # One run here loads all that each child would otherwise load for itself.
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()):
        Store(folder).ingest_texts(["Sie wartet auf ihn."])
        for command in "log", "verify":
            make_app()(["store", command, "--store", folder], standalone_mode=False)
    gc.collect()
    gc.freeze()
    for request in sys.stdin:
        print(json.dumps(run_forked(**json.loads(request))), flush=True)


if __name__ == "__main__":
    main() if sys.argv[1:] else serve()
