"""The steps that make the networks. Each runs on one core and leaves its result in a folder."""

import pickle
from dataclasses import dataclass
from pathlib import Path

import cv2
import torch
from torch import nn

from dicetable_vision.recognition import classifier, detector
from training import crops, labelling, paint, photos
from training.fit import classifier_loss, detector_loss, fit
from training.networks import ClassifierNet, DetectorNet
from training.photos import Photo
from training.props import Props, render_props
from training.scenes import Scenes
from training.views import Views


@dataclass(frozen=True)
class TrainingRound:
    """One round of training, which carries on from the round before."""

    photos: Path
    work: Path
    seed: int
    number: int

    def path(self, name: str) -> Path:
        return self.work / f"{name}-{self.number}"

    def render(self, dice: int) -> None:
        self._begin()
        render_props(self.photos, dice).save(self.path("props"))

    def label(self) -> None:
        """Has the networks of the round before box the photographs and hunt for look-alikes."""
        self._begin()
        finder = detector.Detector(self._before("detector").with_suffix(".onnx"))
        namer = classifier.Classifier(self._before("classifier").with_suffix(".onnx"))
        real = labelling.boxed(photos.dice_photos(self.photos), finder, namer)
        cut = crops.real_crops(real)
        cut += crops.printed_crops(cut, photos.poker_art(self.photos))
        cut += crops.false_alarms(Props.load(self._before("props")).tables, finder, namer)
        self.path("photos").write_bytes(pickle.dumps(real))
        self.path("crops").write_bytes(pickle.dumps(cut))

    def train_detector(self, steps: int, rate: float) -> None:
        self._begin()
        example = Scenes(self.path("props"), self._real()).example
        network, saved = self._resumed(DetectorNet(), "detector"), self.path("detector")
        fit(network, example, detector_loss, batch=24, steps=steps, rate=rate, saved=saved)

    def train_classifier(self, steps: int, rate: float) -> None:
        self._begin()
        example = Views(self.path("props"), self._crops()).example
        network, saved = self._resumed(ClassifierNet(), "classifier"), self.path("classifier")
        fit(network, example, classifier_loss, batch=128, steps=steps, rate=rate, saved=saved)

    def _begin(self) -> None:
        cv2.setNumThreads(1)
        torch.set_num_threads(1)
        torch.set_flush_denormal(True)
        seed = self.seed * 100 + self.number - 1
        torch.manual_seed(seed)
        paint.seed(seed)

    def _resumed(self, network: nn.Module, name: str) -> nn.Module:
        if self.number > 1:
            network.load_state_dict(torch.load(self._before(name).with_suffix(".pt")))
        return network

    def _before(self, name: str) -> Path:
        return self.work / f"{name}-{self.number - 1}"

    def _crops(self) -> list[crops.Crop]:
        if self.number > 1:
            return list(pickle.loads(self.path("crops").read_bytes()))
        return crops.real_crops(self._real())

    def _real(self) -> list[Photo]:
        if self.number > 1:
            return list(pickle.loads(self.path("photos").read_bytes()))
        every = photos.dice_photos(self.photos)
        return [photo for photo in every if photo.source in photos.BOX_SCALES and len(photo.boxes)]
