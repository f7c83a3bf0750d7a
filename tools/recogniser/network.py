"""The network, and the file in which src/page/network.rs finds its weights."""

from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import Tensor, nn

from .alphabet import MARKS, SIGNS
from .strips import FRAME

FEATURES = 192
# What each frame gives: its sign, its mark, the centres among its columns, and the row's shape.
OUTPUTS = [len(SIGNS), len(MARKS), FRAME, 3]


class Layer(nn.Module):
    def __init__(
        self, inputs: int, outputs: int, kernel: tuple[int, int], stride: int, padding: tuple[int, int], gap: int = 1
    ) -> None:
        super().__init__()
        self.convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding, (1, gap), bias=False)
        self.norm = nn.BatchNorm2d(outputs)

    def forward(self, inputs: Tensor) -> Tensor:
        return torch.relu_(self.norm(self.convolution(inputs)))

    def folded(self) -> tuple[Tensor, Tensor]:
        """The weights and the bias of one convolution that does the normalising too."""
        mean, variance = self.norm.running_mean, self.norm.running_var
        assert mean is not None and variance is not None
        scale = self.norm.weight / torch.sqrt(variance + self.norm.eps)
        return self.convolution.weight * scale[:, None, None, None], self.norm.bias - mean * scale


class Network(nn.Module):
    """It sees about four signs at a time: enough for their pitch and size, but not for words."""

    def __init__(self) -> None:
        super().__init__()
        self.eye = [
            Layer(1, 24, (4, 4), 2, (1, 1)),
            Layer(24, 56, (4, 4), 2, (1, 1)),
            Layer(56, 64, (3, 3), 1, (0, 1)),
            Layer(64, FEATURES, (5, 1), 1, (0, 0)),
        ]
        self.context = [Layer(FEATURES, FEATURES, (1, 3), 1, (0, gap), gap) for gap in (1, 3)]
        self.layers = nn.ModuleList(self.eye + self.context)
        self.head = nn.Conv2d(FEATURES, sum(OUTPUTS), 1)

    def forward(self, strips: Tensor) -> list[Tensor]:
        features = strips[:, None]
        for layer in self.eye:
            features = layer(features)
        for layer in self.context:
            features = features + layer(features)
        return list(self.head(features)[:, :, 0].split(OUTPUTS, dim=1))

    def save(self, path: Path) -> None:
        assert self.head.bias is not None
        pairs = [layer.folded() for layer in self.eye + self.context] + [(self.head.weight, self.head.bias)]
        tensors = {}
        for index, (weights, bias) in enumerate(pairs):
            # Across, down, inputs, outputs: the order in which the reader gathers them.
            tensors[f"{index}.weights"] = weights.detach().permute(3, 2, 1, 0).contiguous().half()
            tensors[f"{index}.bias"] = bias.detach().half()
        save_file(tensors, path, {"signs": SIGNS})
