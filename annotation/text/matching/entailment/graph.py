"""Writes an ONNX graph, one operation a call."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper

Array = NDArray[Any]
RUNTIME_DOMAIN = "com.microsoft"
# Processors without VNNI add pairs of 8-bit products in 16 bits, which larger weights would overflow.
LARGEST_WEIGHT = 63
BLOCK = 128


class Graph:
    def __init__(self) -> None:
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def __call__(self, operation: str, *inputs: str | Array, **attributes: Any) -> str:
        """Adds an operation on earlier results and arrays, and names its result."""
        names = [each if isinstance(each, str) else self.constant(each) for each in inputs]
        result = f"result{len(self.nodes)}"
        self.nodes.append(helper.make_node(operation, names, [result], **attributes))
        return result

    def constant(self, array: Array) -> str:
        self.constants.append(numpy_helper.from_array(array, f"constant{len(self.constants)}"))
        return self.constants[-1].name

    def linear(self, rows: str, weight: Array, bias: Array) -> str:
        return self("Gemm", rows, weight, bias, transB=1)

    def quantized_linear(self, rows: str, weight: Array, bias: Array) -> str:
        """In 8 bits, with a scale for each token, since a few tokens have values far above the rest."""
        steps = np.abs(weight).max(axis=1) / LARGEST_WEIGHT + np.float32(1e-12)
        whole = np.rint(weight / steps[:, None]).astype(np.int8).T
        largest = self("ReduceMax", self("Abs", rows), integers(1))
        step, zero = np.array(1 / 127, np.float32), np.array(128, np.uint8)
        small = self("QuantizeLinear", self("Div", rows, largest), step, zero)
        product = self("MatMulIntegerToFloat", small, whole, step, steps, zero, domain=RUNTIME_DOMAIN)
        return self("Add", self("Mul", product, largest), bias)

    def blockwise_linear(self, rows: str, weight: Array, bias: Array) -> str:
        """In 8 bits, with a scale for each block of a token's values. Slower, but fit for the most uneven ones."""
        outputs, inputs = weight.shape
        blocks = np.pad(weight, ((0, 0), (0, -inputs % BLOCK))).reshape(outputs, -1, BLOCK)
        steps = np.abs(blocks).max(axis=2) / 127 + np.float32(1e-12)
        whole = (np.rint(blocks / steps[..., None]) + 128).astype(np.uint8)
        layout = {"K": inputs, "N": outputs, "bits": 8, "block_size": BLOCK, "accuracy_level": 4}
        return self("Add", self("MatMulNBits", rows, whole, steps, domain=RUNTIME_DOMAIN, **layout), bias)

    def serialized(self, inputs: Mapping[str, tuple[int, int]], output: str) -> bytes:
        """`inputs` gives the element type and the number of dimensions of each."""
        described = [helper.make_tensor_value_info(name, kind, [None] * rank) for name, (kind, rank) in inputs.items()]
        result = helper.make_tensor_value_info(output, TensorProto.FLOAT, None)
        graph = helper.make_graph(self.nodes, "entailment", described, [result], self.constants)
        versions = [helper.make_opsetid("", 20), helper.make_opsetid(RUNTIME_DOMAIN, 1)]
        return bytes(helper.make_model(graph, opset_imports=versions, ir_version=9).SerializeToString())


def integers(*values: int) -> Array:
    return np.array(values, np.int64)
