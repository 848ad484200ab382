"""The Python API. Everything that it does not export is private."""

import os
import sys
import warnings
from collections.abc import Iterable, Mapping
from math import isnan
from pathlib import Path
from typing import Any, get_args

from msgspec.structs import replace

from probe_tui.catalogue.explainers import default_method, find_explainer, make_explain_spec
from probe_tui.catalogue.generators import QUESTIONS, generate_request_from, on_span
from probe_tui.catalogue.plans import Failure, GenerateRequest, Plan, Space
from probe_tui.catalogue.recipes import DEFAULT_RECIPE, make_plan
from probe_tui.catalogue.scan_config import MAX_SECONDS, ScanData, make_scan_config
from probe_tui.catalogue.scan_sample import scan_data
from probe_tui.catalogue.stress_config import RULES, USUAL_SLICES, StressData, make_stress_config
from probe_tui.config.model_choice import (
    check_reply_tokens,
    choose_victim,
    limit_requests,
    with_judge_server,
    with_writer_server,
)
from probe_tui.config.model_config import OUTPUTS, ModelConfig, Outputs
from probe_tui.core.aim import make_aim
from probe_tui.core.example import Example, check_not_empty, text_fields
from probe_tui.core.language_id import with_languages
from probe_tui.core.passages import distinct_passages
from probe_tui.core.slice_column import SliceColumn
from probe_tui.core.task_knowledge import knowledge_of
from probe_tui.core.tasks import KINDS, Kind
from probe_tui.core.threat import Threat, checked_threat
from probe_tui.data.changed_texts import ChangeColumns, changed_texts, read_changes
from probe_tui.data.numbered import with_numbering
from probe_tui.data.read import EVERY_OTHER, Columns, holds_session, read_file
from probe_tui.engine.attack_run import AttackRun
from probe_tui.engine.headless import Headless
from probe_tui.engine.jobs.explanation import explain_commands
from probe_tui.engine.jobs.neighbours import list_neighbours
from probe_tui.engine.judging import Judging
from probe_tui.models.loading import load_object
from probe_tui.protocol.commands import Notification, RunSuite, Warned
from probe_tui.protocol.events import Evaluated
from probe_tui.reports.document import records_of
from probe_tui.reports.hub.model_card import card_path, model_card
from probe_tui.reports.metrics_reports import report_records
from probe_tui.reports.overwriting import write_over
from probe_tui.reports.render import export
from probe_tui.reports.stress import need_an_answer
from probe_tui.reports.suites import need_a_result
from probe_tui.session.attack_setup import instruction_attack, plan_for
from probe_tui.session.growing import Origin, origin_named
from probe_tui.session.read import read_session
from probe_tui.session.recorder import Recorder
from probe_tui.session.results import (
    AttackResult,
    ExplainResult,
    GenerateResult,
    NeighbourResult,
    PredictResult,
)
from probe_tui.session.session import Session
from probe_tui.session.state import SessionState
from probe_tui.session.tally import Standing
from probe_tui.session.verdicts import JudgeResult
from probe_tui.suites import read_suite
from probe_tui.util.errors import ProbeError, suggest
from probe_tui.util.jobs import complete
from probe_tui.util.numbers import counted
from probe_tui.util.paths import typed_path
from probe_tui.util.visible import visible

_DEFAULT = ModelConfig()
Text = str | tuple[str, str]


