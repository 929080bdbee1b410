"""From a BERT or MPNet network in safetensors to the same network in 8-bit ONNX.

The result depends on nothing but the weights, so an encoder has one fingerprint on every computer.
It reads one passage at a time, without padding. Shapes: t tokens, d dimensions, h heads.
"""

import json
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper
from safetensors import safe_open

from shelver_engine.progress import Progress

_STEP = "Preparing the encoder"
_TOKENS = 128  # The longest passage, with its markers.
_ROWS_AT_ONCE = 8_192  # Of a table of weights, to keep memory low.
# Processors without VNNI add two byte products in 16 bits, which overflows with larger weights.
_LARGEST_FACTOR = 63
_LARGEST_BYTE = 127
# Within a layer: the query, key and value, the projection after them, and its normalisation.
_ATTENTION = {
    "bert": ("self.query", "self.key", "self.value", "output.dense", "output.LayerNorm"),
    "mpnet": ("attn.q", "attn.k", "attn.v", "attn.o", "LayerNorm"),
}
_MPNET_FIRST_POSITION = 2
_MPNET_FARTHEST = 128  # Tokens further apart than this are all equally far.


def rebuild(config_file: Path, weights_file: Path, progress: Progress) -> bytes:
    config = json.loads(config_file.read_bytes())
    with safe_open(weights_file, "numpy") as weights:
        graph = _Graph(config, weights)
        states, bias = graph.embeddings()
        for layer in range(config["num_hidden_layers"]):
            progress.report(_STEP, layer, config["num_hidden_layers"])
            states = graph.layer(f"encoder.layer.{layer}", states, bias)
        return graph.serialised(states)


