"""Builds an int8 ONNX model from the weights of NVIDIA's Parakeet CTC.

The network is a Fast Conformer (Rekesh and others, 2023). It takes a row of mel bands for each
10 ms, and gives a row of log-probabilities over its tokens for each 80 ms.
"""

from itertools import count
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

Array = NDArray[Any]

_WEIGHTS = "model.onnx.data"
_MOST_FRAMES = 200  # 16 s, more than any piece
_PAGE = 65_536  # weights that start on a page are mapped into memory, and not copied


def write(weights: Path, config: dict[str, Any], target: Path) -> None:
    with (target / _WEIGHTS).open("wb") as file:
        graph = _Graph(file)
        output = _Conformer(graph, weights, config).network("mels")
    onnx.save(graph.model("mels", output), target / "model.onnx")


class _Graph:
    """An ONNX graph, built by calling its operators by name. Large constants go to a file."""

    def __init__(self, weights: BinaryIO) -> None:
        self._weights = weights
        self._names = map("v{}".format, count())
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def __call__(self, operator: str, *inputs: str | Array | list[int], **settings: Any) -> str:
        names = [x if isinstance(x, str) else self._constant(np.asarray(x)) for x in inputs]
        output = next(self._names)
        self._nodes.append(helper.make_node(operator, names, [output], **settings))
        return output

    def model(self, first: str, last: str) -> onnx.ModelProto:
        given, gives = (
            helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in (first, last)
        )
        graph = helper.make_graph(self._nodes, "conformer", [given], [gives], self._constants)
        operators = [helper.make_opsetid("", 18), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=operators, ir_version=9)

    def _constant(self, array: Array) -> str:
        tensor = numpy_helper.from_array(array, next(self._names))
        if array.nbytes >= _PAGE:
            offset = self._weights.seek(-self._weights.tell() % _PAGE, 1)
            length = self._weights.write(tensor.raw_data)
            onnx.external_data_helper.set_external_data(tensor, _WEIGHTS, offset, length)
            tensor.ClearField("raw_data")
        self._constants.append(TensorProto.FromString(tensor.SerializeToString()))
        return str(tensor.name)


