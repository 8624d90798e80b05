"""The methods by name."""

import logging
from importlib import import_module

from ppstream.errors import InputError
from ppstream.methods.decision import Method
from ppstream.methods.sources import Sources

# Each module has `load(name, sources)`, and is imported only when asked for.
METHODS = {
    "combined": "combined.method",
    "volk": "volk",
    "volk-1": "volk",
    "volk-2": "volk",
    "hindle-rooth": "hindle_rooth",
    "ratnaparkhi": "ratnaparkhi",
    "ratnaparkhi-interpolated": "ratnaparkhi",
    "pantel-lin": "pantel_lin",
    "backoff": "backoff",
}


def make_method(name: str | None, sources: Sources) -> Method:
    """Without a name: `combined` where there are weights for it, else `volk`."""
    name = name or ("combined" if sources.weights else "volk")
    if name not in METHODS:
        raise InputError(f"Unknown method {name!r}. Use one of {', '.join(METHODS)}.")
    if sources.synonyms and name != "volk":
        logging.getLogger("ppstream").warning(
            "Only the method volk uses synonyms; %s does not.", name
        )
    method: Method = import_module(f"ppstream.methods.{METHODS[name]}").load(name, sources)
    return method
