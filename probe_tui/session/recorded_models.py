"""The models that a session names, as a configuration that can be loaded safely on this machine."""

from msgspec.structs import replace

from probe_tui.config.model_choice import is_address, python_target
from probe_tui.config.model_config import HTTP_CLASSIFIER, NO_ADDRESS, ModelConfig
from probe_tui.config.pickle_names import is_pickle_file
from probe_tui.core.model_info import SERVER, ModelInfo
from probe_tui.session.state import SessionState


def recorded_models(state: SessionState, models: ModelConfig) -> ModelConfig:
    """The session's models on this machine's device. Whatever a file names is loaded as plain weights."""
    helpers: dict[str, str] = {
        role: model.name for role, model in state.helpers.items() if role in models.helper_roles()
    }
    writer = state.helpers.get("writer")
    # Nor does a file choose among the models on the user's server: one may be costly, or run elsewhere.
    if writer is not None and not is_address(models.writer_server):
        helpers |= {"writer": writer.name, "writer_server": NO_ADDRESS if writer.device == SERVER else ""}
    if "vectors" in state.helpers and not models.vectors:
        helpers["vectors"] = state.helpers["vectors"].name
    models = replace(models, **helpers)
    return with_recorded_victim(models, state.victim) if state.victim else models


def with_recorded_victim(models: ModelConfig, victim: ModelInfo) -> ModelConfig:
    """An address and trust in code come from the user, never from the file.

    Trust holds for one name at one revision, since anyone can add a commit to a repository's pull requests.
    """
    is_served = victim.device == SERVER
    is_python = python_target(victim.name) is not None or is_pickle_file(victim.name)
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
