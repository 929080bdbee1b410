"""A snapshot of the project for measuring its quality."""

from collections import defaultdict

import numpy as np

from shelver_engine.evaluation.study import Study
from shelver_engine.methods.options import Options
from shelver_engine.project.corpora import load_corpora
from shelver_engine.project.examples import IN_USE
from shelver_engine.project.file import Project
from shelver_engine.project.learning import kept_encoder, load_examples, options_for
from shelver_engine.project.recipe import encoder_for
from shelver_engine.project.settings import load_settings


def load_study(project: Project) -> Study:
    """It brings the encoder whichever method is chosen, since methods are compared."""
    with project.database.connected() as connection:
        settings, examples = load_settings(project), load_examples(project)
        names = {corpus.id: corpus.name for corpus in load_corpora(project)}
        query = f"SELECT id, title, corpus_id, dismissed FROM examples WHERE {IN_USE} ORDER BY id"
        rows = connection.execute(query).fetchall()
    members = defaultdict(list)
    for position, row in enumerate(rows):
        members[row[2]].append(position)
    corpora = {}
    for corpus_id, positions in members.items():
        name = names[corpus_id]
        corpora[f"{name} ({corpus_id})" if name in corpora else name] = np.array(positions)
    options = settings.options
    encoder = encoder_for(Options(words_only=options.words_only))
    return Study(
        examples,
        [row[1] for row in rows],
        options_for(settings, examples),
        kept_encoder(project, encoder, keep_all=True),
        settings.sure_rate,
        frozenset(row[0] for row in rows if row[3]),
        corpora,
    )
