"""The Blend as a Shelver method, with the built-in topics where a project has them."""

from shelver_engine.arrays import Arrays
from shelver_engine.encoders.contract import TextEncoder
from shelver_engine.methods.blend import model, training
from shelver_engine.methods.blend.topics.model import TOPICS_KEY, load_topical
from shelver_engine.methods.blend.topics.training import train_topical
from shelver_engine.methods.contract import Examples, Method, Model
from shelver_engine.methods.options import Options
from shelver_engine.progress import Progress


def train(
    examples: Examples, options: Options, encoder: TextEncoder | None, progress: Progress
) -> Model:
    return (train_topical if examples.topics and options.topics else training.train)(
        examples, options, encoder, progress
    )


def load(arrays: Arrays, options: Options) -> Model:
    return (load_topical if TOPICS_KEY in arrays else model.load)(arrays, options)


METHOD = Method(train, load)
