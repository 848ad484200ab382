"""CoNAL's first step (Xu et al. 2023): name classes that the victim lacks, and write texts of them."""

import re
from collections.abc import Generator, Iterable
from itertools import cycle, islice

from probe_tui.core.words import split_words
from probe_tui.generators.base import (
    GeneratorInput,
    Output,
    PartialText,
    PromptSent,
    WrittenText,
    label_in_words,
)
from probe_tui.generators.prompted import Answer, Question, ask, question
from probe_tui.lexicon.surface import in_place_of
from probe_tui.util.errors import ProbeError

NAMINGS = 3
MOST_CLASSES = 4
LONGEST_NAME, LONGEST_TEXT = 3, 40
"""In words."""


def novel(inputs: GeneratorInput, count: int, classes: str) -> Output:
    assert inputs.template is not None
    given = [name.strip() for name in classes.split(",") if name.strip()]
    if known := next((name for name in given if name.casefold() in map(str.casefold, inputs.labels)), None):
        raise ProbeError(f"The model has the class '{known}' already.", "Name classes that it lacks.")
    names = list(islice(cycle(given or (yield from _name_classes(inputs, count))), count))
    questions = [_question(inputs, "texts", name) for name in names]
    text = inputs.example.text
    for message in ask(
        inputs.models.writer, questions, inputs.template.temperature, inputs.random.getrandbits(30)
    ):
        if isinstance(message, Answer):
            new = message.text if message.dropped else in_place_of(text, 0, len(text), message.text)
            yield WrittenText(
                message.draft, new, message.dropped, "novel", names[message.draft], names[message.draft]
            )
        else:
            yield message


def _question(inputs: GeneratorInput, instruction: str, target: str = "") -> Question:
    return question(inputs, instruction, inputs.whole, target=target)._replace(
        source="", most_words=LONGEST_TEXT
    )


def _name_classes(
    inputs: GeneratorInput, count: int
) -> Generator[PromptSent | PartialText | None, None, list[str]]:
    assert inputs.template is not None
    # Names that the prompt's examples hold are as good as any.
    asked, replies = _question(inputs, "classes")._replace(scaffold=()), []
    for message in ask(
        inputs.models.writer, [asked] * NAMINGS, inputs.template.temperature, inputs.random.getrandbits(30)
    ):
        if isinstance(message, Answer):
            replies += [] if message.dropped else [message]
        elif isinstance(message, PromptSent):
            yield message._replace(drafts=tuple(range(count)))
        else:  # the first list of names shows as it is written, until the first text takes its place
            yield message if message is not None and message.draft == 0 else None
    listed = (name for reply in sorted(replies) for name in re.split(r",|;|\band\b", reply.text))
    if not (names := _unknown_among(listed, inputs)[:MOST_CLASSES]):
        raise ProbeError("The writer named no class that the model lacks.", "Name some with --classes.")
    return names


def _unknown_among(names: Iterable[str], inputs: GeneratorInput) -> list[str]:
    """Not a known class under another name, nor its opposite, which is mostly another known one."""
    lexicon = inputs.models.lexicon
    known = {word.text.lower() for label in inputs.labels for word in split_words(label_in_words(label))}
    known |= {other for word in known for tag in ("JJ", "NN") for other in lexicon.equivalents(word, tag)}
    fresh = []
    for name in dict.fromkeys(name.strip(" .\"'").lower() for name in names):
        words = [word.text for word in split_words(name)]
        is_known = any(
            not lexicon.lemmas(word).isdisjoint(known) or any(lexicon.are_antonyms(word, k) for k in known)
            for word in words
        )
        if 0 < len(words) <= LONGEST_NAME and not is_known:
            fresh.append(name)
    return fresh
