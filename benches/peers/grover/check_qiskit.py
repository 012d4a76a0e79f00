"""Load circuits from `qcg grover circuit` in Qiskit, and compare the probabilities.

Usage: check_qiskit.py [QCG], where QCG is the path of the `qcg` command.
"""

import json
import subprocess
import sys

import qiskit
from qiskit import qasm2
from qiskit.quantum_info import Statevector

CASES = [
    "--items 1 --marked 0",
    "--items 2 --marked 1 --iterations 1",
    "--items 4 --marked 2",
    "--items 8 --iterations 2",
    "--items 13 --marked 0,7,12 --iterations 3",
    "--items 16 --marked 5 --iterations 0",
    "--items 64 --marked 9,33",
    "--items 100 --marked 70",
    "--items 1000 --marked 123,999 --iterations 4",
    "--stones 50 --family hard --seed 1 --iterations 4",
    "--stones 45 --family balanced --seed 2 --iterations 2",
]
TOLERANCE = 1e-9


def largest_difference(qcg: str, case: str) -> float:
    command = [qcg, "grover", "circuit", "--json", *case.split()]
    ours = json.loads(subprocess.check_output(command))
    circuit = qasm2.loads(ours["qasm"], strict=True)
    circuit.remove_final_measurements()
    # Unrolled, so that Qiskit applies small gates and builds no matrix for a large one.
    unrolled = circuit.decompose(
        ["prepare", "oracle", "diffuse", "negate_ones"], reps=2
    )
    theirs = Statevector(unrolled).probabilities()
    padded = ours["probabilities"] + [0.0] * (len(theirs) - ours["items"])
    return float(max(abs(a - b) for a, b in zip(padded, theirs, strict=True)))


def main() -> None:
    qcg = sys.argv[1] if len(sys.argv) > 1 else "qcg"
    print(f"Qiskit {qiskit.__version__}")
    differences = [largest_difference(qcg, case) for case in CASES]
    for case, difference in zip(CASES, differences, strict=True):
        print(f"{difference:8.1e}  {case}")
    if not all(difference < TOLERANCE for difference in differences):
        sys.exit("the probabilities differ")


if __name__ == "__main__":
    main()