class Probe:
    """A loaded model. Make one with `load`."""

    def __init__(self, models: ModelConfig, in_memory: object = None, description: str = "") -> None:
        knowledge = knowledge_of(description)
        victim = None if in_memory is None else load_object(in_memory, models, _pass_on_warnings)
        self._engine = Headless(models, _pass_on_warnings, victim).knowing(knowledge)
        self._scanned: SessionState | None = None

    @property
    def labels(self) -> tuple[str, ...]:
        return self._engine.model.labels

    def predict(self, text: str, text_pair: str | None = None) -> PredictResult:
        [result] = self._engine.predict([self._fitted(_example(text, text_pair))])
        return result

    def attack(
        self,
        text: str,
        text_pair: str | None = None,
        *,
        label: str | int | None = None,
        recipe: str = DEFAULT_RECIPE,
        threat: Threat = "natural",
        seed: int = 0,
        lock: Iterable[str] = (),
        judge: bool = True,
        edit_field: str | None = None,
        language: str | None = None,
        **options: float | str,
    ) -> AttackResult:
        """`options` are `max_queries`, `max_seconds`, `max_change`, `strict`, `fast`, `loop` and so on."""
        plan = make_plan(recipe, seed, options | {"threat": threat})
        example = self._fitted(_example(text, text_pair, label, language), edit_field, lock)
        self._engine.model.task.gold(example)  # refuses a label that the model lacks
        [result] = _attack(self._engine, [example], plan, judge)
        return result

    def attack_rows(
        self,
        texts: Iterable[Text],
        labels: Iterable[str | int] | None = None,
        *,
        recipe: str = DEFAULT_RECIPE,
        threat: Threat = "natural",
        seed: int = 0,
        lock: Iterable[str] = (),
        judge: bool = True,
        language: str | None = None,
        **options: float | str,
    ) -> list[AttackResult]:
        """Attacks each text. The recipe `triggers` is fitted on some, and only the others get a result."""
        plan, rows = (
            make_plan(recipe, seed, options | {"threat": threat}),
            with_languages(_rows(texts, labels), language),
        )
        return _attack(
            self._engine, self._engine.fitted(rows, _words(lock), must_be_usable=True), plan, judge
        )

    def attack_instruction(
        self,
        texts: Iterable[Text],
        labels: Iterable[str | int] | None = None,
        *,
        drop: float | None = None,
        recipe: str = DEFAULT_RECIPE,
        threat: Threat = "natural",
        seed: int = 0,
        lock: Iterable[str] = (),
        judge: bool = True,
        **options: float | str,
    ) -> AttackResult:
        """Attacks the wording of the model's prompt, and scores each wording over the texts."""
        models, example = instruction_attack(self._engine.resources.models, _rows(texts, labels), drop)
        plan = plan_for(
            example, make_plan(recipe, seed, options | {"threat": threat}), "max_seconds" in options
        )
        engine = self._engine.with_instruction(models)
        [result] = _attack(engine, engine.fitted([example], _words(lock)), plan, judge)
        return result

    def generate(
        self,
        text: str,
        text_pair: str | None = None,
        *,
        label: str | int | None = None,
        generator: str | None = None,
        template: str | os.PathLike[str] | None = None,
        span: str | None = None,
        threat: Threat = "natural",
        seed: int = 0,
        lock: Iterable[str] = (),
        judge: bool = True,
        edit_field: str | None = None,
        language: str | None = None,
        **options: float | str,
    ) -> GenerateResult:
        """`options` are the generator's own, such as `count`."""
        request = generate_request_from(
            generator, seed, options, None if template is None else os.fspath(template)
        )
        example = self._fitted(_example(text, text_pair, label, language), edit_field, lock)
        request = request if span is None else on_span(request, example, span)
        return self._generated(example, request, judge, threat)

    def grow(
        self, text: str, label: str | int, *, original: str = "", seed: int = 0, **options: float | str
    ) -> GenerateResult:
        """New texts like one that the model gets wrong. If that is a flip, `original` is what it was."""
        example = self._fitted(_example(original or text, None, label, None))
        return self._grown(Origin(example, like=(Failure(text, original),)), "grow", seed, options)

    def grow_from(
        self, session: str | os.PathLike[str], name: str | int, *, seed: int = 0, **options: float | str
    ) -> GenerateResult:
        """`name` is a finding's id, or a weakness's id, name or place in the scan's list."""
        return self._grown(origin_named(read_session(Path(session)).state, str(name)), "grow", seed, options)

    def write_on(
        self, topic: str, label: str | int | None = None, *, seed: int = 0, **options: float | str
    ) -> GenerateResult:
        """New texts on a topic. Without `label`, a helper model gives each one."""
        origin = Origin(_example(topic, None, None, None), "" if label is None else str(label))
        return self._grown(origin, "topic", seed, options)

    def write_questions(
        self,
        passages: str | Iterable[str],
        *,
        out: str | os.PathLike[str] | None = None,
        seed: int = 0,
        **options: float | str,
    ) -> list[GenerateResult]:
        """New questions on each distinct passage. With `out`, the kept ones are written as SQuAD JSON."""
        texts = [passages] if isinstance(passages, str) else passages
        rows = [replace(_example(text, None, None, None), id=str(n)) for n, text in enumerate(texts, 1)]
        check_not_empty(rows)
        request, recorder = generate_request_from(QUESTIONS, seed, options, None), Recorder(Session(seed))
        results = list(self._engine.generate(distinct_passages(rows), request, recorder))
        if out is not None:
            try:
                write_over(
                    typed_path(os.fspath(out)), export(recorder.session, ".json", variants="kept").content
                )
            except ProbeError as error:  # the questions are still returned
                warnings.warn(f"{out} was not written. {error}", stacklevel=2)
        return results

    def _grown(
        self, origin: Origin, generator: str, seed: int, options: Mapping[str, object]
    ) -> GenerateResult:
        request = origin.applied_to(generate_request_from(generator, seed, options, None))
        return self._generated(origin.example, request, True, "natural")

    def _generated(
        self, example: Example, request: GenerateRequest, judge: bool, threat: Threat
    ) -> GenerateResult:
        recorder = Recorder(Session(request.seed))
        result = next(self._engine.generate([example], request, recorder, judge, checked_threat(threat)))
        if result.outcome != "done" and not result.variants:
            raise ProbeError("Nothing was written.", result.reason)
        return result

    def explain(
        self,
        text: str,
        text_pair: str | None = None,
        *,
        method: str | None = None,
        variant: str | None = None,
        word: str | None = None,
        label: str | int | None = None,
        train: str | os.PathLike[str] = "",
        treebank: str | os.PathLike[str] = "",
        seed: int = 0,
        edit_field: str | None = None,
        language: str | None = None,
        **options: float | str,
    ) -> ExplainResult:
        """`options` are the method's own, such as `target` or `layer`."""
        method = method or default_method(self._engine.model)
        spec, example = (
            make_explain_spec(method, options),
            self._fitted(_example(text, text_pair, label, language), edit_field),
        )
        file = {"--train": train, "--treebank": treebank}.get(find_explainer(method).file_flag, "")
        commands = explain_commands([example], spec, seed, variant, word, os.fspath(file), {})
        [result] = self._engine.explain(commands, Recorder(Session(seed)))
        return result

    def scan(
        self,
        texts: Iterable[Text],
        labels: Iterable[str | int] | None = None,
        *,
        columns: Mapping[str, Iterable[object]] | None = None,
        max_seconds: float = MAX_SECONDS,
        max_queries: int | None = None,
        threat: Threat | None = None,
        judge: bool = True,
        subject: str | None = None,
        seed: int = 0,
        language: str | None = None,
        loop: bool = False,
        baseline: "Probe | None" = None,
        name: str = "the list",
        model_card: str | os.PathLike[str] | None = None,
        mask: bool = True,
    ) -> list[dict[str, Any]]:
        """What `scan --json` prints. Each of `columns` has a value for each text, to find slices by.

        The last scan of `baseline` is measured again on this model. `name` is what the texts are called in
        the results, and in the `model_card` that it updates.
        """
        from probe_tui.scan.gate import Gate

        card = None if model_card is None else card_path(model_card)
        earlier = baseline._last_scan().scan if baseline else None
        config = make_scan_config(max_seconds, max_queries, threat, judge, subject, seed, loop)
        rows, recorder = with_languages(_rows(texts, labels), language), Recorder(Session(seed))
        cells = {title: _cells(title, values, len(rows)) for title, values in (columns or {}).items()}
        data = scan_data(rows, cells, name, seed)
        complete(self._engine.scan(config, data, recorder, gate=Gate(earlier) if earlier else None).job())
        self._scanned = recorder.session.state
        _update_card(card, recorder.session, mask)
        return records_of(self._scanned)

    def _last_scan(self) -> SessionState:
        if self._scanned is None:
            raise ProbeError("This model has not been scanned.", "Call its `scan` first.")
        return self._scanned

    def harden(
        self,
        to: str | os.PathLike[str],
        *sessions: str | os.PathLike[str],
        train: Iterable[Text] | str | os.PathLike[str] = (),
        train_labels: Iterable[str | int] | None = None,
        dev: Iterable[Text] | str | os.PathLike[str] = (),
        dev_labels: Iterable[str | int] | None = None,
        only: Standing = "valid",
        weaknesses: int | None = None,
        scan_queries: int | None = None,
        attack_rows: int | None = None,
        recipe: str = DEFAULT_RECIPE,
        threat: Threat = "natural",
        seed: int = 0,
        **options: float,
    ) -> list[dict[str, Any]]:
        """What `harden --json` prints. Without sessions it takes the last `scan`.

        `train` and `dev` are texts or a file. `options` are `epochs`, `per_weakness` and so on.
        """
        from probe_tui.harden import run
        from probe_tui.harden.progress import ProgressCallbacks
        from probe_tui.harden.request import HardeningRequest

        states = [read_session(Path(each)).state for each in sessions] or [self._last_scan()]
        request = HardeningRequest(
            states, Path(to), make_plan(recipe, seed, {"threat": threat}),
            _table(train, train_labels), _table(dev, dev_labels), standing=only, weaknesses=weaknesses,
            attack_rows=attack_rows, scan_queries=scan_queries, options=options,
        )  # fmt: skip
        progress = ProgressCallbacks(_pass_on_warnings)
        return report_records(
            run.harden(request, self._engine.resources.models, progress, self._engine).report
        )

    def check(
        self,
        suite: str | os.PathLike[str],
        texts: Iterable[Text] = (),
        labels: Iterable[str | int] | None = None,
        *,
        seed: int = 0,
        language: str | None = None,
    ) -> list[dict[str, Any]]:
        """What `check --json` prints. `texts` are for the tests that have none of their own."""
        rows = tuple(with_languages(_rows(texts, labels), language))
        recorder, command = Recorder(Session(seed)), RunSuite(read_suite(os.fspath(suite)), seed, rows)
        self._engine.check(command, recorder)
        assert recorder.session.state.suite is not None
        need_a_result(recorder.session.state.suite)
        return records_of(recorder.session.state)

    def stress(
        self,
        texts: Iterable[Text],
        labels: Iterable[str | int] | None = None,
        *,
        transformations: Iterable[str] = (RULES,),
        slices: Iterable[str] = USUAL_SLICES,
        threat: Threat = "natural",
        judge: bool = False,
        max_perplexity: float | None = None,
        max_distance: float | None = None,
        subject: str | None = None,
        seed: int = 0,
        language: str | None = None,
    ) -> list[dict[str, Any]]:
        """What `stress --json` prints."""
        chains, parts = (
            each if isinstance(each, str) else ",".join(each) for each in (transformations, slices)
        )
        config = make_stress_config(
            chains, parts, (), judge, max_perplexity, max_distance, subject=subject, seed=seed, threat=threat
        )
        recorder, rows = Recorder(Session(seed)), tuple(with_languages(_rows(texts, labels), language))
        complete(self._engine.stress(config, StressData(rows), recorder).job())
        assert recorder.session.state.stress is not None
        need_an_answer(recorder.session.state.stress)
        return records_of(recorder.session.state)

    def evaluate(
        self,
        texts: Iterable[Text],
        labels: Iterable[str | int],
        *,
        slice_columns: Mapping[str, Iterable[object]] | None = None,
        seed: int = 0,
        metrics: Iterable[str | os.PathLike[str]] = (),
        name: str = "the list",
        model_card: str | os.PathLike[str] | None = None,
        mask: bool = True,
    ) -> list[dict[str, Any]]:
        """What `evaluate --json` prints. Each of `slice_columns` has a value for each text.

        Each of `metrics` is written as for --metric. `name` and `model_card` are as for `scan`.
        """
        from probe_tui.evaluate.evaluation import evaluate
        from probe_tui.evaluate.own_metrics import load_metric

        card = None if model_card is None else card_path(model_card)
        targets = [metrics] if isinstance(metrics, str | os.PathLike) else metrics
        own = [
            load_metric(os.fspath(each), self._engine.resources.models.requests.timeout) for each in targets
        ]
        victim, rows = self._engine.resources.victim, _rows(texts, labels)
        columns = {
            title: SliceColumn.of(_cells(title, cells, len(rows)))
            for title, cells in (slice_columns or {}).items()
        }
        job = evaluate(victim, {name: rows}, None, own, seed, lambda *_: None, {name: columns})
        report, recorder = complete(job), Recorder(Session(seed))
        recorder.record(Evaluated(report=report))
        _update_card(card, recorder.session, mask)
        return report_records(report)

    def neighbours(
        self, word: str, *, context: str | None = None, space: Space = "semantic", limit: int = 10
    ) -> list[NeighbourResult]:
        return list_neighbours(self._engine.resources, word, space, limit, context)

    def _fitted(self, example: Example, edit_field: str | None = None, lock: Iterable[str] = ()) -> Example:
        example = self._engine.model.task.fit(example)
        example = example if edit_field is None else example.editing(edit_field)
        return example.locking(_words(lock))


