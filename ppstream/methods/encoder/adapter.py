"""What ships of the encoder: low-rank changes to the base model's matrices, and the pointer."""

from pathlib import Path
from typing import Any
from zlib import crc32

import torch
from safetensors.torch import load_file
from transformers import BertModel, BertTokenizer
from transformers.utils import logging

from ppstream.analysis.structure import Analysis
from ppstream.errors import InputError, is_machine_failure
from ppstream.methods.encoder.pointer import MAX_PIECES, Pointer, encode

BASE_MODEL = "deepset/gbert-base"
ADAPTER = Path(__file__).parent / "data" / "adapter-de.safetensors"
_LAYERS = 10  # of its 12, which saves a sixth of the time
# Of one matrix of the base model. On any other weights the adapter would give confident nonsense.
_CHECKSUM = 0x183FD835
_FIX = f"Set PPSTREAM_ENCODER to a folder with the files of {BASE_MODEL}"


class ShippedEncoder:
    def __init__(self, folder: str | None) -> None:
        if folder and not (Path(folder).expanduser() / "config.json").is_file():
            raise InputError(f"There is no model in {folder}. {_FIX}, or unset it.")
        base, self._tokenizer = load_base(str(Path(folder).expanduser()) if folder else BASE_MODEL)
        self._pointer = adapted(base)

    def read(self, analysis: Analysis) -> list[list[float]]:
        sentence = encode(analysis, self._tokenizer)
        if len(sentence.pieces) > MAX_PIECES:
            return []
        with torch.inference_mode():
            rows: list[list[float]] = self._pointer([sentence]).exp().tolist()
        return rows


def load_base(model: str) -> tuple[Any, Any]:
    """The model and its tokenizer, from the hub or a folder."""
    verbosity, had_bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()  # it would list each unused tensor
    logging.disable_progress_bar()
    try:
        base = BertModel.from_pretrained(
            model, num_hidden_layers=_LAYERS, add_pooling_layer=False, attn_implementation="eager"
        )
        tokenizer = BertTokenizer.from_pretrained(model)
    except Exception as error:  # the hub, the network and each file format have their own
        if is_machine_failure(error):
            raise
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        raise InputError(
            f"The encoder's model {model} cannot be loaded: {cause}. {_FIX}."
        ) from error
    finally:
        logging.set_verbosity(verbosity)
        if had_bars:
            logging.enable_progress_bar()
    matrix = base.embeddings.position_embeddings.weight.detach().half()
    if crc32(matrix.numpy().tobytes()) != _CHECKSUM:
        raise InputError(f"{model} is not the model that the adapter was tuned on. {_FIX}.")
    if len(tokenizer) != base.config.vocab_size:
        raise InputError(f"{model} has no vocab.txt, or another model's. {_FIX}.")
    return base, tokenizer


def adapted(base: Any, adapter: Path = ADAPTER) -> Pointer:
    """A matrix gains the product of its `.up` and `.down`. Other tensors replace the base's."""
    pointer = Pointer(base).eval().requires_grad_(False)
    tensors = {name: tensor.float() for name, tensor in load_file(adapter).items()}
    for name, parameter in pointer.named_parameters():
        if name in tensors:
            parameter.copy_(tensors[name])
        elif (up := tensors.get(f"{name}.up")) is not None:
            parameter.addmm_(up, tensors[f"{name}.down"])
    return pointer
