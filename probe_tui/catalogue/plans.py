"""The settings of one attack or one request for variants, with every default filled in."""

from typing import Literal, get_args

from msgspec import Struct, field

from probe_tui.catalogue.recipe_spec import RecipeSpec
from probe_tui.catalogue.template import Template
from probe_tui.core.example import Span
from probe_tui.core.options import OptionValue
from probe_tui.core.threat import Threat

Space = Literal["semantic", "synonym", "victim"]
"""Where the neighbours of a word come from."""
SPACES: tuple[Space, ...] = get_args(Space)


class Plan(Struct, frozen=True, omit_defaults=True):
    """An attack's settings with every default filled in: enough to run it again."""

    recipe: str
    options: dict[str, OptionValue]
    max_queries: int
    max_seconds: float
    max_change: float
    seed: int
    strict: bool = False
    fast: bool = False
    """Whether estimates steer it. `make_plan` turns this on; a stored plan without it is exact."""
    recipe_spec: RecipeSpec | None = field(default=None, name="blueprint")
    """Of a recipe that the user composed."""
    threat: Threat = "natural"


class Failure(Struct, frozen=True, omit_defaults=True):
    """A text to grow new ones from."""

    text: str
    original: str = ""
    """What it is an edit of, if it is a flip."""


class GenerateRequest(Struct, frozen=True, omit_defaults=True):
    """A generator's settings with every default filled in."""

    generator: str
    options: dict[str, OptionValue]
    seed: int
    template: Template | None = None
    span: Span | None = None
    like: tuple[Failure, ...] = ()
    """What `grow` starts from, if not the example's own text."""

    @property
    def name(self) -> str:
        return self.template.name if self.template else self.generator