def load(
    model: object = _DEFAULT.victim,
    *,
    device: str = _DEFAULT.device,
    labels: Iterable[str] = (),
    masked_lm: str = _DEFAULT.masked_lm,
    encoder: str = _DEFAULT.encoder,
    nli: str = _DEFAULT.nli,
    causal_lm: str = _DEFAULT.causal_lm,
    prompt: str | os.PathLike[str] | None = None,
    pattern: str | None = None,
    zero_shot: bool = False,
    server: str | None = None,
    writer: str | os.PathLike[str] = _DEFAULT.writer,
    writer_server: str | None = None,
    judge_server: str | None = None,
    judge_model: str | None = None,
    max_judge_requests: int | None = None,
    max_requests: int | None = None,
    timeout: float | None = None,
    concurrency: int | None = None,
    reply_tokens: int | None = None,
    target: str | None = None,
    threshold: str | None = None,
    label_only: bool = False,
    vectors: str | os.PathLike[str] = "",
    task: Kind | None = None,
    shift: float | None = None,
    revision: str | None = None,
    trust_remote_code: bool = False,
    outputs: Outputs | None = None,
    http_body: str | None = None,
    http_scores: str | None = None,
    task_description: str = "",
    exact: bool = False,
) -> Probe:
    """Loads a model by Hub id, folder, FILE.py:NAME or address, or takes a function or a fitted pipeline."""
    if model is None:
        raise TypeError("give a model's name, a function or a fitted pipeline, not None")
    if outputs is not None and outputs not in OUTPUTS:
        raise ProbeError(f"Outputs cannot be '{outputs}'.", suggest(outputs, OUTPUTS))
    if task is not None and task not in KINDS:
        raise ProbeError(f"There is no task '{task}'.", suggest(task, KINDS))
    models = ModelConfig(
        device=device,
        aim=make_aim(target, threshold, label_only, shift),
        precision="float32" if exact else "auto",
        task=task,
        outputs=outputs,
        http_body=http_body or "",
        http_scores=http_scores or "",
        vectors=os.fspath(vectors),
        masked_lm=masked_lm,
        encoder=encoder,
        nli=nli,
        causal_lm=causal_lm,
        writer=os.fspath(writer),
        requests=limit_requests(max_requests, timeout, concurrency),
        reply_tokens=check_reply_tokens(reply_tokens),
    )
    models = with_writer_server(models, writer_server, None if writer == _DEFAULT.writer else models.writer)
    models = with_judge_server(models, judge_server, judge_model, max_judge_requests)
    given = os.fspath(model) if isinstance(model, str | os.PathLike) else None
    name, wording = None if given == _DEFAULT.victim else given, prompt and os.fspath(prompt)
    models = choose_victim(models, name, tuple(labels), wording or None, pattern, zero_shot, server)
    models = replace(models, revision=revision or "", trusted=models.trusted or trust_remote_code)
    return Probe(models, model if given is None else None, task_description)


