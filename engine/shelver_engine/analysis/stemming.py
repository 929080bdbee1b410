"""NLTK's Snowball stemmers, without the rest of NLTK.

`import nltk` runs the whole toolkit's imports, which takes over a second: longer than classifying
thousands of items. The stemmers need only a few small modules, so these are run by themselves,
privately. `sys.modules` is not touched, and an ordinary `import nltk` elsewhere still works.
"""

import builtins
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec, module_from_spec
from types import ModuleType, SimpleNamespace
from typing import TYPE_CHECKING, Any

from shelver_engine.analysis.language import OTHER

if TYPE_CHECKING:
    import nltk.stem.snowball  # noqa: F401  # Tells PyInstaller what to bundle.

# Every suffix that the English stemmer changes ends in one of these. Many words are spared it.
_ENGLISH_ENDINGS = ("s", "e", "l", "y", "i", "ed", "ing", "er", "ator", "ic", "nt", "ism", "ion")
_REMEMBERED = 100_000  # Stems, for the next batch or the next training.


def _spec(name: str) -> ModuleSpec:
    parent = name.rpartition(".")[0]
    if parent:
        spec = PathFinder.find_spec(name, _spec(parent).submodule_search_locations)
    else:
        spec = find_spec(name)
    if spec is None:
        raise ModuleNotFoundError(f"No module named {name!r}", name=name)
    return spec


@cache
def _module(name: str) -> ModuleType:
    spec = _spec(name)
    module = module_from_spec(spec)
    vars(module)["__builtins__"] = vars(builtins) | {"__import__": _import}
    assert spec.loader is not None
    spec.loader.exec_module(module)
    return module


def _import(
    name: str, scope: Any = None, local: Any = None, members: Sequence[str] = (), level: int = 0
) -> object:
    if name.partition(".")[0] != "nltk":
        return __import__(name, scope, local, members, level)
    if name == "nltk.corpus":  # Its downloadable stop lists, which are never asked for.
        return SimpleNamespace(stopwords=None)
    if _spec(name).submodule_search_locations is None:
        return _module(name)
    return SimpleNamespace(**{member: _module(f"{name}.{member}") for member in members})


@cache
def stemmer(language: str) -> Callable[[str], str]:
    """A function from a case-folded word to its stem, which is never empty."""
    if language == OTHER:
        return str
    snowball = _module("nltk.stem.snowball").SnowballStemmer
    endings = _ENGLISH_ENDINGS if language == "english" else ("",)

    @lru_cache(_REMEMBERED)
    def stem(word: str) -> str:
        if not (word.endswith(endings) and word.isalpha()):
            return word
        # The Arabic stemmer carries state from word to word, so it cannot be used twice.
        stemmed: str = (snowball(language) if language == "arabic" else shared).stem(word)
        return stemmed or word

    shared = snowball(language)
    return stem
