"""What `grow` and `topic` are given, beyond what every generator is."""

from dataclasses import dataclass

from probe_tui.catalogue.plans import Failure
from probe_tui.core.model_info import ModelInfo
from probe_tui.generators.base import GeneratorInput
from probe_tui.resources.resources import Resources


@dataclass(frozen=True, kw_only=True)
class GrowInput(GeneratorInput):
    models: Resources
    like: tuple[Failure, ...] = ()

    @property
    def model(self) -> ModelInfo:
        return self.models.victim.info

    @property
    def accepted(self) -> list[str]:
        """The texts that a person accepted in this example's earlier batches."""
        own = (each for each in self.reviewed if each.original == self.example.text)
        return [each.text for each in own if each.accepted and each.keeps_label]
