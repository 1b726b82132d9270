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

    def run(self, picture: Array, zero: int, unit: int) -> Array:
        """Takes BGR bytes, and gives the network how many `unit`s each is above `zero`."""
        # Bytes are quicker than floats to sort into colours, and to hand over.
        colours = np.array([cv2.split(picture)])
        self._net.setInput(colours, scalefactor=1 / unit, mean=(zero,) * 4)
        return np.asarray(self._net.forward()[0])

    def run_together(self, pictures: Array) -> Array:
        """Takes several pictures as floats, which is quicker than one at a time."""
        self._net.setInput(np.ascontiguousarray(pictures.transpose(0, 3, 1, 2)))
        return np.asarray(self._net.forward())
