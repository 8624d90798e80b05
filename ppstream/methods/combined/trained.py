"""Opens what `train` has left in a store."""

from ppstream.errors import StoreError
from ppstream.methods import backoff
from ppstream.methods.combined import format_1
from ppstream.methods.combined.choices import Scorer
from ppstream.methods.combined.network import Network
from ppstream.methods.combined.terms import Terms
from ppstream.methods.combined.weights import FEATURES_VERSION, LinearModel, Weights
from ppstream.methods.sources import Sources
from ppstream.store.training import BACKOFF, WEIGHTS


def trained_scorers(sources: Sources, network: Network | None) -> list[Scorer]:
    records, language = sources.store.training, sources.analyser
    stored = records.get(WEIGHTS)
    weights = Weights(stored["sentence"], stored["words"], stored["classes"], stored["features"])
    if weights.features > FEATURES_VERSION:
        raise StoreError("This store's weights are from a newer version. Run `ppstream train`.")
    if weights.features == 1 and network is not None:
        cases = backoff.Backoff(records.get(BACKOFF))
        return [format_1.MovedWeights(weights, language), format_1.KnownCases(cases, language)]
    terms = Terms(language, weights.classes, network.vectors if network else None)
    return [LinearModel(weights, terms)]
