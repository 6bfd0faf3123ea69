"""Which engine a circuit gets."""

from ..checkpoint import Checkpoint
from .binary import BinaryEngine, eliminate, reduce_to_top_row
from .modular import ModularEngine
from .protocol import Circuit, Engine


def build_engine(circuit: Circuit, checkpoint: Checkpoint) -> Engine:
    if circuit.states > 2:
        return ModularEngine(circuit.matrix(), circuit.states, checkpoint)
    if size := circuit.classic_size:
        return BinaryEngine(reduce_to_top_row(*size, checkpoint), checkpoint, size)
    return BinaryEngine(eliminate(circuit.matrix(), checkpoint), checkpoint)
