"""One round of `harden`: it trains a copy of the model if it can, or else writes the rows to train on."""

from pathlib import Path
from typing import NamedTuple

from probe_tui.config.model_choice import python_target
from probe_tui.config.model_config import HTTP_CLASSIFIER, ModelConfig
from probe_tui.config.pickle_names import pickle_of
from probe_tui.config.spacy_names import is_spacy_name
from probe_tui.core.model_info import ModelInfo
from probe_tui.core.results.metrics_report import MetricsReport, with_rule
from probe_tui.core.task_knowledge import knowledge_of
from probe_tui.engine.headless import Headless
from probe_tui.harden import destination, measures, rows_file
from probe_tui.harden.hardening import Hardening
from probe_tui.harden.making_rows import make_rows
from probe_tui.harden.progress import ProgressCallbacks
from probe_tui.harden.request import CheckedRequest, HardeningRequest, check_request
from probe_tui.harden.trainees import trainee_for
from probe_tui.harden.training_data import sort_out
from probe_tui.session.recorder import claim, release
from probe_tui.util.numbers import counted


class Hardened(NamedTuple):
    report: MetricsReport
    original: ModelInfo
    rows_file: Path | None = None
    """If rows were written, and no model."""


def harden(
    request: HardeningRequest,
    models: ModelConfig,
    progress: ProgressCallbacks,
    engine: Headless | None = None,
) -> Hardened:
    """Trains a copy of the model if it can, and otherwise writes the rows. `engine` has it loaded already."""
    checked, recorded = check_request(request, progress.warn), request.states[-1].victim
    why_not = _out_of_reach(models)
    if (
        why_not
        and engine is None
        and not checked.sources.scan
        and recorded
        and recorded.name == models.victim
    ):
        # Findings need no model, so no file is run and no server asked.
        return _write_rows(checked, request.to, recorded, None, why_not, progress)
    engine = engine or Headless(models, progress.notify)
    if not engine.resources.knowledge.description:
        engine = engine.knowing(knowledge_of(request.states[-1].described.description))
    if not why_not and trainee_for(engine.resources.victim) is None:
        why_not = "only Hugging Face classifiers and question-answering models can"
    if why_not or rows_file.is_rows_file(request.to):
        return _write_rows(checked, request.to, engine.model, engine, why_not, progress)
    destination.read_record(request.to)  # refuses a folder that is taken
    lock = claim(request.to)
    try:
        return Hardened(Hardening(engine, checked, request.to, progress).run(), engine.model)
    finally:
        release(lock)


def _out_of_reach(models: ModelConfig) -> str:
    """Why the model cannot be trained, if that is plain before it is loaded."""
    if models.server or models.victim == HTTP_CLASSIFIER:
        return "it is behind a server"
    if python_target(models.victim):
        return "it is Python code, whose weights are out of reach"
    if is_spacy_name(models.victim):
        return "it is a spaCy pipeline, which spaCy itself trains"
    if pickle_of(models.victim):
        return "it is a scikit-learn or SetFit model, which its own library trains"
    return "it answers a prompt, and has no head for these classes" * (models.prompt is not None)


def _write_rows(
    request: CheckedRequest,
    to: Path,
    model: ModelInfo,
    engine: Headless | None,
    why_not: str,
    progress: ProgressCallbacks,
) -> Hardened:
    path = rows_file.free_rows_file(to)
    data = sort_out(request.sources, model.task, 0, request.settings.seed)
    made = make_rows(engine, request, data, progress) if engine else {}
    count = rows_file.write_rows(path, model.task, data, {w.full_name: rows for w, rows in made.items()})
    note = f"'{model.short_name}' cannot be trained here: {why_not}. " * bool(why_not)
    note += f"Wrote {counted(count, 'row')} to {path}. Add them to your training data, and train again."
    title = f"Rows to train {with_rule(model.short_name, model)} on"
    sections = (measures.data_section(data, made, None),)
    return Hardened(MetricsReport("harden", title, sections, (*data.notes, note)), model, path)
