"""The symbolic method's accuracy against its number of axes."""

from dataclasses import dataclass

import numpy as np

from shelver_engine.errors import ShelverError
from shelver_engine.methods.contract import Examples
from shelver_engine.methods.options import Options
from shelver_engine.methods.symbolic import method
from shelver_engine.progress import Progress


@dataclass(frozen=True)
class AxesCurve:
    counts: tuple[int, ...]  # 1, 2, ... up to all the axes.
    accuracies: tuple[float, ...]  # With that many leading axes, before selection.
    kept: tuple[bool, ...]  # Whether selection keeps each axis.


def accuracy_by_axes(
    train: Examples, test: Examples, options: Options, progress: Progress
) -> AxesCurve:
    """A test item without evidence counts as wrong."""
    if not len(test.texts):
        raise ShelverError("There are no examples to test on.")
    model = method.train(train, options, None, progress)
    space, items = model.space, model.words.count(test.texts, progress)
    positions = {label: position for position, label in enumerate(train.classes)}
    truth = np.array([positions.get(label, -1) for label in test.classes])[test.labels]
    truth[~model.words.profiles.knows_any(items.known)] = -1

    points, axis_count = space.project(items.known), len(space.kept)
    totals, accuracies = np.zeros((len(truth), len(train.classes))), []
    for axis in range(axis_count):
        progress.report("Trying each number of axes", axis, axis_count)
        totals += space.belongingness(points, np.array([axis]))
        accuracies.append(float((space.unplaced_last(totals).argmax(axis=1) == truth).mean()))
    return AxesCurve(tuple(range(1, axis_count + 1)), tuple(accuracies), tuple(space.kept.tolist()))
