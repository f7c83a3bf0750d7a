"""Trains the recogniser on rows that are drawn as it goes, and writes its weights."""

import argparse
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from .alphabet import INDEX, JUNK
from .network import Network
from .pins import PROJECT
from .strips import Strip, strips

BATCH = 32
REPORT = 250


def batches(seed: int) -> Iterator[list[Tensor]]:
    source = strips(seed)
    while True:
        batch: list[Strip] = list(islice(source, BATCH))
        yield [torch.from_numpy(np.stack(field)) for field in zip(*batch, strict=True)]


def loss_and_errors(network: Network, batch: list[Tensor]) -> tuple[Tensor, float]:
    ink, signs, marks, weights, shape, centres = batch
    read_signs, read_marks, read_centres, read_shape = network(ink)
    is_sign = (signs > INDEX[JUNK]) * weights
    frames = (
        functional.cross_entropy(read_signs, signs, reduction="none")
        + functional.cross_entropy(read_marks, marks, reduction="none")
    ) * weights
    frames += (
        0.5 * is_sign * functional.smooth_l1_loss(read_shape[:, :2], shape[:, :2], reduction="none", beta=0.2).sum(1)
    )
    frames += (
        0.1 * is_sign * functional.binary_cross_entropy_with_logits(read_shape[:, 2], shape[:, 2], reduction="none")
    )
    placing = functional.binary_cross_entropy_with_logits(read_centres.transpose(1, 2).flatten(1), centres)
    is_clear = is_sign == 1
    return frames.mean() + 2 * placing, float((read_signs.argmax(1) != signs)[is_clear].float().mean())


class Muon:
    """Momentum whose steps are made orthogonal, which learns far more from each batch than Adam."""

    def __init__(self, parameters: list[torch.nn.Parameter]) -> None:
        self.parameters = parameters
        self.momenta = [torch.zeros(len(weights), weights[0].numel()) for weights in parameters]

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for weights, momentum in zip(self.parameters, self.momenta, strict=True):
            assert weights.grad is not None
            gradient = weights.grad.reshape(momentum.shape)
            update = gradient + 0.9 * momentum.mul_(0.9).add_(gradient)
            update /= update.norm() + 1e-7
            for _ in range(4):
                square = update @ update.T
                update = 3.4445 * update + (-4.775 * square + 2.0315 * square @ square) @ update
            weights.mul_(1 - 0.03 * rate).sub_(update.reshape(weights.shape), alpha=rate)


def train(steps: int, seed: int, output: Path) -> None:
    torch.manual_seed(seed)
    network = Network().to(memory_format=torch.channels_last)
    inner = [layer.convolution.weight for layer in network.layers[1:]]
    muon = Muon(inner)
    adam = torch.optim.AdamW([p for p in network.parameters() if all(p is not q for q in inner)], betas=(0.9, 0.98))
    start, errors = time.monotonic(), 0.0
    for step, batch in zip(range(1, steps + 1), batches(seed), strict=False):
        pace = min(step / 100, 1.0, (steps - step) / (0.8 * steps) + 0.005)
        loss, wrong = loss_and_errors(network, batch)
        network.zero_grad()
        loss.backward()
        adam.param_groups[0]["lr"] = 0.003 * pace
        adam.step()
        muon.step(0.012 * pace)
        errors += wrong
        if step % REPORT == 0 or step == steps:
            print(f"step {step}: {errors / REPORT:.2%} of signs wrong, {time.monotonic() - start:.0f} s", flush=True)
            network.save(output)
            errors = 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=20000)
    parser.add_argument("--seed", type=int, default=1982)
    parser.add_argument("--output", type=Path, default=PROJECT / "src/page/recogniser.safetensors")
    arguments = parser.parse_args()
    # One thread adds in one order, so that a run can be repeated.
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    train(arguments.steps, arguments.seed, arguments.output)


if __name__ == "__main__":
    main()
