"""A made-up network in the hub's files, and its output worked out plainly in numpy."""

import json
import math

import numpy as np
from safetensors.numpy import save
from scipy.special import erf, softmax

from shelver_engine.encoders.rebuild import rebuild
from shelver_engine.encoders.table import (
    CONFIG_FILE,
    ENCODERS,
    MODEL_FILE,
    TOKENIZER_FILE,
    WEIGHTS_FILE,
)
from shelver_engine.progress import Progress
from shelver_engine.user_folder import user_folder

WORDS = ["[UNK]", "[CLS]", "[SEP]", *"abcdefghijklmnopqrstuvwxyz"]
WIDTH, HEADS, LAYERS = 32, 4, 2
ATTENTION = {
    "bert": ["self.query", "self.key", "self.value", "output.dense", "output.LayerNorm"],
    "mpnet": ["attn.q", "attn.k", "attn.v", "attn.o", "LayerNorm"],
}
GERMAN_TITLES = [
    f"Die Geschichte der Stadt und ihrer Kirchen, Band {part}" for part in "abcdefghijkl"
]


def install_tiny(*names):
    """Each is another network."""
    for name in names:
        network = TinyNetwork("bert", seed=list(ENCODERS).index(name))
        folder = network.write(user_folder() / ENCODERS[name].folder)
        model = rebuild(folder / CONFIG_FILE, folder / WEIGHTS_FILE, Progress())
        (folder / MODEL_FILE).write_bytes(model)


def write_titles(path, titles):
    rows = (f'"{title}",{("Odd", "Even")[row % 2]}\n' for row, title in enumerate(titles))
    path.write_text("title,class\n" + "".join(rows), encoding="utf-8")
    return path


class TinyNetwork:
    def __init__(self, family, seed=0):
        self.family, self.weights = family, {}
        random = np.random.default_rng(seed)

        def add(name, *shape, mean=0.0, spread=1.0):
            self.weights[f"{name}.weight"] = random.normal(mean, spread, shape).astype(np.float32)
            self.weights[f"{name}.bias"] = random.normal(0, 0.2, shape[0]).astype(np.float32)

        add("embeddings.word_embeddings", len(WORDS), WIDTH)
        add("embeddings.position_embeddings", 140, WIDTH)
        add("embeddings.token_type_embeddings", 2, WIDTH)
        add("embeddings.LayerNorm", WIDTH, mean=1, spread=0.2)
        add("encoder.relative_attention_bias", 32, HEADS, spread=2)
        for layer in range(LAYERS):
            *square, first_norm, wide, narrow, last_norm = self.parts(layer)
            for name in square:
                add(name, WIDTH, WIDTH, spread=0.2)
            add(wide, 2 * WIDTH, WIDTH, spread=0.2)
            add(narrow, WIDTH, 2 * WIDTH, spread=0.2)
            for name in (first_norm, last_norm):
                add(name, WIDTH, mean=1, spread=0.2)

    def parts(self, layer):
        parts = [f"attention.{part}" for part in ATTENTION[self.family]]
        parts += ["intermediate.dense", "output.dense", "output.LayerNorm"]
        return [f"encoder.layer.{layer}.{part}" for part in parts]

    def files(self):
        config = {
            "model_type": self.family,
            "hidden_size": WIDTH,
            "num_attention_heads": HEADS,
            "num_hidden_layers": LAYERS,
            "layer_norm_eps": 1e-5,
        }
        tokenizer = {
            "version": "1.0",
            "added_tokens": [],
            "pre_tokenizer": {"type": "Whitespace"},
            "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
            "model": {
                "type": "WordLevel",
                "vocab": {word: number for number, word in enumerate(WORDS)},
                "unk_token": "[UNK]",
            },
        }
        return {
            CONFIG_FILE: json.dumps(config).encode(),
            TOKENIZER_FILE: json.dumps(tokenizer).encode(),
            WEIGHTS_FILE: save(self.weights),
        }

    def write(self, folder):
        folder.mkdir(exist_ok=True)
        for name, content in self.files().items():
            (folder / name).write_bytes(content)
        return folder

    def states(self, ids):
        def weight(name):
            return self.weights[f"{name}.weight"]

        def dense(name, x):
            return x @ weight(name).T + self.weights[f"{name}.bias"]

        def norm(name, x):
            x = (x - x.mean(1, keepdims=True)) / np.sqrt(x.var(1, keepdims=True) + 1e-5)
            return x * weight(name) + self.weights[f"{name}.bias"]

        places = np.arange(len(ids))
        x, bias = weight("embeddings.word_embeddings")[ids], 0
        if self.family == "bert":
            x = x + weight("embeddings.position_embeddings")[places]
            x = x + weight("embeddings.token_type_embeddings")[0]
        else:
            x = x + weight("embeddings.position_embeddings")[places + 2]
            buckets = [[bucket(key - query) for key in places] for query in places]
            bias = weight("encoder.relative_attention_bias")[buckets].transpose(2, 0, 1)
        x = norm("embeddings.LayerNorm", x)
        for layer in range(LAYERS):
            *inputs, output, first_norm, wide, narrow, last_norm = self.parts(layer)
            query, key, value = (dense(name, x).reshape(len(ids), HEADS, -1) for name in inputs)
            scores = np.einsum("qhd,khd->hqk", query, key) / math.sqrt(WIDTH / HEADS) + bias
            mixed = np.einsum("hqk,khd->qhd", softmax(scores, axis=2), value)
            x = norm(first_norm, x + dense(output, mixed.reshape(x.shape)))
            inner = dense(wide, x)
            x = norm(last_norm, x + dense(narrow, inner * (1 + erf(inner / math.sqrt(2))) / 2))
        return x


def bucket(ahead):
    far = abs(ahead)
    return 16 * (ahead > 0) + (far if far < 8 else min(8 + int(2 * math.log2(far / 8)), 15))
