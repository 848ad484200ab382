"""The controller of the Generate screen."""

from pathlib import Path

from msgspec.structs import replace

from probe_tui.catalogue.generators import (
    GENERATORS,
    LOOP,
    OF_NEW_TEXTS,
    OWN,
    QUESTIONS,
    make_generate_request,
)
from probe_tui.catalogue.plans import GenerateRequest
from probe_tui.catalogue.template import Template, own_folder, own_templates, parse_template
from probe_tui.core.align import align, replaced_whole
from probe_tui.core.example import Example, Span
from probe_tui.core.tasks.base import with_label
from probe_tui.core.variant import Variant
from probe_tui.protocol import commands as c
from probe_tui.protocol import events as e
from probe_tui.session.batches import Batch, GeneratedVariant, reviewed_texts
from probe_tui.session.growing import Origin, earlier_origin
from probe_tui.util.errors import ProbeError
from probe_tui.util.files import cannot_write, write_atomically
from probe_tui.workbench.controllers.review import ReviewController, is_new_wording, refuse_locked
from probe_tui.workbench.controllers.screen import ScreenController
from probe_tui.workbench.session_sync import SessionSync


class GenerateController(ScreenController):
    def __init__(self, sync: SessionSync, reviewer: ReviewController) -> None:
        super().__init__(sync)
        self._reviewer = reviewer
        self._request: GenerateRequest | None = None
        self._spans: dict[str, tuple[int, int]] = {}
        """By example: the places of the first and last word that the user picked."""
        self.edited: dict[str, GenerateRequest] = {}
        """By name: the settings that the user has given each generator in this session."""
        self._consents: set[str] = set()
        self.download: c.Download | None = None
        """What waits for the user's consent."""

    @property
    def request(self) -> GenerateRequest:
        """The next request's settings. At first, those that the session used last."""
        if self._request is None:
            last = next(reversed(self._sync.state.batches.values()), None)
            seed = self._sync.setup.plan.seed
            try:
                used = last.request if last else GenerateRequest("", {}, seed)
                options = {name: value for name, value in used.options.items() if name != "expect"}
                self._request = make_generate_request(used.generator, seed, options, used.template)
            except ProbeError:  # from another version
                self._request = make_generate_request(None, seed)
        return self._request

    @request.setter
    def request(self, request: GenerateRequest) -> None:
        self._request = self.edited[request.name] = request

    def choose(self, name: str) -> None:
        self._request = self.edited.get(name) or make_generate_request(name, self._sync.setup.plan.seed)

    def use_template(self, text: str, before: Template) -> Path | None:
        """A built-in template changes for this session only. Another is saved, and its file returned."""
        template = parse_template(text, "The template", before.name)
        now, seed, name = self.request, self._sync.setup.plan.seed, template.name
        if name in GENERATORS:
            options = now.options if now.generator == name else {}
            self.request = make_generate_request(name, seed, options, template)
            return None
        path = own_templates().get(name)
        if path is not None and not name == now.name == before.name:
            raise ProbeError(f"You have a template named '{name}' already.", "Give this one another name.")
        path = path or own_folder() / f"{name}.yaml"
        options = {key: value for key, value in now.options.items() if key in ("count", "target")}
        self.request = make_generate_request(OWN, seed, options, template)
        try:
            write_atomically(path, text.encode(errors="replace"))
        except OSError as error:
            raise ProbeError(cannot_write(path, error).cause, "It is in use for this session.") from error
        return path

    @property
    def example(self) -> Example:
        state = self._sync.state
        if state.selected is None:
            raise ProbeError("There is no sentence to start from.", "Type one first.")
        return state.examples[state.selected]

    @property
    def batch(self) -> Batch | None:
        return self._sync.state.shown_batch

    @property
    def draft(self) -> GeneratedVariant | None:
        return self._sync.state.shown_draft

    @property
    def is_writing(self) -> bool:
        return self._sync.awaits(c.Generate)

    # Moving about

    def open(self) -> None:
        state = self._sync.state
        latest = state.latest_batches.get((state.victim.key if state.victim else "", self.example.id))
        self._show(batch=latest.id if latest else "", draft=None)

    def close(self) -> None:
        self._show(batch=None, draft=None)

    def _show(self, **changes: object) -> None:
        browsed = self._sync.state.batch_view
        if (wanted := replace(browsed, **changes)) != browsed:
            self._sync.record(wanted)

    def show(self, draft: int) -> None:
        self._show(draft=draft)

    def move(self, places: int) -> None:
        if self.batch is not None and self.draft is not None:
            drafts = self._sync.state.listed_drafts
            self.show(drafts[max(0, min(drafts.index(self.draft) + places, len(drafts) - 1))].number)

    def reorder(self, order: e.Order | None = None) -> None:
        following = e.ORDERS[(e.ORDERS.index(self._sync.state.batch_view.order) + 1) % len(e.ORDERS)]
        self._show(order=order or following, draft=None)

    def toggle_dropped(self) -> None:
        """Lists the dropped drafts too, or folds them away again."""
        draft = self.draft.number if self.draft and self.draft.is_kept else None
        self._show(dropped=not self._sync.state.batch_view.dropped, draft=draft)

    def turn(self, direction: int) -> None:
        """Shows an earlier or a later batch of this sentence."""
        own = [each.id for each in self._sync.state.batches.values() if each.example.id == self.example.id]
        if own:
            place = own.index(self.batch.id) + direction if self.batch else -1
            self._show(batch=own[place % len(own)], draft=None)

    # The span

    @property
    def span(self) -> Span | None:
        if (ends := self._spans.get(self.example.id)) is None:
            return None
        first, last = (Variant(self.example).slots[place].span for place in sorted(ends))
        return Span(first.field, first.start, last.end)

    def pick(self, place: int, extend: bool = False) -> None:
        """A place past either end picks the whole text again."""
        anchor, count = self._spans.pop(self.example.id, (place, place))[0], len(Variant(self.example).slots)
        if extend and count:
            first, last = (max(0, min(end, count - 1)) for end in (anchor, place))
            self._spans[self.example.id] = first, last
        elif 0 <= place < count:
            self._spans[self.example.id] = place, place

    def click(self, place: int) -> None:
        """A second word makes a span with the first. After that, or on the same word, it starts over."""
        first, last = self._spans.get(self.example.id, (-1, -2))
        self.pick(-1 if first == last == place else place, extend=first == last != place)

    def move_span(self, direction: int, extend: bool = False) -> None:
        outside = -1 if direction > 0 else len(Variant(self.example).slots)
        self.pick(self._spans.get(self.example.id, (outside, outside))[1] + direction, extend)

    # Writing

    def write(self, may_download: bool = False, origin: Origin | None = None) -> None:
        """Asking again gives other variants."""
        sync, example = self._sync, self.example
        if sync.model_problem is not None:
            raise ProbeError("No model is loaded.", "Choose one with f2 on the Probe screen.")
        again = sum(each.example.id == example.id for each in sync.state.batches.values())
        request = replace(self.request, span=self.span, seed=(sync.setup.plan.seed + again) % 2**32)
        if request.generator == QUESTIONS:
            request = replace(request, span=None)
        elif request.generator in OF_NEW_TEXTS:
            origin = origin or earlier_origin(sync.state.batches.values(), example, request.generator)
            request = replace(origin.applied_to(request), span=None)
        batch = f"g{len(sync.autosave.session.entries)}-{len(sync.connection.pending)}"
        may_download |= sync.setup.models.writer in self._consents
        if request.generator in (LOOP, *OF_NEW_TEXTS) and sync.state.batch_view.order == "written":
            self.reorder("fooling")  # it writes many, and its best come last
        reviewed, threat = reviewed_texts(sync.state.batches.values(), example), sync.setup.plan.threat
        sync.connection.send(
            c.Generate(batch, example, request, may_download, threat=threat, reviewed=reviewed)
        )

    def consent(self, download: c.Download) -> None:
        self._consents.add(self._sync.setup.models.writer)
        self._sync.connection.send(replace(download.command, may_download=True))

    # Deciding

    def _chosen(self) -> tuple[Batch, GeneratedVariant, e.Drafted]:
        batch, draft = self.batch, self.draft
        if batch is None or draft is None or draft.scored is None:
            raise ProbeError(
                "No variant is selected.", "Press enter to write some, and pick one with ↑ and ↓."
            )
        return batch, draft, draft.scored

    def decide(self, verdict: e.Opinion, scripted: bool = False) -> None:
        """The same verdict again takes it back."""
        batch, draft, _ = self._chosen()
        is_repeat = draft.review.verdict == verdict and draft.review.scripted == scripted
        author = None if scripted else self._reviewer.author
        review = replace(
            draft.review, verdict=None if is_repeat else verdict, author=author, scripted=scripted
        )
        self._sync.record(e.DraftReviewed(batch=batch.id, draft=draft.number, review=review))
        self._sync.request_missing()
        ordered = self._sync.state.listed_drafts
        waiting = (
            each for each in ordered[ordered.index(draft) :] if each.scored and not each.review.verdict
        )
        self.show(next(waiting, draft).number)

    def relabel(self, label: str) -> None:
        batch, draft, _ = self._chosen()
        if batch.is_of_questions:
            if not label.strip():
                raise ProbeError("The answer is empty.", batch.model.task.label_shape)
            label = batch.model.task.gold(with_label(batch.example, label)) or label
        review = replace(draft.review, label=label, author=self._reviewer.author)
        self.show(draft.number)
        self._sync.record(e.DraftReviewed(batch=batch.id, draft=draft.number, review=review))

    def reword(self, text: str) -> None:
        batch, draft, scored = self._chosen()
        example = batch.example if batch.is_of_questions else self._sync.state.examples[batch.example.id]
        if not is_new_wording(text, batch.variant(draft), "To set the variant aside, reject it."):
            return
        self._require_its_model(batch)
        edits = (replaced_whole if scored.intent == "new" else align)(example, text).edits
        if scored.intent not in ("novel", "new"):
            refuse_locked(Variant(example, edits))
        self.show(draft.number)
        self._sync.connection.send(
            c.Redraft(
                batch.id,
                draft.number,
                example,
                edits,
                scored.intent,
                scored.label,
                self._sync.setup.plan.threat,
            )
        )

    def take(self) -> None:
        """Makes the variant the sentence's current text, for an attack to go on from."""
        batch, draft, scored = self._chosen()
        self._require_its_model(batch)
        if batch.label_of(draft) != batch.label:
            raise ProbeError("Its label differs from the sentence's.", "Copy it, and add it as a new one.")
        if self._sync.attack is not None and self._sync.attack.example.id == batch.example.id:
            raise ProbeError("The sentence is under attack.", "Stop that first.")
        lead = batch.margin(batch.variant(draft), scored.prediction, batch.label)
        self._sync.record(
            e.Stepped(example=batch.example.id, edits=scored.edits, prediction=scored.prediction, margin=lead)
        )
        self._sync.request_missing()

    def _require_its_model(self, batch: Batch) -> None:
        victim = self._sync.state.victim
        if victim is None or victim.key != batch.model.key or self._sync.loading:
            raise ProbeError(
                f"These variants are of {batch.model.short_name}, which is not loaded.",
                "Choose it with f2 on the Probe screen.",
            )
