"""The networks of the BERT, RoBERTa and DeBERTa-v3 classifiers, for one pair of texts at a time.

Without batches there is no padding, and no pair can change the result of another.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from onnx import TensorProto

from annotation.text.matching.entailment.graph import Array, Graph, integers


class Bert:
    root = "bert"
    projections = ("query", "key", "value")
    head = ("bert.pooler.dense", "Tanh", "classifier")
    score_terms = 1
    inputs = {"embedded": (TensorProto.FLOAT, 2)}

    def __init__(self, config: Mapping[str, Any], tensor: Callable[[str], Array]) -> None:
        self.config, self.tensor = config, tensor
        self.heads = config["num_attention_heads"]
        self.head_size = config["hidden_size"] // self.heads
        self.words = tensor(f"{self.root}.embeddings.word_embeddings.weight")
        self.load_positions()

    @staticmethod
    def fits(config: Mapping[str, Any]) -> bool:
        """Whether this is the variant of the model that the network computes."""
        return (config["hidden_act"], config.get("position_embedding_type", "absolute")) == ("gelu", "absolute")

    def load_positions(self) -> None:
        self.positions = self.floats(f"{self.root}.embeddings.position_embeddings.weight")
        self.segments = self.floats(f"{self.root}.embeddings.token_type_embeddings.weight")

    def feed(self, tokens: Sequence[int], segments: Sequence[int]) -> dict[str, Array]:
        return {"embedded": self.words[tokens] + self.positions[: len(tokens)] + self.segments[segments]}

    def floats(self, name: str) -> Array:
        return self.tensor(name).astype(np.float32, copy=False)

    def pair(self, name: str) -> tuple[Array, Array]:
        return self.floats(f"{name}.weight"), self.floats(f"{name}.bias")

    def network(self) -> bytes:
        graph, layers = Graph(), self.config["num_hidden_layers"]
        rows = self.normalized(graph, "embedded", f"{self.root}.embeddings")
        for layer in range(layers):
            rows = self.layer(graph, rows, f"{self.root}.encoder.layer.{layer}")
        pooler, activation, classifier = self.head
        pooled = graph(activation, graph.linear(graph("Gather", rows, integers(0)), *self.pair(pooler)))
        return graph.serialized(self.inputs, graph.linear(pooled, *self.pair(classifier)))

    def normalized(self, graph: Graph, rows: str, name: str) -> str:
        return graph("LayerNormalization", rows, *self.pair(f"{name}.LayerNorm"), epsilon=self.config["layer_norm_eps"])

    def layer(self, graph: Graph, rows: str, name: str) -> str:
        attended = self.attention(graph, rows, f"{name}.attention.self")
        change = graph.quantized_linear(attended, *self.pair(f"{name}.attention.output.dense"))
        rows = self.normalized(graph, graph("Add", rows, change), f"{name}.attention.output")
        widened = graph("Gelu", graph.quantized_linear(rows, *self.pair(f"{name}.intermediate.dense")))
        change = graph.blockwise_linear(widened, *self.pair(f"{name}.output.dense"))
        return self.normalized(graph, graph("Add", rows, change), f"{name}.output")

    def attention(self, graph: Graph, rows: str, name: str) -> str:
        queries, keys, values = (
            self.by_head(graph, graph.quantized_linear(rows, *self.pair(f"{name}.{each}"))) for each in self.projections
        )
        scale = np.array((self.score_terms * self.head_size) ** -0.5, np.float32)
        shares = graph("Softmax", graph("Mul", self.scores(graph, queries, keys, name), scale))
        return graph("Reshape", graph("Transpose", graph("MatMul", shares, values), perm=[1, 0, 2]), integers(0, -1))

    def by_head(self, graph: Graph, rows: str) -> str:
        return graph("Transpose", graph("Reshape", rows, integers(0, self.heads, -1)), perm=[1, 0, 2])

    def scores(self, graph: Graph, queries: str, keys: str, name: str) -> str:
        return graph("MatMul", queries, graph("Transpose", keys, perm=[0, 2, 1]))


class Roberta(Bert):
    root = "roberta"
    head = ("classifier.dense", "Tanh", "classifier.out_proj")

    def feed(self, tokens: Sequence[int], segments: Sequence[int]) -> dict[str, Array]:
        positions = self.positions[self.config["pad_token_id"] + 1 :]
        return {"embedded": self.words[tokens] + positions[: len(tokens)] + self.segments[0]}


class Deberta(Bert):
    """Attention also looks at the distance between two tokens (He et al. 2021)."""

    root = "deberta"
    projections = ("query_proj", "key_proj", "value_proj")
    head = ("pooler.dense", "Gelu", "classifier")
    score_terms = 3
    inputs = {**Bert.inputs, "buckets": (TensorProto.INT64, 1), "bucket_of": (TensorProto.INT64, 3)}

    @staticmethod
    def fits(config: Mapping[str, Any]) -> bool:
        version_3 = {"position_biased_input": False, "share_att_key": True, "norm_rel_ebd": "layer_norm"}
        return Bert.fits(config) and version_3.items() <= config.items() and not config.get("conv_kernel_size")

    def load_positions(self) -> None:
        table = self.floats("deberta.encoder.rel_embeddings.weight")
        scale, shift = self.pair("deberta.encoder.LayerNorm")
        spread = np.sqrt(table.var(axis=1, keepdims=True) + self.config["layer_norm_eps"])
        self.positions = (table - table.mean(axis=1, keepdims=True)) / spread * scale + shift

    def feed(self, tokens: Sequence[int], segments: Sequence[int]) -> dict[str, Array]:
        count = len(tokens)
        buckets = self.bucket(np.arange(1 - count, count))
        bucket_of = (buckets - buckets[0])[np.subtract.outer(np.arange(count), np.arange(count)) + count - 1]
        return {
            "embedded": self.words[tokens].astype(np.float32),
            "buckets": np.arange(buckets[0], buckets[-1] + 1),
            "bucket_of": np.repeat(bucket_of[None], self.heads, axis=0),
        }

    def bucket(self, distances: Array) -> Array:
        """Near distances have a row of the table each, and far ones share rows on a logarithmic scale."""
        middle = self.config["position_buckets"]
        near, farthest = middle // 2, self.config["max_position_embeddings"] - 1
        size = np.abs(distances)
        far = np.ceil(np.log(np.maximum(size, near) / near) / np.log(farthest / near) * (near - 1)) + near
        return np.asarray(np.where(size <= near, size, far) * np.sign(distances) + middle, np.int64)

    def scores(self, graph: Graph, queries: str, keys: str, name: str) -> str:
        from_queries = graph(
            "GatherElements", self.by_distance(graph, queries, f"{name}.key_proj"), "bucket_of", axis=2
        )
        from_keys = graph(
            "GatherElements",
            self.by_distance(graph, keys, f"{name}.query_proj"),
            graph("Transpose", "bucket_of", perm=[0, 2, 1]),
            axis=2,
        )
        by_content = super().scores(graph, queries, keys, name)
        return graph("Add", graph("Add", by_content, from_queries), graph("Transpose", from_keys, perm=[0, 2, 1]))

    def by_distance(self, graph: Graph, rows: str, projection: str) -> str:
        weight, bias = self.pair(projection)
        table = (self.positions @ weight.T + bias).reshape(-1, self.heads, self.head_size).transpose(1, 0, 2)
        return graph("MatMul", rows, graph("Transpose", graph("Gather", table, "buckets", axis=1), perm=[0, 2, 1]))


ENCODERS = {"bert": Bert, "deberta-v2": Deberta, "roberta": Roberta, "xlm-roberta": Roberta}
