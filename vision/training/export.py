"""Writes a trained network as ONNX that cv2.dnn 4.10 can run."""

import io
import warnings
from pathlib import Path

import onnx
import torch
from torch import nn

from dicetable_vision.recognition.preprocess import VIEW_SIDE
from dicetable_vision.watcher.level import LEAN_SIDE
from training.networks import ClassifierNet, LeanNet, SegmenterNet, ShippedClassifier


def export(network: nn.Module, path: Path) -> None:
    channels, side, free = 3, 128, {2: "height", 3: "width"}
    if isinstance(network, ClassifierNet):
        network, side, free = ShippedClassifier(network), VIEW_SIDE, {0: "views"}
    elif isinstance(network, SegmenterNet):
        network, channels = nn.Sequential(network, nn.Softmax(1)), 4
    elif isinstance(network, LeanNet):
        side, free = LEAN_SIDE, {0: "views"}
    written = io.BytesIO()
    with warnings.catch_warnings():
        # The newer exporter starts at opset 18, which is past what older cv2.dnn reads.
        warnings.simplefilter("ignore", DeprecationWarning)
        torch.onnx.export(
            network.eval(),
            (torch.zeros(1, channels, side, side),),
            written,
            input_names=["pictures"],
            dynamic_axes={"pictures": free},
            opset_version=13,
            dynamo=False,
        )
    model = onnx.load_from_string(written.getvalue())
    for node in model.graph.node:
        node.doc_string = ""
    onnx.save(model, path)