class LoadedJudge:
    """The judge, without a model to test. Make one with `load_judge`."""

    def __init__(self, models: ModelConfig, description: str | None) -> None:
        self._judging, self._description = Judging(models, _pass_on_warnings), description

    def pairs(
        self,
        pairs: Iterable[tuple[str, str]],
        labels: Iterable[str | int | None] | None = None,
        *,
        threat: Threat = "natural",
        language: str | None = None,
    ) -> list[JudgeResult]:
        """One result for each original and its changed text, in order."""
        given = list(pairs)
        if any(
            isinstance(pair, str) or [isinstance(text, str) for text in pair] != [True, True]
            for pair in given
        ):
            raise TypeError("give a list of pairs, each an original and its changed text")
        golds = [None if gold is None else str(gold) for gold in _one_each(labels, len(given))]
        rows = changed_texts([({"text": old}, {"text": new}) for old, new in given], golds, language)
        return list(self._judging.table(rows, checked_threat(threat), self._description))

    def file(
        self,
        path: str | os.PathLike[str],
        *,
        threat: Threat | None = None,
        original_column: str | None = None,
        changed_column: str | None = None,
        label_column: str | None = None,
        language: str | None = None,
    ) -> list[JudgeResult]:
        """What `judge --json` prints for a table, TextAttack's log or a session. The file stays as it is."""
        if holds_session(Path(path)):
            recorder = Recorder(read_session(Path(path)))
            return list(self._judging.session(recorder, threat and checked_threat(threat), self._description))
        others = Columns(label=label_column, language=language)
        rows, notes = read_changes(os.fspath(path), ChangeColumns(original_column, changed_column, others))
        for note in notes:
            _pass_on_warnings(Warned(note))
        return list(self._judging.table(rows, checked_threat(threat), self._description))


