"""The controller that starts new texts: from a finding, a weakness, a variant, a topic or a passage."""

from collections.abc import Sequence

from probe_tui.catalogue.generators import QUESTIONS
from probe_tui.catalogue.plans import Failure
from probe_tui.core.example import Example, text_fields
from probe_tui.core.passages import answers_questions, passage_example
from probe_tui.session.finding import Finding
from probe_tui.session.growing import Origin, origin_of
from probe_tui.util.errors import ProbeError
from probe_tui.workbench.controllers.generate import GenerateController
from probe_tui.workbench.controllers.review import ReviewController
from probe_tui.workbench.controllers.sentences import SentenceController
from probe_tui.workbench.listing import Listing
from probe_tui.workbench.session_sync import SessionSync


class GrowController:
    def __init__(
        self,
        sync: SessionSync,
        listing: Listing,
        sentences: SentenceController,
        reviewer: ReviewController,
        generating: GenerateController,
    ) -> None:
        self._sync, self._listing, self._sentences = sync, listing, sentences
        self._reviewer, self._generating = reviewer, generating

    def grow_findings(self, findings: Sequence[Finding]) -> None:
        origin = origin_of(self._sync.state, findings)
        self._reviewer.require_its_model(findings[0])
        self._write("grow", origin)

    def grow_shown(self, label: str = "") -> None:
        """From the variant on the Generate screen or, without one, from its sentence."""
        batch, draft, example = self._generating.batch, self._generating.draft, self._generating.example
        if batch is None or draft is None or not draft.is_kept:
            row = self._sync.state.wrong_row(example.id)
            self._write("grow", Origin(example, label or (row.label if row else "")))
            return
        failure = Failure(batch.variant(draft).text, "" if batch.is_of_new_texts else example.text)
        self._write("grow", Origin(example, batch.label_of(draft), (failure,)))

    def write_on(self, topic: str, label: str) -> None:
        """The topic joins the sentences, with no label, and its batches are listed under it."""
        self._check_ready()
        if not topic.strip():
            raise ProbeError("There is no topic.", "Say what the texts should be about.")
        example, victim = Example("", text_fields(topic.strip())), self._sync.state.victim
        if victim is not None and label.strip():
            victim.task.gold(Example("", example.fields, label.strip()))  # refuses one that the model lacks
        self._sentences.add_or_select(example)
        self._write("topic", Origin(self._generating.example, label.strip()))

    def ask_about(self, passage: str) -> None:
        """The passage joins the sentences, and its questions are listed under it."""
        self._check_ready()
        if not passage.strip():
            raise ProbeError("There is no passage.", "Type or paste the text to ask about.")
        self._sentences.add_or_select(passage_example("", passage.strip()))
        self._write(QUESTIONS, Origin(self._generating.example))

    @property
    def writes_questions(self) -> bool:
        """Whether the model's new texts are questions."""
        victim = self._sync.state.victim
        return victim is not None and answers_questions(victim.task)

    def open_text(self, finding: Finding) -> None:
        """Makes a new text one of the sentences. It takes its label along only if a person confirmed that."""
        label = None if finding.is_model_labelled else finding.label
        self._sentences.add_or_select(Example("", finding.variant.fields, label))

    def _check_ready(self) -> None:
        if self._generating.is_writing:
            raise ProbeError("A generator is still writing.", "Wait for it, or stop it with s.")

    def _write(self, generator: str, origin: Origin) -> None:
        self._check_ready()
        if self.writes_questions and len(origin.example.fields) == 1:  # a row of plain text
            self.ask_about(origin.example.text)
            return
        if self._listing.place(origin.example.id) is None:
            self._listing.clear()
        self._sentences.select(origin.example.id)
        self._generating.choose(QUESTIONS if self.writes_questions else generator)
        self._generating.write(origin=origin)
