"""Runs the base model's matrices in 8-bit integers, on a processor that has AVX2 or more.

Each piece has a scale of its own, and sums of integers are exact. So a sentence's result does not
depend on its batch, as it would with the one scale of PyTorch's dynamic quantisation.
"""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor, nn

from ppstream.methods.encoder.bert import Bert, Projections

_ZERO = 128  # of the unsigned inputs


class IntegerLinear(nn.Module):
    """Linear layers that share their input. Weights become whole numbers up to `limit`."""

    def __init__(self, parts: Iterable[Any], limit: int) -> None:
        super().__init__()
        wholes, scales, biases = [], [], []
        for part in parts:
            scales.append(scale := _largest(part.weight) / limit)
            wholes.append(part.weight.div_(scale).round_().to(torch.int8))
            biases.append(part.bias)
        self._packed = torch.ops.onednn.qlinear_prepack(torch.cat(wholes), None)
        self._scales, self._bias = torch.cat(scales).flatten(), torch.cat(biases)
        self._zeros = torch.zeros(len(self._bias), dtype=torch.long)

    def forward(self, inputs: Tensor) -> Tensor:
        scales = _largest(inputs) / 127
        # By way of 16 bits, as PyTorch converts straight to unsigned bytes one at a time
        wholes = (inputs * scales.reciprocal()).add_(_ZERO + 0.5).to(torch.int16).to(torch.uint8)
        weights = self._packed, self._scales, self._zeros
        sums = torch.ops.onednn.qlinear_pointwise(
            wholes, 1.0, _ZERO, *weights, None, 1.0, 0, torch.float32, "none", [], ""
        )
        return torch.addcmul(self._bias, sums, scales, out=sums)


def use_integers(base: Bert) -> None:
    """Leaves it in float32 where there are no quick kernels."""
    if not torch.backends.cpu.get_cpu_capability().startswith("AVX"):
        return
    # Without VNNI, a pair of products has to fit in 16 bits, which leaves 7 for a weight.
    if limit := next(filter(_is_exact, (127, 63)), 0):
        for kind in Projections, nn.Linear:
            for name, module in list(base.named_modules()):
                if isinstance(module, kind):
                    parts = list(module.children()) or [module]
                    base.set_submodule(name, IntegerLinear(parts, limit))


def _is_exact(limit: int) -> bool:
    """Tries the kernel on the largest numbers that it will meet."""
    layer = nn.Linear(64, 64).requires_grad_(False)
    layer.weight.fill_(1)
    layer.bias.zero_()
    try:
        return bool(IntegerLinear([layer], limit)(torch.ones(64, 64)).sub(64).abs().max() < 0.01)
    except (AttributeError, RuntimeError):  # a PyTorch that was built without oneDNN
        return False


def _largest(rows: Tensor) -> Tensor:
    """Each row's largest magnitude, found without a copy."""
    return torch.maximum(rows.amax(-1, keepdim=True), -rows.amin(-1, keepdim=True)).clamp_(1e-12)
