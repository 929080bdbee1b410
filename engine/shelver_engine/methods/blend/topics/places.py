"""The examples' classes and the topics' as one tree. Shapes: T topics, K classes, E of examples."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from shelver_engine.arrays import Floats, Integers
from shelver_engine.methods.certainty.fitting import softmax
from shelver_engine.methods.contract import TopicChoice
from shelver_engine.methods.lineages import Lineages
from shelver_engine.vocabulary.schemes.contract import USUAL_DEPTH, WHOLE
from shelver_engine.vocabulary.schemes.table import scheme_named
from shelver_engine.vocabulary.tree import ClassTree


@dataclass(frozen=True)
class Places:
    classes: tuple[str, ...]  # Those of the examples come first.
    lineages: Lineages
    topic_classes: Integers  # (T,) the class of each topic; -1 for one that is barred
    homes: Integers  # (K,) the topic's class that each lies in, itself if it is one, or -1

    @classmethod
    def of(
        cls, choice: TopicChoice, taught: Sequence[str], above: Sequence[Sequence[str]]
    ) -> "Places":
        classes = tuple(dict.fromkeys([*taught, *filter(None, choice.labels)]))
        positions = {label: position for position, label in enumerate(classes)}
        topical = {label: positions[label] for label in choice.labels if label}
        rules, tree = (
            scheme_named(choice.scheme),
            ClassTree.of(classes, None, choice.scheme, choice.depth),
        )

        def home(label: str) -> int:
            around = [
                label,
                *reversed(rules.ranges(label, WHOLE)),
                rules.class_of(label, USUAL_DEPTH),
            ]
            return next((topical[each] for each in around if each and each in topical), -1)

        own = dict(zip(taught, above, strict=True))
        return cls(
            classes,
            Lineages([tree.holders(label) or own.get(label, ()) for label in classes]),
            np.array([topical.get(label, -1) for label in choice.labels]),
            np.array([topical[label] if label in topical else home(label) for label in classes]),
        )

    def chances(self, logits: Floats, sizes: Integers) -> Floats:
        """(n, K) from the topics' logits. A class outside the scheme gets an average chance."""
        count, used = len(self.classes), np.flatnonzero(self.topic_classes >= 0)
        entries = np.ones(len(used)), (np.arange(len(used)), self.topic_classes[used])
        by_home = softmax(logits[:, used]) @ sparse.csr_array(entries, shape=(len(used), count))
        # A topic such as QA75-76 shares its chance with the numbers in it, by their examples. For a
        # new number it keeps as much as those have that were used only once.
        housed, is_home = self.homes >= 0, self.homes == np.arange(count)
        once = np.bincount(self.homes[housed], (sizes == 1)[housed], count)
        claims = sizes + is_home * (1 + once)
        shares = claims / np.bincount(self.homes[housed], claims[housed], count)[self.homes].clip(1)
        return np.where(housed, by_home[:, self.homes] * shares, 1 / count)

    def finest(self, logits: Floats, best: Integers) -> Integers:
        """(n,) the topic that holds most of the chance of each item's class, or -1."""
        own = (self.topic_classes == self.homes[best][:, None]) & (self.topic_classes >= 0)
        shares = softmax(np.where(own, logits, logits.min(initial=0) - 50))
        return np.where(own.any(axis=1) & (shares.max(axis=1) > 0.5), shares.argmax(axis=1), -1)
