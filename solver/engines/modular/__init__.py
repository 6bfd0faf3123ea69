"""Three to ten states. galois has no ring such as Z/4 or Z/6, so the algebra is done here."""

from .engine import ModularEngine

__all__ = ["ModularEngine"]