class _Graph:
    """Each method adds nodes, and returns the name of their result."""

    def __init__(self, config: dict[str, Any], weights: Any) -> None:
        self._config, self._weights = config, weights
        self._heads: int = config["num_attention_heads"]
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []

    def embeddings(self) -> tuple[str, str | None]:
        """The (1, t, d) states, and what MPNet adds to each layer's (h, t, t) attention."""
        table = self._bytes("embeddings.word_embeddings", _LARGEST_BYTE)
        words, scales = (self._node("Gather", part, "input_ids") for part in table)
        words = self._node("Mul", self._node("Cast", words, to=TensorProto.FLOAT), scales)
        length = self._node("Shape", "input_ids", start=1)
        positions, bias = self._weight("embeddings.position_embeddings"), None
        if self._config["model_type"] == "mpnet":
            positions = positions[_MPNET_FIRST_POSITION:]
            by_bucket = self._weight("encoder.relative_attention_bias").T
            bias = self._opening(by_bucket[:, _distance_buckets(by_bucket.shape[1])], length, 1, 2)
        else:
            positions = positions + self._weight("embeddings.token_type_embeddings")[0]
        places = self._opening(positions[:_TOKENS], length, 0)
        return self._normalised_sum("embeddings.LayerNorm", words, places), bias

    def layer(self, name: str, states: str, bias: str | None) -> str:
        parts = _ATTENTION[self._config["model_type"]]
        query, key, value, output, norm = (f"{name}.attention.{part}" for part in parts)

        def by_head(part: str, order: Sequence[int]) -> str:
            shape = np.array([0, 0, self._heads, -1], np.int64)
            split = self._node("Reshape", self._dense(part, states), shape)
            return self._node("Transpose", split, perm=order)

        scores = self._node("MatMul", by_head(query, (0, 2, 1, 3)), by_head(key, (0, 2, 3, 1)))
        scale = np.array(math.sqrt(self._config["hidden_size"] // self._heads), np.float32)
        scores = self._node("Div", scores, scale)
        shares = self._node("Softmax", self._node("Add", scores, bias) if bias else scores)
        mixed = self._node("MatMul", shares, by_head(value, (0, 2, 1, 3)))
        mixed = self._node("Transpose", mixed, perm=(0, 2, 1, 3))
        mixed = self._node("Reshape", mixed, np.array([0, 0, -1], np.int64))
        states = self._normalised_sum(norm, self._dense(output, mixed), states)
        wide = self._node("Gelu", self._dense(f"{name}.intermediate.dense", states))
        narrow = self._dense(f"{name}.output.dense", wide)
        return self._normalised_sum(f"{name}.output.LayerNorm", narrow, states)

    def serialised(self, states: str) -> bytes:
        given = helper.make_tensor_value_info("input_ids", TensorProto.INT64, [1, "tokens"])
        result = helper.make_tensor_value_info(states, TensorProto.FLOAT, None)
        graph = helper.make_graph(self._nodes, "encoder", [given], [result], self._constants)
        model = helper.make_model(graph, ir_version=9, opset_imports=[helper.make_opsetid("", 20)])
        serialised: bytes = model.SerializeToString(deterministic=True)
        return serialised

    def _dense(self, name: str, states: str) -> str:
        factors, scales = self._bytes(name, _LARGEST_FACTOR)
        # A few tokens have huge values. On one scale with those, the rest would lose their detail.
        peaks = self._node("ReduceMax", self._node("Abs", states), np.array([-1], np.int64))
        states = self._node("Div", states, peaks)
        rounded, step, zero = outputs = [f"{name}.{part}" for part in ("rounded", "step", "zero")]
        self._nodes.append(helper.make_node("DynamicQuantizeLinear", [states], outputs))
        product = self._node("MatMulInteger", rounded, factors.T, zero)
        product = self._node("Cast", product, to=TensorProto.FLOAT)
        product = self._node("Mul", product, self._node("Mul", step, scales.ravel()))
        return self._node("Add", self._node("Mul", product, peaks), self._weight(name, "bias"))

    def _normalised_sum(self, name: str, first: str, second: str) -> str:
        return self._node(
            "LayerNormalization",
            self._node("Add", first, second),
            self._weight(name),
            self._weight(name, "bias"),
            epsilon=self._config["layer_norm_eps"],
        )

    def _opening(self, table: NDArray[Any], length: str, *axes: int) -> str:
        """The table's first t entries along each of these axes."""
        ends = self._node("Concat", *[length] * len(axes), axis=0)
        starts = np.zeros(len(axes), np.int64)
        return self._node("Slice", table, starts, ends, np.array(axes, np.int64))

    def _bytes(self, name: str, largest: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
        """The weights as whole numbers, and a column with the scale of each row."""
        table = self._weights.get_slice(f"{name}.weight")
        count, width = table.get_shape()
        whole, scales = np.empty((count, width), np.int8), np.empty((count, 1), np.float32)
        for start in range(0, count, _ROWS_AT_ONCE):
            rows = slice(start, min(start + _ROWS_AT_ONCE, count))
            block = table[rows]
            scales[rows] = np.abs(block).max(axis=1, keepdims=True, initial=1e-12) / largest
            whole[rows] = np.rint(block / scales[rows])
        return whole, scales

    def _weight(self, name: str, kind: str = "weight") -> NDArray[np.float32]:
        tensor: NDArray[np.float32] = self._weights.get_tensor(f"{name}.{kind}")
        return tensor

    def _node(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [given if isinstance(given, str) else self._constant(given) for given in inputs]
        result = f"node{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [result], **attributes))
        return result

    def _constant(self, values: NDArray[Any]) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(values, name))
        return name


def _distance_buckets(count: int) -> NDArray[np.int64]:
    """(t, t) Half of the buckets look ahead. In each half, near distances have one each, and the
    others share theirs on a logarithmic scale.
    """
    ahead = np.arange(_TOKENS) - np.arange(_TOKENS)[:, None]
    near = count // 4
    shared = near * (_MPNET_FARTHEST / near) ** (np.arange(near) / near)
    starts = np.concatenate([np.arange(near), shared - 1e-6])  # 16, 32 and 64 start a bucket.
    buckets: NDArray[np.int64] = np.searchsorted(starts, np.abs(ahead), "right") - 1
    return buckets + count // 2 * (ahead > 0)
