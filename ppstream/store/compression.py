"""Large values: msgpack in a Zstandard frame, whose checksum shows any damage."""

import sys
from typing import Any

import msgpack

from ppstream.errors import StoreError

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

__all__ = ["pack", "unpack", "zstd"]


def pack(value: object) -> bytes:
    return zstd.compress(msgpack.packb(value), options={zstd.CompressionParameter.checksum_flag: 1})


def unpack(stored: bytes, name: str) -> Any:
    """Lists come back as tuples."""
    try:
        return msgpack.unpackb(zstd.decompress(stored), use_list=False)
    except zstd.ZstdError as error:
        raise StoreError(f"{name} is damaged. Restore the store from a backup.") from error
