"""From one text to one vector, with onnxruntime."""

import os

# onnxruntime reports to its maker unless this is set before it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import numpy as np
import onnxruntime
import regex
from tokenizers import Tokenizer

from shelver_engine.arrays import Floats
from shelver_engine.errors import ShelverError

_CHARACTERS = 20_000  # Read from the start of a text.
_PASSAGE_TOKENS = 126  # With its two markers, the length that the models were trained on.
_OPENING_PASSAGES = 2
_LATER_PASSAGES = 2
_FIRST_PASSAGE_WEIGHT = 2.0
_CAPITALS = regex.compile(r"\p{Lu}[^\p{Ll}]{2,}\p{Lu}(?!\p{Ll})")  # Four or more: not DNA.
_LOOSE_PUNCTUATION = regex.compile(r"(?<![\p{L}\p{M}\p{N}])\p{P}+|\p{P}+(?![\p{L}\p{N}])")


class Network:
    """A sentence transformer, mean-pooled."""

    def __init__(self, model: bytes, tokenizer: bytes, plain_text: bool = False) -> None:
        self._plain_text = plain_text
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        try:
            self._tokenizer = Tokenizer.from_str(tokenizer.decode()).compile()
            self._session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
            self._inputs = [given.name for given in self._session.get_inputs()]
            self._start, self._end = self._tokenizer.encode("", padding=None).ids
            (self.dimensions,) = self._passage_vector([]).shape
        except Exception as error:  # Neither library has a common class for its errors.
            raise ShelverError(
                "The encoder's files are damaged, or are not a sentence encoder. "
                "Download the encoder again, or choose another folder."
            ) from error

    def vector(self, text: str) -> Floats:
        """The weighted mean of a few passages' vectors, at unit length."""
        first, *later = self.passages(text)
        total = _FIRST_PASSAGE_WEIGHT * self._passage_vector(first)
        for passage in later:
            total += len(passage) / _PASSAGE_TOKENS * self._passage_vector(passage)
        return _unit(total)

    def passages(self, text: str) -> list[list[int]]:
        """The opening passages, and a few spread over the rest: a long text costs no more."""
        text = text[:_CHARACTERS].encode("utf-8", "replace").decode()  # No lone surrogates.
        tokens = self._tokenizer.encode(
            _plain(text) if self._plain_text else text,
            add_special_tokens=False,
            encode_special_tokens=True,
            padding=None,
            truncation=None,
        ).ids
        starts = list(range(0, max(len(tokens), 1), _PASSAGE_TOKENS))
        rest = starts[_OPENING_PASSAGES:]
        if len(rest) > _LATER_PASSAGES:
            rest = [rest[part * len(rest) // _LATER_PASSAGES] for part in range(_LATER_PASSAGES)]
        return [tokens[at : at + _PASSAGE_TOKENS] for at in starts[:_OPENING_PASSAGES] + rest]

    def _passage_vector(self, tokens: list[int]) -> Floats:
        ids = np.array([[self._start, *tokens, self._end]], np.int64)
        known = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        states = self._session.run(None, {name: known[name] for name in self._inputs})[0]
        return _unit(states[0].sum(axis=0))


def _plain(text: str) -> str:
    lowered = _CAPITALS.sub(lambda run: run[0].lower(), text)
    return " ".join(_LOOSE_PUNCTUATION.sub(" ", lowered).split())


def _unit(vector: Floats) -> Floats:
    unit: Floats = vector / np.sqrt(vector @ vector)
    return unit
