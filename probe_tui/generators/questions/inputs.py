"""What the `questions` generator is given."""

from dataclasses import dataclass

from probe_tui.generators.growing.inputs import GrowInput
from probe_tui.models.victim import Victim


@dataclass(frozen=True, kw_only=True)
class QuestionInput(GrowInput):
    reader: Victim
