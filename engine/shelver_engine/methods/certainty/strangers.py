"""How likely an item is to belong to none of the classes under a node.

Scores only weigh classes against each other, so this goes by what the item has in common with its
best class. Shapes: n items, K classes, G nodes, F measures.
"""

from dataclasses import dataclass

import numpy as np

from shelver_engine.analysis.terms import Sparse
from shelver_engine.analysis.weighting import row_sums, with_values
from shelver_engine.arrays import Flags, Floats, Integers
from shelver_engine.methods.certainty.appraisal import Appraisal
from shelver_engine.methods.lineages import ROOT, Lineages
from shelver_engine.methods.profiles import ClassProfiles

# A node is taken to have had this many more items, this share of them strangers. A pile holds
# whatever came in the post, whereas a catalogue's classes are meant to cover its titles.
_IMAGINED_DOCUMENTS, _IMAGINED_TITLES = 110, 15
_IMAGINED_SHARE = 0.4
_LEAST_DOCUMENT_WORDS = 20  # Different ones, in the average example.
_SIGNATURE_POWER = 8  # So that a word counts only if nearly every example of the class holds it.
_IMAGINED_TYPICAL = 2  # Examples, which steady what is usual in a small class.

# For each measure, the log odds that it adds to "none of these": among classes and among the nodes
# above them, on words alone and then with an encoder. tests/benchmarks/priors.py fits them on
# real strangers. Fitting them to a project, by hiding one class at a time, did worse: a hidden
# class has still taught the others what they are not.
WEIGHTS = {
    "constant": (0.0, 2.49, 1.69, 3.18),
    "lead": (-0.34, -0.24, -0.13, 0.09),
    "resemblance": (0.7, -7.98, 1.38, -3.73),
    "name held": (-2.41, -0.08, -0.78, -0.15),
    "name missing": (4.19, -1.41, 3.78, -0.89),
    "signature": (-2.78, -1.52, -2.41, -0.6),
    "known words": (-2.97, -1.96, -2.34, -2.62),
    "centre": (0.0, 0.0, -3.74, -1.42),
    "nearest": (0.0, 0.0, -4.89, -7.28),
    "name": (0.0, 0.0, -7.38, -1.14),
}
_RELATIVE = np.isin(list(WEIGHTS)[2:], ("signature", "known words", "centre"))
_CLEAR_LEAD = 6.0  # Log odds. A greater lead says no more about belonging.


def measures(appraisal: Appraisal, classes: Integers) -> Floats:
    """(n, F) of each item against one class, in the order of `WEIGHTS` from "resemblance" on."""
    items, profiles, rows = appraisal.items, appraisal.profiles, np.arange(len(classes))

    def typical(terms: Sparse, power: int) -> Floats:
        """For each entry: near 1 if all of the class's examples hold the term, and only they."""
        holders, sizes = profiles.holders(terms, classes)
        own = holders / np.maximum(profiles.frequency[terms.indices], 1)
        weights: Floats = (holders / (sizes + 0.5)) ** power * own**2
        return weights

    names = profiles.names[classes]
    held = with_values(names, typical(names, 2)).multiply(items.known > 0).sum(axis=1)
    usual = with_values(names, typical(names, _SIGNATURE_POWER // 2))
    missing = usual.sum(axis=1) - usual.multiply(items.known > 0).sum(axis=1)
    resemblance, known_words = profiles.overlap(items, classes)
    signature = row_sums(items.known, typical(items.known, _SIGNATURE_POWER))
    in_meaning: list[Floats] = [np.zeros(len(rows))] * 3
    if like := appraisal.likeness:
        in_meaning = [
            each[rows, classes] for each in (like.to_centre, like.to_nearest, like.to_name)
        ]
    on_words = (
        np.sqrt(resemblance),
        np.minimum(held, 1),
        np.minimum(missing, 1),
        np.log1p(signature),
    )
    return np.column_stack([*on_words, known_words, *in_meaning])


@dataclass(frozen=True)
class Strangers:
    usual: Floats  # (K + 1, F) the measures of each class's own held-out examples, then of all

    @classmethod
    def fit(cls, own: Floats, labels: Integers, class_count: int) -> "Strangers":
        overall = own.sum(axis=0) / max(len(own), 1)
        sums = np.tile(_IMAGINED_TYPICAL * overall, (class_count + 1, 1))
        np.add.at(sums, labels, own)
        counts = np.bincount(labels, minlength=class_count + 1) + _IMAGINED_TYPICAL
        return cls(sums / counts[:, None])

    def signs(self, measured: Floats, classes: Integers) -> Floats:
        """The measures, some as their distance from what is usual. A new class has the last row."""
        return measured - _RELATIVE * self.usual[np.minimum(classes, len(self.usual) - 1)]


def stranger_inputs(signs: Floats, leads: Floats) -> Floats:
    """(n, D, len(WEIGHTS)) from the log odds (n, D) by which each step down beats its rivals."""
    repeated = np.broadcast_to(signs[:, None], (*leads.shape, signs.shape[1]))
    return np.dstack([np.ones_like(leads), np.clip(leads, -_CLEAR_LEAD, _CLEAR_LEAD), repeated])


def stranger_log_odds(inputs: Floats, is_class: Flags, by_meaning: bool) -> Floats:
    """(n, D) what the item itself says. `is_class` marks the last step of each."""
    weights = np.array(list(WEIGHTS.values())).T[2 * by_meaning :]
    said: Floats = (inputs * np.where(is_class[..., None], weights[0], weights[1])).sum(axis=2)
    return said


def expected_shares(profiles: ClassProfiles, lineages: Lineages) -> Floats:
    """(G,) Good and Turing's estimate: as many as the examples that are alone in their class."""
    counts = profiles.sizes @ lineages.members
    alone = np.bincount(lineages.parents[1:], counts[1:] == 1, len(counts))
    are_documents = profiles.frequency.sum() >= _LEAST_DOCUMENT_WORDS * counts[ROOT]
    imagined = _IMAGINED_DOCUMENTS if are_documents else _IMAGINED_TITLES
    shares: Floats = (alone + _IMAGINED_SHARE * imagined) / (counts + imagined)
    return shares
