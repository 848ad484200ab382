"""A loop that puts given words for "wonderful", one a round, for tests of what runs or shows the loop."""

from pathlib import Path

from probe_tui.catalogue.generators import GENERATORS, LOOP
from probe_tui.core.chat import Turn
from probe_tui.core.example import Span
from probe_tui.generators.base import EndRound, JudgeTexts, PartialText, PromptSent, ScoreTexts, WrittenText
from probe_tui.protocol.events import Surroundings

OLD = "wonderful"


def install(monkeypatch, *words, waits_for=None):
    """Gives a list, which gets the input of each run. Its last round waits mid-reply for a file, if named."""
    runs = []

    def loop(inputs, **_):
        runs.append(inputs)
        before, found, after = inputs.example.text.partition(OLD)
        aimed = Span(inputs.example.edited_field, len(before), len(before + found))
        for draft, word in enumerate(words if found else ()):
            yield PromptSent((Turn("user", f"Reword {OLD}."),), (draft,), Surroundings(before, after, aimed))
            yield PartialText(draft, f"{word.split()[0]} ")
            while waits_for and word == words[-1] and not Path(waits_for).exists():
                yield None
            yield ScoreTexts([text := before + word + after])
            yield WrittenText(draft, text)
            yield JudgeTexts([text])
            yield EndRound((aimed,))

    monkeypatch.setattr(GENERATORS[LOOP].target.replace(":", "."), loop)
    return runs
