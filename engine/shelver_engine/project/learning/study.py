"""A snapshot of the project for measuring its quality."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from shelver_engine.catalogue.records import Layout
from shelver_engine.evaluation.study import Study
from shelver_engine.project.learning.adapting import adapted, encoder_for
from shelver_engine.project.learning.classifier import load_examples
from shelver_engine.project.learning.vectors import caching
from shelver_engine.store.store import Store


def load_study(store: Store) -> Study:
    """It brings the encoder whichever method is chosen, since methods are compared."""
    with store.reading():
        settings, examples = store.settings.load(), load_examples(store)
        names = {corpus.id: corpus.name for corpus in store.corpora.load()}
        lenders = {corpus.id for corpus in store.corpora.load() if corpus.is_reference}
        layout = store.corpora.catalogue_layout() or Layout()
        learnt = set(examples.ids)
        rows = [row for row in store.examples.titles_in_use() if row[0] in learnt]
    members = defaultdict(list)
    for position, row in enumerate(rows):
        members[row[2]].append(position)
    corpora = {}
    for corpus_id, positions in members.items():
        name = names[corpus_id]
        corpora[f"{name} ({corpus_id})" if name in corpora else name] = np.array(positions)
    settings = adapted(settings, examples.texts)
    encoder = encoder_for(replace(settings, options=replace(settings.options, method="blend")))
    return Study(
        examples,
        [row[1] for row in rows],
        settings.options,
        caching(store, encoder, of_any_text=True),
        settings.sure_rate,
        frozenset(row[0] for row in rows if row[3] or row[2] in lenders),
        corpora,
        np.flatnonzero([row[2] in lenders for row in rows]),
        layout.rules,
        layout.depth,
        [row[4] for row in rows],
    )
