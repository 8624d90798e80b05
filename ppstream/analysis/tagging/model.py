"""HanTa's model file, with names for its tables. All scores are natural log probabilities.

Tags are small integers. A word tag `t` doubles as a morpheme tag, and `-t` ends a word of tag `t`.
"""

import gzip
import pickle
from typing import NamedTuple

from ppstream.analysis.wordlists import package_folder

State = tuple[int, int]  # the last two tags


class Model(NamedTuple):
    tag_ids: dict[str, int]
    tag_names: dict[int, str]
    ending_scores: dict[int, dict[str, float]]  # of an unknown morpheme's last letters
    length_scores: dict[int, list[float]]  # of an unknown morpheme's length
    unknown_score: float
    novelty_scores: dict[int, float]  # how readily an open tag takes a new morpheme
    morpheme_transitions: dict[State, dict[int, float]]
    morphemes: dict[int, dict[str, float]]
    stems: dict[int, dict[str, str]]  # häus: haus
    word_transitions: dict[State, dict[int, float]]
    tag_scores: dict[int, float]
    capital_scores: dict[int, dict[bool, float]]
    inflection_tags: dict[str, list[int]]
    lemma_endings: dict[str, dict[str, str]]
    capitalised_tags: set[int]
    frequent_words: dict[str, list[tuple[int, float]]]


def load_model(name: str) -> Model:
    # Only ever the installed package's file: a pickle from the current folder could run anything.
    return Model(*pickle.loads(gzip.decompress((package_folder("HanTa") / name).read_bytes())))
