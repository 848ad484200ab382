"""Sends a template to the writer, and puts each reply in its place in the text."""

from collections.abc import Generator, Mapping, Sequence
from contextlib import closing
from functools import partial
from itertools import cycle, islice
from typing import NamedTuple

from probe_tui.catalogue.template import BLANK, Template, WorkedExample
from probe_tui.core.chat import Chat, fill, make_chat, placeholders
from probe_tui.core.example import Span
from probe_tui.core.words import split_words
from probe_tui.generators.base import (
    GeneratorInput,
    Output,
    PartialText,
    PromptSent,
    WrittenText,
    label_in_words,
)
from probe_tui.generators.blanks import fitted
from probe_tui.generators.reply_filter import answer_in, is_complete, objection
from probe_tui.lexicon.surface import in_place_of
from probe_tui.models.writing import Sampling, Writer

# More at once would not be quicker on a CPU, and the first variants would come later.
REPLIES_AT_ONCE = 12
SPARE_WORDS = 10


class Question(NamedTuple):
    chat: Chat
    source: str
    """The words that the reply stands in for."""
    scaffold: tuple[str, ...]
    most_words: int
    start: str = ""
    """What the reply goes on from."""
    banned: tuple[str, ...] = ()


class Answer(NamedTuple):
    draft: int
    text: str
    dropped: str | None


def from_template(inputs: GeneratorInput, count: int, target: str = "") -> Output:
    """The template's instructions, if it has several, take turns."""
    assert inputs.template is not None
    names = list(islice(cycle(inputs.template.instructions or [""]), count))
    return rewrite(inputs, {draft: (name, inputs.whole) for draft, name in enumerate(names)})


def rewrite(
    inputs: GeneratorInput, tasks: Mapping[int, tuple[str, Span]], shots: int | None = None
) -> Output:
    """Each draft's task is an instruction's name, and the span that the reply replaces."""
    template, text, drafts = inputs.template, inputs.example.text, list(tasks)
    assert template is not None
    questions = [question(inputs, name, span, shots) for name, span in tasks.values()]
    label = inputs.target if template.aim == "change" else None
    for message in ask(inputs.models.writer, questions, template.temperature, inputs.random.getrandbits(30)):
        if isinstance(message, PromptSent):
            yield message._replace(drafts=tuple(drafts[number] for number in message.drafts))
        elif isinstance(message, PartialText):
            yield message._replace(draft=drafts[message.draft])
        elif message is None:
            yield None
        else:
            name, span = tasks[draft := drafts[message.draft]]
            words = None if message.dropped else fitted(inputs.models.lexicon, text, span, message.text)
            if words is None:
                yield WrittenText(draft, message.text, message.dropped or "does not fit the blank", note=name)
            else:
                new = in_place_of(text, span.start, span.end, words)
                yield WrittenText(draft, new, None, template.aim, label, name)


def question(
    inputs: GeneratorInput, instruction: str, span: Span, shots: int | None = None, target: str = ""
) -> Question:
    text = inputs.example.text
    chat = chat_about(inputs, instruction, text, shots, target, span)
    parts = _wording(inputs, instruction), text[: span.start], text[span.end :]
    source = text[span.start : span.end]
    spare = SPARE_WORDS if source.strip() == text.strip() else SPARE_WORDS // 2
    scaffold = (*parts, *(turn.content for turn in chat[:-1]))
    return Question(chat, source, scaffold, 2 * len(split_words(source)) + spare)


def chat_about(
    inputs: GeneratorInput,
    instruction: str,
    text: str,
    shots: int | None = None,
    target: str = "",
    span: Span | None = None,
) -> Chat:
    """The template, filled in with a text that need not be the example's, and with a span of that text."""
    template, (*others, _) = inputs.template, inputs.example.fields.values()
    assert template is not None
    wording = _wording(inputs, instruction)
    own = WorkedExample(
        reply="",
        premise=" ".join(others),
        label=label_in_words(inputs.label),
        target=target or label_in_words(inputs.target),
        labels=", ".join(map(label_in_words, inputs.labels)),
    )
    values = _values(own, wording, text, *((span.start, span.end) if span else (0, len(text))))
    examples = [(_asked(each, wording), each.reply) for each in _examples(template, instruction)[:shots]]
    return make_chat(fill(template.system, values).strip(), examples, fill(wording, values))


def _wording(inputs: GeneratorInput, instruction: str) -> str:
    assert inputs.template is not None
    wording = inputs.template.wording(instruction)
    return wording if len(inputs.example.fields) > 1 else wording.replace("{premise} ", "")


def _examples(template: Template, instruction: str) -> tuple[WorkedExample, ...]:
    chosen = template.instructions.get(instruction)
    return (*(chosen.examples if chosen else ()), *template.examples)


def _asked(example: WorkedExample, wording: str) -> str:
    span = example.span or example.text
    start = next(
        (word.start for word in split_words(example.text) if word.text == span), example.text.index(span)
    )
    return fill(wording, _values(example, wording, example.text, start, start + len(span)))


def _values(about: WorkedExample, wording: str, text: str, start: int, end: int) -> dict[str, str]:
    """A prompt that has no way to point at the span is shown the span alone."""
    points = placeholders(wording) & {"span", "blanked"}
    return {
        "text": text if points else text[start:end],
        "span": text[start:end],
        "blanked": text[:start] + BLANK + text[end:],
        **{name: getattr(about, name) for name in ("premise", "label", "target", "labels")},
    }


def ask(
    writer: Writer, questions: Sequence[Question], temperature: float, seed: int
) -> Generator[PromptSent | PartialText | Answer | None, None, None]:
    for chat in dict.fromkeys(each.chat for each in questions):
        yield PromptSent(chat, tuple(number for number, each in enumerate(questions) if each.chat == chat))
    for first in range(0, len(questions), REPLIES_AT_ONCE):
        some = questions[first : first + REPLIES_AT_ONCE]
        longest = max(some, key=lambda each: each.most_words)
        tokens = max(3 * longest.most_words // 2, len(longest.source.encode()) // 2) + 8
        sampling = Sampling(tokens, temperature, seed + first, partial(is_complete, source=longest.source))
        banned = {number: each.banned for number, each in enumerate(some) if each.banned}
        sampling = sampling._replace(start=[each.start for each in some], banned=banned)
        with closing(writer.write([each.chat for each in some], sampling)) as stream:
            for replies in stream:
                for number, reply, end in replies:
                    asked, answer = some[number], answer_in(some[number].start + reply, some[number].source)
                    if end is None:
                        yield PartialText(first + number, answer)
                    else:
                        reason = objection(
                            answer, asked.source, asked.scaffold, asked.most_words, end == "length"
                        )
                        yield Answer(first + number, answer, reason)
                yield None
