"""The real model, as it was converted."""

import onnx
import pytest
from onnx import numpy_helper

from referee.hearing import models


def test_no_sum_can_overflow_on_a_processor_without_vnni():
    folder = models.installed().get(models.BEST) or pytest.skip(f"{models.BEST} is not installed")
    graph = onnx.load(folder / "model.onnx", load_external_data=False).graph
    heaviest = []
    for tensor in graph.initializer:
        if tensor.data_type == onnx.TensorProto.INT8 and len(tensor.dims) == 2:
            weights = numpy_helper.to_array(tensor, str(folder)).astype("int16")
            heaviest.append(int(abs(weights[::2] + weights[1::2]).max()))
    assert 255 * max(heaviest) < 2**15
