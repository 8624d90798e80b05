"""The network of `combined` in PyTorch, for fitting. `layers.pyx` computes the same at run time."""

from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import pad, relu

from ppstream.methods.combined.vectors import RECORD_SIZE, SIZE, Vectors

FACTS, SENTENCE, MIXED, PRODUCT, SIMILAR = 128, 64, 192, 64, 64  # units of each layer
VECTOR_SCALE = 1 / 48  # brings the signed bytes to a spread of about 1
# These three were chosen on the held-out treebanks and on de-extra-noncommercial.
DROPOUT = 0.25  # of the facts and of the vectors
UNKNOWN = 0.07  # the share of features and words that training hides
WEIGHT_DECAY = 0.35

Batch = dict[str, Tensor]


class Student(nn.Module):
    def __init__(self, features: int, measures: int, vectors: Vectors) -> None:
        super().__init__()
        records = np.frombuffer(vectors.records, np.int8).reshape(-1, RECORD_SIZE)
        # The last row is an unknown word's.
        self.vectors = pad(torch.tensor(records[:, :SIZE]) * VECTOR_SCALE, (0, 0, 0, 1))
        self.facts = nn.EmbeddingBag(features, FACTS, mode="sum", padding_idx=0)
        nn.init.normal_(self.facts.weight[1:], std=0.03)
        self.nothing = nn.Parameter(torch.zeros(FACTS))
        self.sentence = nn.Linear(FACTS, SENTENCE)
        self.sentence_score = nn.Linear(SENTENCE, 1, bias=False)
        self.slopes = nn.Linear(SENTENCE, measures)
        nn.init.zeros_(self.slopes.weight)
        self.context = nn.Linear(3 * SIZE, MIXED + PRODUCT)
        self.word = nn.Linear(SIZE, MIXED + PRODUCT, bias=False)
        self.setting = nn.Linear(FACTS, MIXED + PRODUCT, bias=False)
        self.similar = nn.Linear(MIXED + PRODUCT, SIMILAR)
        self.similar_score = nn.Linear(SIMILAR, 1, bias=False)

    def forward(self, batch: Batch) -> Tensor:
        """Scores: a row for each PP, with none of the options in column 0."""
        rows, columns, sizes = batch["row"], batch["column"], batch["size"]
        shared = self.facts(self._hidden(batch["pp"], 0))
        facts = relu(shared[rows] + self.facts(self._hidden(batch["option"], 0)))
        facts = self._thinned(facts)
        sentence = relu(self.sentence(facts))
        slopes = self.slopes(sentence).gather(1, batch["measure"].long())
        scores = self.sentence_score(sentence)[:, 0] + (slopes * batch["value"]).sum(1)

        context = self.context(self._vectors(batch["context"]).flatten(1))[rows]
        context, word = context + self.setting(facts), self.word(self._vectors(batch["word"]))
        mixed = relu(context[:, :MIXED] + word[:, :MIXED])
        product = context[:, MIXED:] * word[:, MIXED:]
        similar = self.similar_score(relu(self.similar(torch.cat([mixed, product], 1))))[:, 0]
        if self.training:  # now and then without it, or the other contributions mean nothing alone
            similar = similar * (torch.rand(len(sizes)) > 0.05)[rows]

        table = torch.full((len(sizes), int(sizes.max()) + 1), -1e4)
        table[rows, columns + 1] = scores + similar
        table[:, 0] = self.sentence_score(relu(self.sentence(relu(shared + self.nothing))))[:, 0]
        return table

    def _vectors(self, numbers: Tensor) -> Tensor:
        return self._thinned(self.vectors[self._hidden(numbers, -1)])

    def _thinned(self, values: Tensor) -> Tensor:
        """Dropout; PyTorch's own draws its mask several times slower."""
        if not self.training:
            return values
        return values * ((torch.rand(values.shape) >= DROPOUT) / (1 - DROPOUT))

    def _hidden(self, numbers: Tensor, unknown: int) -> Tensor:
        """In training, a few are unknown, as some will be in new text."""
        if not self.training:
            return numbers
        return numbers.masked_fill(torch.rand(numbers.shape) < UNKNOWN, unknown)


def batches(columns: dict[str, np.ndarray], order: np.ndarray, size: int) -> Iterator[Batch]:
    ends = columns["size"].cumsum()
    for pps in np.array_split(order, -(-len(order) // size)):
        sizes = columns["size"][pps]
        row = np.repeat(np.arange(len(pps)), sizes)
        column = np.arange(len(row)) - (sizes.cumsum() - sizes)[row]
        options = (ends[pps] - sizes)[row] + column
        batch = {name: columns[name][pps] for name in ("pp", "context", "size", "weight")}
        for name in ("option", "word", "measure", "value", "target"):
            batch[name] = columns[name][options]
        yield {
            name: torch.from_numpy(values)
            for name, values in (batch | {"row": row, "column": column}).items()
        }


def targets_of(batch: Batch) -> Tensor:
    table = torch.zeros(len(batch["size"]), int(batch["size"].max()) + 1)
    table[batch["row"], batch["column"] + 1] = batch["target"]
    table[:, 0] = (1 - table.sum(1)).clamp(min=0)
    return table


def fit(
    student: Student, columns: dict[str, np.ndarray], epochs: int, rate: float = 3e-3
) -> Iterator[float]:
    """Yields each epoch's loss."""
    draw, size, pps = np.random.default_rng(0), 512, len(columns["size"])
    optimiser = torch.optim.AdamW(student.parameters(), weight_decay=WEIGHT_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, rate, epochs * -(-pps // size), pct_start=0.05, anneal_strategy="linear"
    )
    for _ in range(epochs):
        student.train()
        total = 0.0
        for batch in batches(columns, draw.permutation(pps), size):
            losses = -(student(batch).log_softmax(1) * targets_of(batch)).sum(1)
            optimiser.zero_grad()
            (losses * batch["weight"]).mean().backward()
            optimiser.step()
            schedule.step()
            total += losses.sum().item()
        student.eval()
        yield total / pps
