"""`Hardening`: measures the victim, trains a copy, and measures that."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from probe_tui.catalogue.scan_sample import scan_data
from probe_tui.core.example import Example
from probe_tui.core.prediction import Prediction
from probe_tui.core.results.metrics_report import MetricsReport, Section, with_rule, without_folders
from probe_tui.core.row_sample import sample_rows
from probe_tui.core.task_knowledge import knowledge_of
from probe_tui.engine.headless import Headless
from probe_tui.harden import destination, fresh_scan, measures
from probe_tui.harden.making_rows import make_rows
from probe_tui.harden.progress import ProgressCallbacks
from probe_tui.harden.request import CheckedRequest
from probe_tui.harden.schedule import Schedule, make_schedule
from probe_tui.harden.trainees import trainee_for, with_scores
from probe_tui.harden.training import Training
from probe_tui.harden.training_data import sort_out
from probe_tui.harden.weakness_trials import WeaknessTrials
from probe_tui.models.checkpoints.hub import locate
from probe_tui.models.slices import score_in_slices
from probe_tui.reports.attack_summary import WITHOUT_RESULT
from probe_tui.util.errors import Cancelled, ProbeError
from probe_tui.util.jobs import complete
from probe_tui.util.numbers import counted


class Hardening:
    """The training of one model. Making one checks that it can work, and `run` does the long work."""

    def __init__(
        self, engine: Headless, request: CheckedRequest, folder: Path, progress: ProgressCallbacks
    ) -> None:
        self._engine, self._request, self._folder, self._progress = engine, request, folder, progress
        self._original, settings = engine.model, request.settings
        if (settings.contrastive or settings.conal) and not self._original.task.picks_class:
            raise ProbeError(
                f"This model {self._original.task.description}, so --contrastive and --conal do not apply.",
                "Leave them out.",
            )
        self._data = data = sort_out(request.sources, self._original.task, settings.hold_out, settings.seed)
        if not data.train:
            progress.warn("Without --train the model sees only its findings, and may forget much else.")
        if not data.dev:
            progress.warn("Without labelled rows in --dev there is no clean accuracy and no fresh attack.")
        self._made = make_rows(engine, request, data, progress)
        self._schedule = self._make_schedule()
        self._fingerprint = destination.fingerprint_of(
            self._original.revision, self._original.labels, settings, self._schedule.steps
        )
        record = destination.read_record(folder)
        if record is not None and record.fingerprint != self._fingerprint:
            raise destination.taken(folder)
        self._losses = record.losses if record else []
        self._training = None if record else self._prepare_training()

    def _make_schedule(self) -> Schedule:
        victim = with_scores(self._engine.resources.victim)

        def score(rows: Sequence[Example]) -> list[Prediction]:
            texts = [row.fields for row in rows]
            return complete(score_in_slices(victim, texts, lambda x: self._progress.report("Scoring", x)))

        made = [row for rows in self._made.values() for row in rows]
        return make_schedule(self._engine.resources, self._data, made, self._request.settings, score)

    def _prepare_training(self) -> Training:
        resources, folder, settings = self._engine.resources, self._folder, self._request.settings
        models = resources.models
        source = locate(models.victim, self._progress.report, models.revision, models.trusted)
        if any(
            folder.resolve().is_relative_to(own.resolve()) for own in (source.folder, source.adapter) if own
        ):
            raise ProbeError(f"{folder} is inside the original's folder.", "Give --to a place outside it.")
        kind = trainee_for(resources.victim)
        assert kind is not None
        # With dropout, even the original would miss its own outputs, and distillation would move it.
        trainee = kind(
            source, with_scores(resources.victim), not settings.distil, models.precision == "float32"
        )
        checkpoint = destination.checkpoint_of(folder)
        return Training(trainee, self._schedule.steps, settings, checkpoint, self._fingerprint)

    def run(self) -> MetricsReport:
        before, old_failures = self._measure("the original"), self._failures("the original")
        self._train()
        self._open_new_model()
        after, new_failures = self._measure("the new model"), self._failures("the new model")
        seed, original = self._request.settings.seed, self._original
        sections = (
            measures.data_section(self._data, self._made, self._schedule),
            measures.loss_section(self._losses),
            *measures.measure_sections(before, after, original.task.rule, seed),
            *measures.weakness_sections(old_failures, new_failures, seed),
            *self._scan_again(),
        )
        title = f"{with_rule(original.short_name, original)}, hardened as {self._folder.name}"
        return MetricsReport("harden", title, sections, tuple(self._data.notes))

    def _train(self) -> None:
        training, self._training = self._training, None  # its memory is free for the next attack
        if training is None:
            self._progress.log(f"{self._folder} holds this very training already, so it is only measured.")
            return
        total, done = len(self._schedule.steps), len(training.losses)
        parts = [counted(len(self._made), "weakness", "weaknesses")] * bool(self._made)
        parts += [counted(len(self._data.findings), "finding")] * bool(self._data.findings)
        self._progress.log(
            f"Training on {' and '.join(parts)}, in {counted(total, 'step')}"
            + (f", going on after step {done:,}…" if done else "…")
        )
        steps = self._progress.count_to(total - done)
        training.run(lambda loss: steps.advance(f"loss {loss:.3f}"))
        self._losses = training.losses
        base = replace(self._original, name=without_folders(self._original.name))  # it may be published
        record = destination.Record(self._fingerprint, base, self._request.settings, self._losses)
        destination.publish(self._folder, training.trainee.save, record)
        self._progress.log(f"Wrote {self._folder}.")

    def _open_new_model(self) -> None:
        old = self._engine.resources
        models = replace(
            old.models, victim=str(self._folder.resolve()), revision="", labels=self._original.labels
        )
        self._engine = Headless(models, self._progress.notify).knowing(
            knowledge_of(old.knowledge.description)
        )

    def _measure(self, name: str) -> measures.Measures:
        progress, data, plan = self._progress, self._data, self._request.plan
        scores = measures.score(self._engine.resources.victim, data, progress.report)
        if unanswered := sum(int((marks.out_of == 0).sum()) for marks in scores.values()):
            data.notes.append(f"Left out {counted(unanswered, 'text')} that {name} did not answer.")
        if not (rows := sample_rows(data.dev, self._request.attack_rows, plan.seed)):
            return scores
        progress.log(f"Attacking {name} with {plan.recipe}, on {counted(len(rows), 'row')}…")
        attacked = progress.count_to(len(rows))
        description = self._engine.resources.knowledge.description
        engine = self._engine.knowing(knowledge_of(description, [*data.dev, *data.train]))
        results, session = measures.cached_attack(engine, rows, plan, lambda _: attacked.advance())
        progress.log(f"That attack's session is {session}.")
        if failed := [result for result in results if result.outcome in WITHOUT_RESULT]:
            data.notes.append(
                f"Left out {counted(len(failed), 'row')} on which the attack on {name} had no result. "
                + failed[0].reason
            )
        return scores | measures.attack_measures(results)

    def _failures(self, name: str) -> measures.Failures:
        sources, found = self._request.sources, measures.Failures()
        if sources.scan is None or not self._data.unseen:
            return found
        self._progress.log(f"Trying the weaknesses on {name}, with held-out rows…")
        trials = WeaknessTrials(self._engine.resources, sources, self._data.unseen)
        counter = self._progress.count_to(len(self._made))
        for weakness in self._made:
            found[weakness] = trials.failures(weakness)
            counter.advance()
        return found

    def _scan_again(self) -> list[Section]:
        """On the first scan's rows, unless the model has now been trained on some of them."""
        scan, queries, data = self._request.sources.scan, self._request.scan_queries, self._data
        if scan is None or not queries or not data.unseen:
            return []
        rows = scan.start.data
        if data.trains_on_the_scan:
            columns = self._request.sources.columns_of(data.unseen)
            rows = scan_data(data.unseen, columns, "held-out rows", scan.start.config.seed)
        self._progress.log(f"Scanning the new model, with {counted(queries, 'query', 'queries')}…")
        try:
            results, session = fresh_scan.cached_scan(
                self._engine, scan, rows, queries, lambda share: self._progress.report("Scanning", share)
            )
        except Cancelled:
            raise
        except ProbeError as error:  # the model is written, and the other figures stand
            data.notes.append(f"The fresh scan has no result. {error.cause} Try a larger --scan-queries.")
            return []
        self._progress.log(f"That scan's session is {session}.")
        return [fresh_scan.scan_section(results)]
