"""The three networks: plain 3x3 convolutions, which cv2.dnn runs fastest."""

import torch
from torch import Tensor, nn

from dicetable_vision.recognition.labels import LABELS
from dicetable_vision.watcher.segmenter import Part
from training.props import CLASSES


def _layer(before: int, after: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(before, after, kernel, stride, kernel // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


def _doubled(features: Tensor) -> Tensor:
    return nn.functional.interpolate(features, scale_factor=2.0)


class _Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(_layer(width, width), _layer(width, width)[:2])

    def forward(self, features: Tensor) -> Tensor:
        return torch.relu(features + self.layers(features))


def _opponent_colours() -> nn.Conv2d:
    """Gives brightness and two hues, since from blue, green and red, colour is learnt late."""
    layer = nn.Conv2d(3, 3, 1, bias=False).requires_grad_(False)
    mixing = ((0.33, 0.33, 0.33), (1.5, -0.75, -0.75), (0, 2, -2))
    layer.weight.data = torch.tensor(mixing)[..., None, None]
    return layer


class DetectorNet(nn.Module):
    """Gives, for each 8 px cell, the logit of a die's centre, the way to it, and its log size."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(
            _layer(3, 16, 2), _layer(16, 24, 2), _layer(24, 40, 2), _Residual(40)
        )
        self.coarse = nn.Sequential(
            _layer(40, 64, 2), _Residual(64), _Residual(64), _layer(64, 40, kernel=1)
        )
        self.head = nn.Sequential(_layer(40, 40), nn.Conv2d(40, 5, 1))
        with torch.no_grad():
            self.head[1].bias[0] = -4

    def forward(self, pictures: Tensor) -> Tensor:
        fine = self.fine(pictures)
        return self.head(fine + _doubled(self.coarse(fine)))


class ClassifierNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.embed = nn.Sequential(
            _opponent_colours(),
            *(_layer(3, 24, 2), _layer(24, 48, 2), _Residual(48)),
            *(_layer(48, 96, 2), _Residual(96), _layer(96, 160, 2), _layer(160, 256, kernel=1)),
            *(nn.AdaptiveAvgPool2d(1), nn.Flatten()),
        )
        self.head = nn.Linear(256, len(CLASSES))

    def forward(self, views: Tensor) -> Tensor:
        return self.head(self.embed(views))


class ShippedClassifier(nn.Module):
    """Gives each label's probability, then the embedding that taught dice are told apart by."""

    def __init__(self, trained: ClassifierNet) -> None:
        super().__init__()
        self.trained = trained
        self.merge = nn.Linear(len(CLASSES), len(LABELS), bias=False)
        mark_of_class = torch.arange(len(CLASSES)).clamp(max=len(LABELS) - 1)
        self.merge.weight.data = nn.functional.one_hot(mark_of_class).T.float()

    def forward(self, views: Tensor) -> Tensor:
        embedding = self.trained.embed(views)
        return torch.cat((self.merge(self.trained.head(embedding).softmax(1)), embedding), 1)


class SegmenterNet(nn.Module):
    """Gives the logit of each `Part` for each 4 px cell of a view and its change."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_layer(4, 12, 2), _layer(12, 16, 2))
        self.middle = nn.Sequential(_layer(16, 32, 2), _layer(32, 32))
        self.coarse = nn.Sequential(_layer(32, 48, 2), _Residual(48), _layer(48, 32, kernel=1))
        self.back = _layer(32, 16)
        self.head = nn.Sequential(_layer(16, 16), nn.Conv2d(16, len(Part), 1))

    def forward(self, views: Tensor) -> Tensor:
        fine = self.fine(views)
        middle = self.middle(fine)
        middle = self.back(middle + _doubled(self.coarse(middle)))
        return self.head(fine + _doubled(middle))


class LeanNet(nn.Module):
    """Gives the way that a die's clearest face points, in radians, and the log of its error."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            *(_layer(3, 16, 2), _layer(16, 24), _layer(24, 40, 2), _layer(40, 40)),
            *(_layer(40, 64, 2), _layer(64, 64, 2), nn.Flatten(), nn.Linear(256, 3)),
        )

    def forward(self, views: Tensor) -> Tensor:
        return self.layers(views)
