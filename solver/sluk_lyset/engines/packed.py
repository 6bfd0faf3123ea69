"""Vectors over GF(2) packed into ints, where adding is XOR.

The first lamp or button is the highest bit. So of two equally short solutions, the one that comes
first is the larger int.
"""

from collections.abc import Sequence
from functools import reduce
from itertools import compress
from operator import xor

import numpy as np

from .protocols import Matrix

_DIGITS = bytes.maketrans(b"\0\1", b"01")
_VALUES = bytes.maketrans(b"01", b"\0\1")


def from_values(values: bytes) -> int:
    return int(values.translate(_DIGITS) or b"0", 2)


def to_values(vector: int, size: int) -> bytes:
    """The inverse of `from_values`."""
    digits = bin(vector | 1 << size)  # begins "0b1": that extra bit keeps the leading zeros
    return digits.encode()[3:].translate(_VALUES)


def unpack(vector: int, size: int) -> Matrix:
    """Element k of the result is bit k."""
    packed = np.frombuffer(vector.to_bytes(-(-size // 8), "little"), np.uint8)
    return np.unpackbits(packed, count=size, bitorder="little")


def unpack_rows(vectors: Sequence[int], size: int) -> Matrix:
    return np.array([unpack(vector, size) for vector in vectors], np.uint8).reshape(
        len(vectors), size
    )


def pack_rows(matrix: Matrix) -> list[int]:
    packed = np.packbits(matrix, axis=1, bitorder="little")
    return [int.from_bytes(row.tobytes(), "little") for row in packed]


def span(vectors: Sequence[int]) -> list[int]:
    """Every sum of the vectors. Entry s adds those whose bit is set in s."""
    sums = [0]
    for vector in vectors:
        sums += [earlier ^ vector for earlier in sums]
    return sums


def int_bytes(bits: int) -> int:
    """About what an int of this width takes in a list."""
    return 40 + bits // 7


def combine(vectors: Sequence[int], chosen: bytes) -> int:
    """The sum of the vectors whose place in `chosen` is not 0."""
    return reduce(xor, compress(vectors, chosen), 0)
