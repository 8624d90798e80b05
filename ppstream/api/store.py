"""The one class that users need."""

from ppstream.api.administering import Administering
from ppstream.api.deciding import Deciding
from ppstream.api.evaluating import Evaluating
from ppstream.api.exploring import Exploring
from ppstream.api.refining import Refining


class Store(Deciding, Exploring, Evaluating, Refining, Administering):
    """A folder of sentences and counts. Every call sees the latest commit.

    Without a path: `$PPSTREAM_STORE`, else one place in the user's data folder, which need not
    exist yet. `base=False` leaves the shipped counts out of the `combined` method. `synonyms` names
    a thesaurus file for the `volk` method.
    """
