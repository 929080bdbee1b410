"""What a model would be made from now. Free of numpy, so that "nothing changed" is quick."""

import json
from dataclasses import asdict
from typing import TYPE_CHECKING

from shelver_engine.database import noticing_damage
from shelver_engine.methods.options import Options
from shelver_engine.project.file import Project
from shelver_engine.project.models import Origin, stored_origin
from shelver_engine.project.settings import Settings, load_settings, revision

if TYPE_CHECKING:
    from shelver_engine.encoders.encoder import Encoder


def wants_encoder(options: Options) -> bool:
    return options.method == "blend" and not options.words_only


def encoder_for(options: Options) -> "Encoder | None":
    if not wants_encoder(options):
        return None
    from shelver_engine.encoders.install import installed_encoder

    return installed_encoder()


def origin_now(project: Project, settings: Settings, encoder: "Encoder | None") -> Origin:
    options = settings.chosen_options
    fingerprint = encoder.fingerprint if encoder and wants_encoder(options) else None
    return Origin(revision(project), json.dumps([asdict(options), fingerprint]))


@noticing_damage()
def is_current(origin: Origin | None, wanted: Origin) -> bool:
    """A model that learnt with an encoder also serves where there is none: it is not replaced."""
    if origin is None or origin.revision != wanted.revision:
        return False
    options, fingerprint = json.loads(origin.recipe)
    return json.loads(wanted.recipe) in ([options, fingerprint], [options, None])


def stored_model_is_current(project: Project, settings: Settings | None = None) -> bool:
    settings = settings or load_settings(project)
    wanted = origin_now(project, settings, encoder_for(settings.options))
    return is_current(stored_origin(project, settings.options.method), wanted)


@noticing_damage()
def learnt_with_encoder(origin: Origin | None) -> bool:
    return origin is not None and json.loads(origin.recipe)[1] is not None
