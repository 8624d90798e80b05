"""Finds the base model's two files, and refuses any but those that the adapter was tuned on."""

from functools import lru_cache
from pathlib import Path
from zlib import crc32

from huggingface_hub import hf_hub_download, try_to_load_from_cache
from safetensors.torch import load_file
from tokenizers import BertWordPieceTokenizer

from ppstream.errors import InputError, is_machine_failure
from ppstream.methods.encoder.bert import Bert

BASE_MODEL = "deepset/gbert-base"
REVISION = "d50cb1df9660ff2de1af8a5362d322b3d5a1a28a"
FILES = ("vocab.txt", "model.safetensors")
# On other pieces or other weights, the adapter would give confident nonsense.
_VOCABULARY_CHECKSUM = 0xDEA852ED
_WEIGHTS_CHECKSUM = 0x2ACB86B0
_FIX = f"Set PPSTREAM_ENCODER to a folder with {' and '.join(FILES)} of {BASE_MODEL}"


class Tokenizer:
    """Its settings are those of the tuning, so no file of a folder can change them."""

    def __init__(self, vocabulary: list[str]) -> None:
        numbers = {piece: number for number, piece in enumerate(vocabulary)}
        self._splitter = BertWordPieceTokenizer(numbers, lowercase=False, strip_accents=False)
        self.opening, self.closing = numbers["[CLS]"], numbers["[SEP]"]
        self._unknown = numbers["[UNK]"]
        self.pieces = lru_cache(maxsize=50_000)(self._split)

    def _split(self, word: str) -> list[int]:
        return self._splitter.encode(word, add_special_tokens=False).ids or [self._unknown]


def load_base(model: str | Path) -> tuple[Bert, Tokenizer]:
    """By its name on the hub, or from a folder."""
    try:
        words, weights = (_file(model, name) for name in FILES)
        vocabulary = words.read_text("utf-8").rstrip("\n").split("\n")
        tensors = {name.removeprefix("bert."): each for name, each in load_file(weights).items()}
    except InputError:
        raise
    except Exception as error:  # the hub, the network and each file format have their own
        if is_machine_failure(error):
            raise
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        raise InputError(
            f"The encoder's model {model} cannot be loaded: {cause}. {_FIX}."
        ) from error
    other = f"{model} is not the model that the adapter was tuned on"
    try:
        base = Bert({name: tensor.float() for name, tensor in tensors.items()})
    except KeyError as missing:
        raise InputError(f"{other}: it lacks {missing.args[0]}. {_FIX}.") from None
    if _checksum(base) != _WEIGHTS_CHECKSUM:
        raise InputError(f"{other}: {weights} has other weights. {_FIX}.")
    if crc32("\n".join(vocabulary).encode()) != _VOCABULARY_CHECKSUM:
        raise InputError(f"{other}: {words} has other pieces. {_FIX}.")
    return base, Tokenizer(vocabulary)


def _file(model: str | Path, name: str) -> Path:
    if isinstance(model, Path):
        if not (model / name).is_file():
            raise InputError(f"There is no model in {model}: it lacks {name}. {_FIX}, or unset it.")
        return model / name
    cached = try_to_load_from_cache(model, name, revision=REVISION)
    is_there = isinstance(cached, str)  # then the hub, which may be down, is not asked
    return Path(str(cached) if is_there else hf_hub_download(model, name, revision=REVISION))


def _checksum(base: Bert) -> int:
    total = 0
    for tensor in base.state_dict().values():
        total = crc32(tensor.numpy().data, crc32(str(tuple(tensor.shape)).encode(), total))
    return total
