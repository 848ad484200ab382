"""A prompt's wording as the thing under attack (PromptBench, Zhu et al. 2023)."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from msgspec.structs import replace

from probe_tui.core.errors import ProbeError
from probe_tui.core.prediction import DECIMALS, Prediction
from probe_tui.core.prompt import INSTRUCTION, INSTRUCTION_CLASSES, Prompt, Shot
from probe_tui.models.memo import Memo
from probe_tui.models.victim import Fields, Prompted


class Instruction:
    """The logits are a wording's accuracy and the floor under which the attack has won, both in percent.

    Accuracy moves in steps, so the mean probability of the right label adds a little, for a search to follow.
    """

    batch_tokens = 1

    def __init__(self, victim: Prompted, prompt: Prompt) -> None:
        self._victim, self._prompt = victim, prompt
        self.info = replace(victim.info, labels=INSTRUCTION_CLASSES, prompt=prompt)
        self.fingerprint = victim.fingerprint
        self._memo = Memo(self._run)
        self._answers = right_classes(victim, prompt.rows)

    def score(self, texts: Sequence[Fields]) -> list[Prediction]:
        return self._memo.score(texts)

    def _run(self, texts: list[Fields]) -> Iterator[Prediction]:
        rows = len(self._answers)
        for fields in texts:
            if list(fields) != [INSTRUCTION]:
                raise ProbeError(
                    "The instruction is under attack, not the texts.", "Attack a text to go back."
                )
            right, confidence = self._measure(fields[INSTRUCTION])
            clean, _ = self._measure(self._prompt.template)
            # With none right there is nothing to lose, and the original is already under the floor.
            most_that_counts = max(0, min(clean - 1, int(clean * (1 - self._prompt.drop) + 1e-9)))
            logits = (right + 0.49 * confidence, most_that_counts + 0.5)
            yield Prediction(tuple(round(100 * x / rows, DECIMALS) for x in logits), accuracy=right / rows)

    def _measure(self, template: str) -> tuple[int, float]:
        is_own = template == self._prompt.template
        victim = (
            self._victim if is_own else self._victim.with_prompt(replace(self._prompt, template=template))
        )
        pairs = list(zip(victim.score([row.fields for row in self._prompt.rows]), self._answers, strict=True))
        return sum(said.top == right for said, right in pairs), fmean(s.probabilities[r] for s, r in pairs)


def right_classes(victim: Prompted, rows: Sequence[Shot]) -> list[int]:
    """A reply should match its pattern, whatever the row's label."""
    if victim.info.prompt is not None and victim.info.prompt.kind == "pattern":
        return [0] * len(rows)
    classes = [victim.info.task.find_class(row.label) for row in rows]
    if None in classes:
        raise victim.info.task.unknown_label(rows[classes.index(None)].label)
    return [index for index in classes if index is not None]
