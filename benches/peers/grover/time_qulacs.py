"""Time one Grover iteration in qulacs and in qcg, side by side on one core.

Usage: time_qulacs.py EXAMPLE [QUBITS], where EXAMPLE is the program built by
`cargo build --release -p qcg-solve --example grover`.
"""

import math
import os
import statistics
import subprocess
import sys
import time

os.environ["OMP_NUM_THREADS"] = os.environ["QULACS_NUM_THREADS"] = "1"

import numpy as np
from qulacs import QuantumCircuit, QuantumState, gate

ROUNDS = 7
ITERATIONS = 10


def iteration(qubits: int) -> QuantumCircuit:
    """The oracle for the last item, and the reflection about the uniform state."""
    oracle = gate.to_matrix_gate(gate.Z(0))
    negate_zero = gate.DenseMatrix(0, np.diag([-1, 1]))
    for qubit in range(1, qubits):
        oracle.add_control_qubit(qubit, 1)
        negate_zero.add_control_qubit(qubit, 0)
    circuit = QuantumCircuit(qubits)
    for phase in (oracle, negate_zero):
        circuit.add_gate(phase)
        for qubit in range(qubits):
            circuit.add_H_gate(qubit)
    return circuit


def time_peer(qubits: int) -> float:
    """The median seconds of an iteration. The state is checked against the sine law."""
    state = QuantumState(qubits)
    for qubit in range(qubits):
        gate.H(qubit).update_quantum_state(state)
    circuit = iteration(qubits)
    times = []
    for _ in range(ITERATIONS):
        started = time.process_time()
        circuit.update_quantum_state(state)
        times.append(time.process_time() - started)
    expected = math.sin((2 * ITERATIONS + 1) * math.asin(2 ** (-qubits / 2))) ** 2
    found = abs(state.get_amplitude(2**qubits - 1)) ** 2
    if not math.isclose(found, expected, rel_tol=1e-6):
        sys.exit(f"qulacs gives {found}, not {expected}")
    return statistics.median(times)


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    qubits = int(sys.argv[2]) if len(sys.argv) == 3 else 20
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    command = [sys.argv[1], "iterate", str(qubits)]
    pairs = [
        (time_peer(qubits), float(subprocess.check_output(command)))
        for _ in range(ROUNDS)
    ]
    peer, ours = (statistics.median(column) for column in zip(*pairs))
    ratios = [a / b for a, b in pairs]
    print(f"qulacs {peer * 1e3:.2f} ms, qcg {ours * 1e3:.3f} ms")
    print(f"ratio {peer / ours:.0f} (rounds: {min(ratios):.0f} to {max(ratios):.0f})")


if __name__ == "__main__":
    main()
