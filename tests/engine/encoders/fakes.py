"""Stand-ins for the pretrained encoder, and for the project that keeps its vectors."""

import re
import zlib
from functools import cache

import numpy as np


class FakeEncoder:
    """A text's vector is the sum of a random one for each word, and one for the word's topic."""

    def __init__(self, topics=None, fingerprint="fake", multilingual=False):
        self.fingerprint = fingerprint
        self.multilingual = multilingual
        self.asked = []
        self._topics = {
            word: topic for topic, words in (topics or {}).items() for word in words.split()
        }

    def encode(self, texts, progress):
        vectors = np.empty((len(texts), 96), np.float32)
        for row, text in enumerate(texts):
            progress.report("Encoding", row, len(texts))
            self.asked.append(text)
            words = re.findall(r"\w+", text.lower()) or [""]
            topics = [self._topics[word] for word in words if word in self._topics]
            vector = sum(map(_direction, words + topics * 2))
            vectors[row] = vector / np.linalg.norm(vector)
        return vectors


class MemoryStore:
    def __init__(self):
        self._vectors = {}

    def get(self, keys):
        return {key: self._vectors[key] for key in keys if key in self._vectors}

    def put(self, vectors):
        self._vectors.update(vectors)


@cache
def _direction(word):
    return np.random.default_rng(zlib.crc32(word.encode())).standard_normal(96)
