"""Boards as people write them, and Flip game IDs. Each comes out as rows of digits."""

from .flip import is_flip_id, read_flip_id
from .notation import read_lines, read_text

__all__ = ["is_flip_id", "read_flip_id", "read_lines", "read_text"]