class _Conformer:
    def __init__(self, graph: _Graph, weights: Path, config: dict[str, Any]) -> None:
        self._op, self._file = graph, weights
        self._layers, self._heads = config["num_hidden_layers"], config["num_attention_heads"]
        self._width = config["hidden_size"]
        self._scale = self._width**0.5 if config["scale_input"] else 1.0

    def network(self, mels: str) -> str:
        op, x = self._op, self._subsample(mels)
        frames = op("Shape", x, end=1)
        for number in range(self._layers):
            at = f"encoder.layers.{number}"
            x = op("Add", x, self._feed_forward(x, at, 1))
            x = op("Add", x, self._attention(self._norm(x, f"{at}.norm_self_att"), at, frames))
            x = op("Add", x, self._convolution(self._norm(x, f"{at}.norm_conv"), f"{at}.conv"))
            x = op("Add", x, self._feed_forward(x, at, 2))
            x = self._norm(x, f"{at}.norm_out")
        return op("LogSoftmax", self._exact_linear(x, "ctc_head"))

    def _subsample(self, mels: str) -> str:
        op, at = self._op, "encoder.subsampling"
        halve = {"strides": [2, 2], "pads": [1, 1, 1, 1]}
        x = op("Unsqueeze", mels, [0, 1])
        x = op("Relu", op("Conv", x, *self._affine(f"{at}.layers.0"), **halve))
        for number in 2, 5:
            weight, bias = self._affine(f"{at}.layers.{number}")
            x = op("Conv", x, weight, bias, group=len(bias), **halve)
            x = op("Relu", op("Conv", x, *self._affine(f"{at}.layers.{number + 1}")))
        x = op("Flatten", op("Transpose", x, perm=[0, 2, 1, 3]), axis=2)
        return self._exact_linear(x, f"{at}.linear", self._scale)

    def _feed_forward(self, x: str, layer: str, which: int) -> str:
        at = f"{layer}.feed_forward{which}"
        # The norm's gain and shift go into the weights. Applied here, they would make a few
        # inputs so large that the rest were rounded away.
        gain, shift = self._affine(f"{layer}.norm_feed_forward{which}")
        weight, bias = self._affine(f"{at}.linear1")
        x = self._op("LayerNormalization", x, np.ones_like(gain))
        x = self._swish(self._linear(x, weight * gain, bias + weight @ shift))
        return self._linear(x, *(part / 2 for part in self._affine(f"{at}.linear2")))

    def _attention(self, x: str, layer: str, frames: str) -> str:
        op, at, size = self._op, f"{layer}.self_attn", self._width // self._heads

        def heads(name: str, order: list[int]) -> str:
            projected = self._linear(x, *self._affine(f"{at}.{name}_proj"))
            return op("Transpose", op("Reshape", projected, [0, self._heads, size]), perm=order)

        query, keys, values = heads("q", [1, 0, 2]), heads("k", [1, 2, 0]), heads("v", [1, 0, 2])
        for_content, for_place = (
            op("Add", query, self._tensor(f"{at}.bias_{name}")[:, None]) for name in "uv"
        )
        scores = op("Add", op("MatMul", for_content, keys), self._by_place(for_place, at, frames))
        shares = op("Softmax", op("Mul", scores, np.array(size**-0.5, np.float32)))
        mixed = op("Transpose", op("MatMul", shares, values), perm=[1, 0, 2])
        return self._linear(op("Flatten", mixed), *self._affine(f"{at}.o_proj"))

    def _by_place(self, query: str, at: str, frames: str) -> str:
        """How much each frame attends to each other, going only by how far apart they are."""
        op = self._op
        distances = np.arange(_MOST_FRAMES - 1, -_MOST_FRAMES - 1, -1)
        angles = distances[:, None] / 10_000 ** (np.arange(0, self._width, 2) / self._width)
        waves = np.stack([np.sin(angles), np.cos(angles)], -1).reshape(len(distances), -1)
        keys = self._tensor(f"{at}.relative_k_proj.weight") @ waves.T.astype(np.float32)
        needed = op("Sub", [_MOST_FRAMES], frames), op("Add", [_MOST_FRAMES], frames), [2]
        scores = op(
            "MatMul", query, op("Slice", keys.reshape(self._heads, -1, len(waves)), *needed)
        )
        # Read again in rows one shorter, each frame's distances line up with the other frames.
        flat = op("Slice", op("Flatten", scores), op("Sub", frames, [1]), [-1], [1])
        skewed = op("Reshape", flat, op("Concat", [self._heads], frames, [-1], axis=0))
        return op("Slice", skewed, [0], frames, [2])

    def _convolution(self, x: str, at: str) -> str:
        op = self._op
        weights, biases = (np.split(part, 2) for part in self._affine(f"{at}.pointwise_conv1"))
        signal, gate = (self._linear(x, *half) for half in zip(weights, biases, strict=True))
        x = op("Mul", signal, op("Sigmoid", gate))
        # The batch norm that follows is folded into the filter.
        weight, bias = self._affine(f"{at}.depthwise_conv")
        gain, shift = self._affine(f"{at}.norm")
        gain = gain / np.sqrt(self._tensor(f"{at}.norm.running_var") + 1e-5)
        bias = (bias - self._tensor(f"{at}.norm.running_mean")) * gain + shift
        weight, reach = (weight * gain[:, None, None])[:, None], weight.shape[-1] // 2
        x = op("Unsqueeze", op("Transpose", x), [0, 2])
        x = op("Conv", x, weight, bias, group=self._width, pads=[0, reach, 0, reach])
        x = self._swish(op("Transpose", op("Squeeze", x, [0, 2])))
        return self._linear(x, *self._affine(f"{at}.pointwise_conv2"))

    def _linear(self, x: str, weight: Array, bias: Array) -> str:
        """In whole numbers, with a scale for each output."""
        weight = weight.reshape(len(bias), -1)
        # An x86 processor without VNNI multiplies neighbouring weights by a byte each, and adds
        # them in 16 bits. If that can overflow, the model hears nothing at all.
        pairs = weight[:, ::2] + weight[:, 1::2]
        scales = np.abs(np.hstack([weight, pairs])).max(axis=1) / 127 + 1e-12
        whole = np.rint(weight / scales[:, None]).astype(np.int8).T
        zeros = np.zeros(len(bias), np.int8)
        return self._op(
            "DynamicQuantizeMatMul", x, whole, scales, zeros, bias, domain="com.microsoft"
        )

    def _exact_linear(self, x: str, name: str, scale: float = 1.0) -> str:
        weight, bias = self._affine(name)
        return self._op("Gemm", x, weight.reshape(len(bias), -1).T * scale, bias * scale)

    def _swish(self, x: str) -> str:
        return self._op("Mul", x, self._op("Sigmoid", x))

    def _norm(self, x: str, name: str) -> str:
        return self._op("LayerNormalization", x, *self._affine(name))

    def _affine(self, name: str) -> tuple[Array, Array]:
        return self._tensor(f"{name}.weight"), self._tensor(f"{name}.bias")

    def _tensor(self, name: str) -> Array:
        # Opened afresh each time, or all 2.4 GB would come to be in memory.
        with safe_open(self._file, "np") as file:
            return np.asarray(file.get_tensor(name), np.float32)
