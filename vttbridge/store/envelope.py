"""Each stored value has a checksum, and a large one is compressed.

The checksum also covers the value's key, such as an entry's `seq` and id. Format 1 stored bare
MessagePack, which never starts with the byte that marks an envelope.
"""

import struct
import zlib

from vttbridge.store.contract import Damaged

MARK = b"\xc1"
HEADER = struct.Struct(">c?I")  # The mark, whether it is compressed, and the checksum.
COMPRESS_FROM_BYTES = 2048  # Above an ordinary hit, for which zlib would be an eighth of the CPU.


def wrap(value: bytes, key: bytes) -> bytes:
    is_compressed = len(value) >= COMPRESS_FROM_BYTES
    header = HEADER.pack(MARK, is_compressed, zlib.crc32(value, zlib.crc32(key)))
    return header + (zlib.compress(value) if is_compressed else value)


def is_wrapped(stored: bytes) -> bool:
    return stored[:1] == MARK


def unwrap(stored: object, key: bytes, what: str) -> bytes:
    """`what` names the value, should it be damaged."""
    if isinstance(stored, bytes) and not is_wrapped(stored):
        return stored
    try:
        if isinstance(stored, bytes):  # In SQLite, one wrong byte can also change a value's type.
            _, is_compressed, checksum = HEADER.unpack_from(stored)
            body = stored[HEADER.size :]
            value = zlib.decompress(body) if is_compressed else body
            if zlib.crc32(value, zlib.crc32(key)) == checksum:
                return value
    except (struct.error, zlib.error):
        pass
    raise Damaged(f"{what} is damaged.")