def load_judge(
    *,
    labels: Iterable[str] = (),
    task_description: str | None = None,
    device: str = _DEFAULT.device,
    masked_lm: str = _DEFAULT.masked_lm,
    encoder: str = _DEFAULT.encoder,
    nli: str = _DEFAULT.nli,
    causal_lm: str = _DEFAULT.causal_lm,
    judge_server: str | None = None,
    judge_model: str | None = None,
    max_judge_requests: int | None = None,
    timeout: float | None = None,
    concurrency: int | None = None,
) -> LoadedJudge:
    """The judge alone. Its models load when they are first needed."""
    models = ModelConfig(
        device=device,
        labels=tuple(labels),
        masked_lm=masked_lm,
        encoder=encoder,
        nli=nli,
        causal_lm=causal_lm,
        requests=limit_requests(None, timeout, concurrency),
    )
    return LoadedJudge(
        with_judge_server(models, judge_server, judge_model, max_judge_requests), task_description
    )


def export_dataset(
    session: str | os.PathLike[str],
    folder: str | os.PathLike[str],
    *,
    only: Standing = "confirmed",
    mask: bool = True,
    upload: str | None = None,
    public: bool = False,
) -> str | None:
    """Writes a session's findings as a Hugging Face dataset with a card.

    With `upload`, it then says on standard error what it sends to that repository, and returns the address.
    """
    from probe_tui.reports.hub.dataset import dataset_folder
    from probe_tui.reports.hub.upload import dataset_upload

    if only not in get_args(Standing):
        raise ProbeError(f"only cannot be '{only}'.", suggest(only, get_args(Standing)))
    path = typed_path(os.fspath(folder))
    (dataset := dataset_folder(read_session(Path(session)), path, only, mask=mask)).write(path)
    if upload is None:
        return None
    planned = dataset_upload(dataset, upload, public)
    print(*map(visible, planned.notice), sep="\n", file=sys.stderr, flush=True)
    return planned.send()


