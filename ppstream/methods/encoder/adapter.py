"""What ships of the encoder: low-rank changes to the base model's matrices, and the pointer."""

from pathlib import Path

from safetensors.torch import load_file

from ppstream.methods.encoder.bert import Bert
from ppstream.methods.encoder.pointer import Pointer

ADAPTER = Path(__file__).parent / "data" / "adapter-de.safetensors"


def adapted(base: Bert, adapter: Path = ADAPTER) -> Pointer:
    """A matrix gains the product of its `.up` and `.down`. Other tensors replace the base's."""
    pointer = Pointer(base).eval().requires_grad_(False)
    tensors = {name: tensor.float() for name, tensor in load_file(adapter).items()}
    for name, parameter in pointer.named_parameters():
        if name in tensors:
            parameter.copy_(tensors[name])
        elif (up := tensors.get(f"{name}.up")) is not None:
            parameter.addmm_(up, tensors[f"{name}.down"])
    return pointer
