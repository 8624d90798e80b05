"""store refine and similar."""

from ppstream.api.core import Core


class Refining(Core):
    pass
