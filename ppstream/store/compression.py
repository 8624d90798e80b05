"""Large values: msgpack in a Zstandard frame, which has a checksum."""

import sys
from typing import Any

import msgpack

from ppstream.errors import DamageError, is_machine_failure

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

__all__ = ["ZSTANDARD", "compress", "pack", "unpack", "zstd"]

ZSTANDARD = b"\x28\xb5\x2f\xfd"  # starts every frame


def compress(data: bytes, level: int = zstd.COMPRESSION_LEVEL_DEFAULT) -> bytes:
    option = zstd.CompressionParameter
    return zstd.compress(data, options={option.checksum_flag: 1, option.compression_level: level})


def pack(value: object) -> bytes:
    return compress(msgpack.packb(value))


def unpack(stored: bytes, name: str) -> Any:
    """Lists come back as tuples."""
    try:
        return msgpack.unpackb(zstd.decompress(stored), use_list=False)
    except zstd.ZstdError as error:
        if is_machine_failure(error):
            raise
        raise DamageError(name) from error
