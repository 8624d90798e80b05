"""The network: it reads a sentence once, and points from each PP to a word."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from ppstream.analysis.structure import Analysis

MAX_PIECES = 512  # what the base model can read at once
_WIDTH = 256
# Distances in words that start a bucket; far ones need less detail.
_DISTANCES = torch.tensor([-24, -16, -11, -8, -6, -5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 7, 10, 16])


class Encoded(NamedTuple):
    """A sentence as the base model reads it. Words are in the order of the analysis."""

    pieces: list[int]
    first_pieces: list[int]  # of each word
    positions: list[int]  # of each word in the text
    pps: list[tuple[int, int]]  # for each site, its first word and its noun


def encode(analysis: Analysis, tokenizer: Any) -> Encoded:
    order = sorted(range(len(analysis.words)), key=analysis.positions.__getitem__)
    split = tokenizer([analysis.words[at].text for at in order], add_special_tokens=False)
    pieces, first_pieces = [tokenizer.cls_token_id], [0] * len(order)
    for at, word in zip(order, split["input_ids"], strict=True):
        first_pieces[at] = len(pieces)
        pieces += word or [tokenizer.unk_token_id]
    pps = [(site.phrase.start, site.phrase.head) for site in analysis.sites]
    return Encoded([*pieces, tokenizer.sep_token_id], first_pieces, analysis.positions, pps)


class Pointer(nn.Module):
    def __init__(self, base: Any) -> None:
        super().__init__()
        size = base.config.hidden_size
        self.base = base
        self.asking = nn.Sequential(nn.Linear(2 * size, _WIDTH), nn.GELU())
        self.answering = nn.Sequential(nn.Linear(size, _WIDTH), nn.GELU())
        self.match = nn.Linear(_WIDTH, _WIDTH)
        self.distance = nn.Linear(_WIDTH, len(_DISTANCES) + 1)

    def forward(self, sentences: Sequence[Encoded]) -> Tensor:
        """Log-probabilities: a row for each PP of each sentence, and a column for each word."""
        pieces = _padded([each.pieces for each in sentences])
        lengths = torch.tensor([len(each.pieces) for each in sentences])
        is_piece = torch.arange(pieces.shape[1]) < lengths[:, None]
        states = self.base(input_ids=pieces, attention_mask=is_piece).last_hidden_state
        firsts = _padded([each.first_pieces for each in sentences])
        words = states[torch.arange(len(sentences))[:, None], firsts]

        rows, starts, nouns = torch.tensor(
            [(row, *pp) for row, each in enumerate(sentences) for pp in each.pps]
        ).T
        asked = self.asking(torch.cat([words[rows, starts], words[rows, nouns]], dim=1))
        scores = torch.einsum("pd,pwd->pw", self.match(asked), self.answering(words)[rows])
        positions = _padded([each.positions for each in sentences])
        buckets = torch.bucketize(positions[rows] - positions[rows, starts, None], _DISTANCES)
        scores = scores.float() / _WIDTH**0.5 + self.distance(asked).float().gather(1, buckets)
        return torch.log_softmax(scores.masked_fill(firsts[rows] == 0, -1e4), dim=1)


def _padded(rows: list[list[int]]) -> Tensor:
    width = max(map(len, rows))
    return torch.tensor([row + [0] * (width - len(row)) for row in rows])
