"""Loads and runs the shipped ONNX files."""

from pathlib import Path

import cv2
import numpy as np

from dicetable_vision.reading import VisionError
from dicetable_vision.recognition.preprocess import Array

MODELS = Path(__file__).parent.parent / "models"


class Network:
    """One model. cv2.dnn keeps state in it, so it belongs to one thread at a time."""

    def __init__(self, path: Path) -> None:
        try:
            self._net = cv2.dnn.readNetFromONNX(np.fromfile(path, np.uint8))
        except (OSError, cv2.error) as error:
            raise VisionError(f"{path} is missing or damaged: install dicetable again.") from error

    def run(self, picture: Array) -> Array:
        return np.asarray(self.run_together(picture[None])[0])

    def run_together(self, pictures: Array) -> Array:
        """The same answers as one at a time, but sooner."""
        self._net.setInput(np.ascontiguousarray(pictures.transpose(0, 3, 1, 2)))
        return np.asarray(self._net.forward())
