"""Goes on with a recorded session."""

import dataclasses
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from probe_tui.core.catalogue import SWITCHES, make_plan, settings_of
from probe_tui.core.errors import ProbeError
from probe_tui.core.events import Plan
from probe_tui.core.lineup import HTTP_CLASSIFIER, NO_ADDRESS, Models
from probe_tui.core.model_choice import python_target, with_recorded_reading
from probe_tui.core.model_info import SERVER, ModelInfo
from probe_tui.engine.desk import Setup
from probe_tui.engine.workbench import Workbench
from probe_tui.session import library
from probe_tui.session.session import Session
from probe_tui.session.state import SessionState


def recorded_models(state: SessionState, models: Models) -> Models:
    """The session's models on this machine's device. Whatever a file names is loaded as plain weights."""
    helpers = {role: model.name for role, model in state.helpers.items() if role in models.helper_roles()}
    writer = state.helpers.get("writer")
    if writer is not None and writer.device == SERVER:
        helpers |= {"writer": writer.name, "writer_server": models.writer_server or NO_ADDRESS}
    elif writer is not None and not models.writer_server:
        helpers["writer"] = writer.name
    if "vectors" in state.helpers and not models.vectors:
        helpers["vectors"] = state.helpers["vectors"].name
    models = replace(models, **helpers)
    return with_recorded_victim(models, state.victim) if state.victim else models


def with_recorded_victim(models: Models, victim: ModelInfo) -> Models:
    """An address and trust in code come from the user, never from the file.

    Trust holds for one name at one revision, since anyone can add a commit to a repository's pull requests.
    """
    is_served, is_python = victim.device == SERVER, python_target(victim.name) is not None
    is_http = is_served and victim.name == HTTP_CLASSIFIER
    return replace(
        models,
        victim=victim.name,
        labels=victim.labels,
        prompt=victim.prompt,
        server=(models.server or NO_ADDRESS) if is_served else "",
        aim=victim.aim,
        task=victim.kind,
        revision=victim.pinned,
        trusted=models.trusted and (models.victim, models.revision) == (victim.name, victim.pinned),
        outputs=models.outputs if is_http or is_python else None,
        http_body=models.http_body if is_http else "",
        http_scores=models.http_scores if is_http else "",
    )


def checked_plan(plan: Plan) -> Plan:
    """A plan from a file gets the same checks as flags do."""
    return make_plan(plan.recipe, plan.seed, settings_of(plan), plan.blueprint)


def reopen(
    setup: Setup, session: Session, path: Path | None, latest: SessionState | None = None
) -> Workbench:
    """Without a path it goes on in a new file. `latest` supplies a model if the session has none yet."""
    state = session.state
    setup = dataclasses.replace(setup)
    if not setup.keeps_model:
        setup.models = recorded_models(state if state.victim else latest or state, setup.models)
        setup.models = replace(setup.models, aim=setup.aim or setup.models.aim)
    elif state.victim is not None:
        setup.models = with_recorded_reading(setup.models, with_recorded_victim(setup.models, state.victim))
    if state.plan is not None and not setup.keeps_plan:
        with suppress(ProbeError):  # a recipe that is not installed here
            switched_on = {name: True for name in SWITCHES if getattr(setup.plan, name)}
            setup.plan = replace(checked_plan(state.plan), **switched_on)
    return Workbench(setup, session, None if path is None or library.is_demo(path) else path)
