"""Opens what `train` has left in a store."""

from ppstream.errors import StoreError
from ppstream.methods.combined.choices import Scorer
from ppstream.methods.combined.inherited import inherited_scorers
from ppstream.methods.combined.network import Network
from ppstream.methods.combined.terms import Terms
from ppstream.methods.combined.weights import FEATURES_VERSION, LinearModel, Weights
from ppstream.methods.sources import Sources
from ppstream.store.training import INHERITED, WEIGHTS


def trained_scorers(sources: Sources, network: Network | None) -> list[Scorer]:
    records, language = sources.store.training, sources.analyser
    stored = records.get(WEIGHTS)
    weights = Weights(stored["sentence"], stored["words"], stored["classes"], stored["features"])
    if weights.features > FEATURES_VERSION:
        raise StoreError("This store's weights are from a newer version. Run `ppstream train`.")
    scorers = inherited_scorers(records.get(INHERITED), language)
    if weights.sentence or weights.words:
        terms = Terms(language, weights.classes, network.vectors if network else None)
        scorers.append(LinearModel(weights, terms))
    return scorers
