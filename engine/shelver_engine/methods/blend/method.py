"""The Blend as a Shelver method."""

from shelver_engine.methods.blend.model import load
from shelver_engine.methods.blend.training import train
from shelver_engine.methods.contract import Method

METHOD = Method(train, load)
