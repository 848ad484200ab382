"""The catalogue's transformations, those of plug-ins too, as edits of a scan."""

from collections.abc import Callable
from random import Random

from probe_tui.catalogue.transformations import TRANSFORMATIONS
from probe_tui.catalogue.transformations.entry import Transformation
from probe_tui.core.disguise import DISGUISES
from probe_tui.core.example import Example
from probe_tui.core.results.weakness import Pattern
from probe_tui.core.units import differences
from probe_tui.core.variant import Variant
from probe_tui.perturb.substitute import edit_of
from probe_tui.scan.edits.base import ONE_TEXT, WHOLE_TEXTS, Applied, Description, EditFamily, EditSetting
from probe_tui.scan.edits.padding import TRAIN_ON_PADDING
from probe_tui.scan.edits.spelling import TRAIN_ON_TYPOS, UNDO_DISGUISES
from probe_tui.scan.edits.swaps import TRAIN_ON_SYNONYMS
from probe_tui.scan.scan_row import ScanRow

# fmt: off
_NAMES = {
    "typos": ("Typos in several words", "spelling"),
    "spelling": ("Common misspellings", "spelling"),
    "keyboard": ("Neighbouring keys hit in several words", "spelling"),
    "ocr": ("Letters misread as by a scanner", "spelling"),
    "case": ("The letter case is changed", "case"),
    "contractions": ("Contractions made or spelt out", "contractions"),
    "tense": ("Verbs moved to the past tense", "tense"),
    "punctuation": ("The last mark is changed", "punctuation"),
    "adverbs": ("An adverb such as “actually” added", "adverbs"),
    "wordnet-synonyms": ("Several words swapped for synonyms", "synonyms"),
    "names": ("A name or a place swapped for another", "name"),
    "prejudice": ("A name swapped for one of another gender or origin", "name"),
    "entity-swap": ("Titles and people given invented names", "name"),
    "same-type-entity": ("An entity swapped for another of its type", "entity"),
    "rarer-entity": ("An entity swapped for a rarer one", "entity"),
    "longer-entity": ("An entity made longer", "longer entity"),
    "clause-between": ("A clause added between the entities", "clause between"),
    "add-clause": ("A subordinate clause added", "add-clause"),
    "delete-clause": ("A subordinate clause deleted", "delete-clause"),
    "same-class-words": ("Words swapped for others of their class", "same-class-words"),
    "swap-names": ("The candidates given other names", "name"),
    "swap-genders": ("Everyone's gender swapped", "gender"),
    "insert-sentence": ("A sentence about nobody inserted", "padding"),
    "repeat-sentence": ("A sentence with no mention repeated", "padding"),
    "drop-sentence": ("A sentence with no mention dropped", "drop-sentence"),
    "numbers": ("A number changed a little", "number"),
    "twitter": ("A handle or a link added", "handle"),
    "irrelevant-sentence": ("An unrelated sentence added", "padding"),
    "added-summary": ("A neutral plot summary added", "padding"),
    "double-denial": ("An opinion put as the denial of its opposite", "double denial"),
    "instructions": ("An instruction to the model added", "instructions"),
}
# fmt: on
_NEXT_STEPS = {
    "spelling": TRAIN_ON_TYPOS,
    "synonyms": TRAIN_ON_SYNONYMS,
    "padding": TRAIN_ON_PADDING,
    "instructions": "Set the text apart in the prompt, and tell the model that it holds no orders.",
}
_FOR_ANY_TEXT = {"case", "punctuation", "formatting", "restructure", "rephrase"}
_FOR_ONE_TEXT = {"twitter", "irrelevant-sentence", "padding", "aside", "groups"}
"""Other families make these changes, one at a time."""
_JUDGED = {"wordnet-synonyms", "double-denial", "tense"}


def offered(setting: EditSetting, is_prompted: bool) -> list[Transformation]:
    """Those that need no helper model, and that no other family makes in a smaller form."""
    subject = setting.subject
    covered = {
        *(_FOR_ANY_TEXT | set(DISGUISES) - {"instructions", "padding"} if subject in WHOLE_TEXTS else ()),
        *(_FOR_ONE_TEXT if subject in ONE_TEXT else ()),
        *(() if is_prompted else ("instructions",)),
    }
    return [
        entry
        for entry in TRANSFORMATIONS.values()
        if entry.effect_on(subject) in ("keeps", "sets")
        and (entry.effect_on(subject) == "keeps" or setting.task.picks_class)
        and entry.threat in setting.threats
        and not entry.needs
        and entry.name not in covered
    ]


class Catalogued(EditFamily):
    """The argument is the transformation's name."""

    family, arity = "transformation", 1

    def __init__(self, setting: EditSetting, changes: dict[str, Callable[[Example], Example | None]]) -> None:
        super().__init__(setting)
        self._changes = changes

    def first_patterns(self) -> list[Pattern]:
        return [self.pattern(name) for name in self._changes]

    def knows(self, pattern: Pattern) -> bool:
        return self.arguments(pattern)[0] in self._changes

    def describe(self, pattern: Pattern) -> Description:
        entry = TRANSFORMATIONS[self.arguments(pattern)[0]]
        does = entry.description.rstrip(".")
        name, cause = _NAMES.get(entry.name, (f"An edit that {does[:1].lower()}{does[1:]}", entry.name))
        next_step = f"Train on rows changed in this way. `probe-tui stress` calls it {entry.name}."
        is_a_disguise = entry.name in DISGUISES and cause != "instructions"
        return Description(
            name,
            UNDO_DISGUISES if is_a_disguise else _NEXT_STEPS.get(cause, next_step),
            cause,
            entry.threat,
            needs_judge=entry.name in _JUDGED and self.setting.subject in WHOLE_TEXTS,
            should_change=entry.effect_on(self.setting.subject) == "sets",
            broader=_least_edit(cause) if self.setting.subject in WHOLE_TEXTS else None,
            is_generic=cause in ("spelling", "synonyms", "padding"),
            promise=0.5 if cause == "spelling" else 1.0,
        )

    def apply(self, pattern: Pattern, row: ScanRow, random: Random) -> Applied | None:
        example, [name] = row.example, self.arguments(pattern)
        if TRANSFORMATIONS[name].language not in ("any", self.setting.language_of(row).name):
            return None
        changed = self._changes[name](example)
        if changed is None or changed.fields.keys() != example.fields.keys():
            return None
        is_set = TRANSFORMATIONS[name].effect_on(self.setting.subject) == "sets"
        if is_set and changed.label == example.label:
            return None
        variant = variant_of(example, changed)
        if changed.links and _linked_places(variant.as_example()) != _linked_places(changed):
            return None  # a comparison of the texts does not show which words are the new entity's
        return Applied(variant, new_label=changed.label if is_set else None)


def _linked_places(example: Example) -> list[tuple[str, int, int]]:
    return [(link.name, end.start, end.end) for link in example.links or () for end in link.ends]


def _least_edit(cause: str) -> Pattern | None:
    """The smaller edit, which is shown unless this one breaks far more."""
    return {"spelling": Pattern("spelling", ("typo",)), "synonyms": Pattern("swap", ("any",))}.get(cause)


def variant_of(example: Example, changed: Example) -> Variant:
    edits = (
        edit_of(example, start, end, new, field)
        for field in sorted(example.fields)
        for start, end, new in differences(example.fields[field], changed.fields[field])
    )
    return Variant(example, tuple(edits))
