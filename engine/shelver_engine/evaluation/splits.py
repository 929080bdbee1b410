"""Which examples are learnt from and which are tested. Duplicates never stand on both sides."""

from dataclasses import dataclass, replace

import numpy as np

from shelver_engine.arrays import Integers
from shelver_engine.counting import counted
from shelver_engine.errors import ShelverError
from shelver_engine.evaluation.study import MAX_SPLITS, NoSuchCorpus, Splitting, Study
from shelver_engine.methods.folds import duplicate_groups, held_out_folds

LEAST_EXAMPLES = 10
_REPEATS = 5
_SEED = 0


@dataclass(frozen=True)
class Split:
    train: Integers
    test: Integers


@dataclass(frozen=True)
class Plan:
    """The splits of one study. Everything that is compared is measured on the same plan."""

    splitting: Splitting
    groups: Integers  # (n,) equal for duplicates
    distinct: Integers  # (K,) each class's examples, counting duplicates once
    splits: tuple[Split, ...]  # Empty where nothing can be measured.
    description: str  # How the examples are held out, or why they cannot be.


def plan_splits(study: Study, splitting: Splitting) -> Plan:
    if splitting.count is not None and not 2 <= splitting.count <= MAX_SPLITS:
        raise ShelverError(f"The number of folds or repeats must be from 2 to {MAX_SPLITS}.")
    if splitting.kind == "corpus" and splitting.test_corpus not in study.corpora:
        raise NoSuchCorpus(f"No corpus named “{splitting.test_corpus}” is switched on.")
    labels = study.examples.labels
    groups = duplicate_groups(study.examples.texts)
    pairs = np.unique(labels.astype(np.int64) * len(labels) + groups)
    distinct = np.bincount(pairs // max(len(labels), 1), minlength=len(study.examples.classes))
    splits: list[Split] = []
    description = _shortage(groups, distinct)
    if description is None:
        lent = study.lent if study.lent is not None else np.zeros(0, np.int64)
        if splitting.kind == "corpus" or not len(lent) or len(groups) - len(lent) < LEAST_EXAMPLES:
            splits, description = _KINDS[splitting.kind](study, splitting, groups)
        else:
            splits, description = _of_own_examples(study, splitting, groups, lent)
    return Plan(splitting, groups, distinct, tuple(splits), description)


def _of_own_examples(
    study: Study, splitting: Splitting, groups: Integers, lent: Integers
) -> tuple[list[Split], str]:
    """It is the library's own habit that has to be met, so reference records only teach."""
    own = np.delete(np.arange(len(groups)), lent)
    if splitting.count is None and splitting.kind == "folds":
        splitting = replace(splitting, count=_fold_count(len(groups)))
    own_groups = np.unique(groups[own], return_inverse=True)[1]
    inner = replace(study, examples=study.examples.subset(own))
    parts, description = _KINDS[splitting.kind](inner, splitting, own_groups)
    splits = []
    for part in parts:
        others = lent[~np.isin(groups[lent], groups[own[part.test]])]
        splits.append(Split(np.sort(np.concatenate([own[part.train], others])), own[part.test]))
    return splits, f"{description} The {len(lent):,} reference records were only learnt from."


def _shortage(groups: Integers, distinct: Integers) -> str | None:
    if np.count_nonzero(distinct) == 1:
        return "Only one class has examples, so there is nothing to tell apart. Add another class."
    different = len(np.unique(groups))
    if different < LEAST_EXAMPLES:
        return (
            f"There are too few examples to measure: it takes {LEAST_EXAMPLES} different ones,"
            f" and the project has {different}."
        )
    if np.count_nonzero(distinct >= 2) < 2:
        return (
            "There are too few examples to measure: it takes two classes with at least two"
            " different examples each."
        )
    return None


def _fold_count(examples: int) -> int:
    """Leaving examples out costs a small collection accuracy, and a large one only time."""
    return 10 if examples <= 2_000 else 5 if examples <= 20_000 else 3


def _split(test: Integers, example_count: int) -> Split:
    # The incremental mode learns along its batch, so a batch must not arrive class by class.
    shuffled = np.random.default_rng(_SEED).permutation(test)
    return Split(np.delete(np.arange(example_count), test), shuffled)


def sixty_forty(labels: Integers, groups: Integers, seed: int = _SEED) -> Split:
    fifths = held_out_folds(labels, groups, 5, seed)
    return _split(np.concatenate(fifths[1::2]), len(labels))


def _folds(study: Study, splitting: Splitting, groups: Integers) -> tuple[list[Split], str]:
    count = splitting.count or _fold_count(len(groups))
    folds = held_out_folds(study.examples.labels, groups, count, _SEED)
    splits = [_split(fold, len(groups)) for fold in folds]
    return splits, (
        f"Each of the {len(groups):,} examples was classified by a model that had seen neither it"
        f" nor a duplicate of it ({len(splits)} folds)."
    )


def _repeated(study: Study, splitting: Splitting, groups: Integers) -> tuple[list[Split], str]:
    seeds = range(splitting.count or _REPEATS)
    splits = [sixty_forty(study.examples.labels, groups, seed) for seed in seeds]
    return splits, (
        f"The {len(groups):,} examples were split {len(splits)} times at random: 60% to learn"
        " from and 40% to test, with duplicates on one side."
    )


def _corpus(study: Study, splitting: Splitting, groups: Integers) -> tuple[list[Split], str]:
    name = splitting.test_corpus
    test = np.random.default_rng(_SEED).permutation(study.corpora[name])
    train = np.flatnonzero(~np.isin(groups, groups[test]))
    if not len(test):
        return [], f"The corpus “{name}” has no examples to test."
    if len(np.unique(study.examples.labels[train])) < 2:
        return [], f"Without “{name}” and its duplicates, fewer than two classes have examples."
    description = (
        f"The corpus “{name}” ({counted(len(test), 'example')}) was classified by a model that"
        f" learnt from {counted(len(train), 'other example')}."
    )
    if left_out := len(groups) - len(test) - len(train):
        description += f" It did not learn from {counted(left_out, 'duplicate')} of test examples."
    return [Split(train, test)], description


_KINDS = {"folds": _folds, "repeated": _repeated, "corpus": _corpus}
