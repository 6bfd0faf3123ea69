"""Two states: galois eliminates, and vectors are packed into ints, where adding is XOR."""

from .elimination import eliminate
from .engine import BinaryEngine
from .top_row import chase_down, reduce_to_top_row

__all__ = ["BinaryEngine", "chase_down", "eliminate", "reduce_to_top_row"]
