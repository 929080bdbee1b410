"""Small made-up corpora for the tests of the methods."""

import random

import numpy as np

from shelver_engine.methods import table
from shelver_engine.methods.contract import Examples
from shelver_engine.methods.options import DEFAULT_SURE_RATE
from shelver_engine.methods.ranking import rank
from shelver_engine.progress import Progress

TOPICS = {
    "Bank": "account balance interest overdraft statement deposit transfer branch loan mortgage "
    "savings credit debit cheque payment",
    "Health": "doctor patient clinic blood prescription dose symptom appointment vaccine nurse "
    "therapy allergy surgery tablet diagnosis",
    "Garden": "soil seed compost prune rose hedge lawn bulb weed shrub mulch spade blossom root "
    "greenhouse",
}
FILLER = "please note week today number letter thanks regarding year enclosed"


def documents(topic, count, seed=0):
    chance = random.Random(f"{topic}{seed}")
    return [
        " ".join(chance.choices(TOPICS[topic].split(), k=12) + chance.sample(FILLER.split(), 4))
        for _ in range(count)
    ]


def examples_of(texts_by_class):
    """Ids count from 100, so that they are not mistaken for rows."""
    texts = [text for own in texts_by_class.values() for text in own]
    labels = np.repeat(range(len(texts_by_class)), [len(own) for own in texts_by_class.values()])
    classes = tuple(texts_by_class)
    return Examples(range(100, 100 + len(texts)), texts, labels, classes, ("",) * len(classes))


def folders(size):
    return {topic: documents(topic, size) for topic in TOPICS}


def trained(texts_by_class, options, encoder=None):
    return table.train(examples_of(texts_by_class), options, encoder, Progress())


def scored(model, texts, encoder=None):
    return model.score(texts, encoder, Progress())


def suggested(model, texts, encoder=None):
    rankings = rank(model, texts, encoder, Progress())
    return [rankings.suggestion(*entry) for entry in enumerate(rankings.sure(DEFAULT_SURE_RATE))]