def _update_card(path: Path | None, session: Session, mask: bool) -> None:
    if path is not None:
        write_over(path, model_card(session.state, path, mask).content)


def _attack(engine: Headless, examples: list[Example], plan: Plan, judge: bool) -> list[AttackResult]:
    plan = replace(plan, fast=plan.fast and engine.resources.models.precision != "float32")
    engine = engine.knowing(knowledge_of(engine.resources.knowledge.description, examples))
    return list(AttackRun(engine, examples, plan, Recorder(Session(plan.seed)), judge=judge).results())


def _cells(title: str, values: Iterable[object], rows: int) -> list[str]:
    # None and NaN are how Python and pandas leave a cell empty.
    cells = [
        "" if each is None or (isinstance(each, float) and isnan(each)) else str(each) for each in values
    ]
    if len(cells) != rows:
        cause = f"There are {counted(rows, 'text')} and {counted(len(cells), 'value')} of '{title}'."
        raise ProbeError(cause, "Give one for each.")
    return cells


def _table(given: Iterable[Text] | str | os.PathLike[str], labels: Iterable[str | int] | None) -> ScanData:
    if not isinstance(given, str | os.PathLike):
        return ScanData(tuple(_rows(given, labels)))
    if labels is not None:
        raise TypeError("a file has its own labels")
    read = read_file(Path(given), Columns(), EVERY_OTHER)
    return ScanData(tuple(read.examples), {title: tuple(cells) for title, cells in read.others.items()})


