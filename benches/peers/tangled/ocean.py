"""Checks `qcg tangled export` and `qcg tangled score --samples` against the real dimod.

Use run.sh. Set QCG to a built `qcg` to save building one.
"""

import json
import os
import random
import subprocess
from typing import Any

import dimod
import numpy as np
from dwave.samplers import SimulatedAnnealingSampler

QCG = [os.environ["QCG"]] if "QCG" in os.environ else ["cargo", "run", "-q", "-p", "qcg-cli", "--"]


def tangled(*arguments: str, given: object = None) -> Any:
    text = subprocess.check_output(
        [*QCG, "tangled", *arguments], input=json.dumps(given), text=True
    )
    return json.loads(text)


def check(board: str) -> None:
    instance = tangled("export", board, "--format", "instance")
    vertices, edges = instance["vertices"], instance["edges"]
    dice = random.Random(board)
    colours = [dice.choice([1, 2, 2, 3, 3]) for _ in edges]
    position = [board, "".join(map(str, colours)), "--fixed"]

    model = dimod.BinaryQuadraticModel.from_serializable(tangled("export", *position))
    pairs = zip(edges, colours, strict=True)
    couplings = {tuple(edge): 2 * colour - 5 for edge, colour in pairs if colour > 1}
    assert model == dimod.BQM.from_ising(dict.fromkeys(range(vertices), 0), couplings)

    def influence(samples: dimod.SampleSet, **options: bool) -> Any:
        given = samples.to_serializable(**options)
        answer = tangled("score", *position, "--samples", "-", "--json", given=given)
        return answer["influence"]

    reads = SimulatedAnnealingSampler().sample(model, num_reads=200, num_sweeps=30, seed=1)
    order = dice.sample(range(vertices), vertices)
    z = reads.record.sample[:, [reads.variables.index(v) for v in range(vertices)]]
    wanted = (z.T.astype(float) @ z).sum(axis=0) / len(z) - 1
    shuffled = dimod.SampleSet.from_samples_bqm((z[:, order], order), model, sort_labels=False)
    binary = reads.change_vartype("BINARY", inplace=False)
    for samples in [reads, reads.aggregate(), shuffled, binary]:
        for packed in [True, False]:
            assert np.allclose(influence(samples, pack_samples=packed), wanted)
    if vertices <= 16:
        ground = dimod.ExactSolver().sample(model).lowest()
        exact = tangled("score", *position, "--json")["influence"]
        assert np.allclose(influence(ground), exact)
    print(f"ocean, {board}: the model and its sample sets agree with dimod")


if __name__ == "__main__":
    for name in ["k3", "petersen", "tesseract", "mutant-c60"]:
        check(name)
