"""The methods. Each is imported when first used, since the larger ones take a while to load."""

from importlib import import_module

from shelver_engine.arrays import Arrays
from shelver_engine.encoders.contract import TextEncoder
from shelver_engine.methods.contract import Examples, Method, Model
from shelver_engine.methods.options import Options
from shelver_engine.progress import Progress

METHODS = {
    "blend": "shelver_engine.methods.blend.method",
    "symbolic": "shelver_engine.methods.symbolic.method",
    "wf-icf": "shelver_engine.methods.wf_icf.method",
}


def _method(options: Options) -> Method:
    method: Method = import_module(METHODS[options.method]).METHOD
    return method


def train(
    examples: Examples, options: Options, encoder: TextEncoder | None, progress: Progress
) -> Model:
    return _method(options).train(examples, options, encoder, progress)


def load(arrays: Arrays, options: Options) -> Model:
    return _method(options).load(arrays, options)