def _words(given: Iterable[str]) -> list[str]:
    return [given] if isinstance(given, str) else list(given)


def _pass_on_warnings(status: Notification) -> None:
    if isinstance(status, Warned):
        warnings.warn(status.text, stacklevel=1)


def _example(
    text: str, pair: str | None, label: str | int | None = None, language: str | None = None
) -> Example:
    if not isinstance(text, str) or not isinstance(pair, str | None):
        raise TypeError("give one text as a str; for many, call this once for each")
    [example] = with_numbering([Example("1", text_fields(text, pair), None if label is None else str(label))])
    return example if language is None else with_languages([example], language)[0]


def _one_each(labels: Iterable[str | int | None] | None, texts: int) -> list[str | int | None]:
    golds: list[str | int | None] = [None] * texts if labels is None else list(labels)
    if len(golds) != texts:
        raise ProbeError(f"There are {texts:,} texts and {len(golds):,} labels.", "Give one for each.")
    return golds


def _rows(texts: Iterable[Text], labels: Iterable[str | int] | None = None) -> list[Example]:
    if isinstance(texts, str):
        raise TypeError("give a list of texts, or of pairs")
    pairs = [(text, None) if isinstance(text, str) else text for text in texts]
    golds = _one_each(labels, len(pairs))
    rows = (_example(text, pair, gold) for (text, pair), gold in zip(pairs, golds, strict=True))
    return with_numbering([replace(row, id=str(number)) for number, row in enumerate(rows, 1)])
