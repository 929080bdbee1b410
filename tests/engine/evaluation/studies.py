"""Small made-up collections whose right figures are known."""

import random

import numpy as np

from shelver_engine.evaluation.report import evaluate
from shelver_engine.evaluation.study import Splitting, Study
from shelver_engine.methods.contract import Examples
from shelver_engine.methods.options import Options
from shelver_engine.progress import Progress

FIRST_ID = 1_000  # So that a row mistaken for an id fails.


def texts_about(topic, count, seed=0, vocabulary=12):
    """Distinct texts of four of the topic's words, and one word that any topic uses."""
    chance = random.Random(f"{topic}{seed}")
    words = [f"{topic}{number}" for number in range(vocabulary)]
    texts = {}
    while len(texts) < count:
        texts[" ".join([*chance.sample(words, 4), f"common{chance.randrange(5)}"])] = None
    return list(texts)


def shelves(*topics, each=20):
    return {topic.title(): texts_about(topic, each) for topic in topics}


def study_of(texts_by_class, method="symbolic", **fields):
    texts = [text for texts in texts_by_class.values() for text in texts]
    sizes = [len(texts) for texts in texts_by_class.values()]
    examples = Examples(
        range(FIRST_ID, FIRST_ID + len(texts)),
        texts,
        np.repeat(np.arange(len(sizes)), sizes),
        tuple(texts_by_class),
        ("",) * len(sizes),
    )
    return Study(examples, texts, Options(method), **fields)


def report_of(texts_by_class, method="symbolic", folds=3, **fields):
    study = study_of(texts_by_class, method, **fields)
    return evaluate(study, Splitting(count=folds), Progress())


def with_slips():
    """Two texts stand at the end of the wrong shelves."""
    texts = shelves("cats", "ships", "stars", "trees", each=40)
    texts["Cats"] += texts_about("ships", 1, seed=1)
    texts["Stars"] += texts_about("trees", 1, seed=1)
    return texts


def with_twins():
    """Boats and Ships are one topic under two names."""
    both = texts_about("ships", 70)
    return {"Boats": both[:30], "Ships": both[30:], **shelves("cats", "stars", each=30)}
