"""Has the writer go on from a fixed start for a few words. The rest of the text is copied, not written."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from typing import NamedTuple

from probe_tui.core.chat import Chat, Turn
from probe_tui.core.example import Span
from probe_tui.core.words import split_words
from probe_tui.generators.base import GeneratorInput, Output, PartialText, PromptSent, WrittenText
from probe_tui.generators.prompted import chat_about
from probe_tui.generators.replies import stream_replies
from probe_tui.generators.reply_filter import answer_in, objection
from probe_tui.judge.written.passages import plain
from probe_tui.lexicon.english import Lexicon
from probe_tui.lexicon.stopwords import is_stop_word
from probe_tui.lexicon.surface import in_place_of
from probe_tui.protocol.events import Surroundings

FILL_TOKENS = 12
REACH = 6
"""How many words and marks a fill may stand for, beyond its first word."""

# The same for "isn't" and for a tokeniser's "is n't".
_TOKEN = re.compile(r"n['’]t\b|['’](?:s|re|ve|ll|d|m)\b|\w+(?=n['’]t\b)|\w+(?:-\w+)*|\S", re.IGNORECASE)
_ARTICLE = re.compile(r"(?<![\w'’-])an? $", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<![.\s])(?<!\b[A-Z][rs])(?<!\b\w) ?[.!?]+[\"”]?\s+(?=\S)|\n\s*")
_ENDED = re.compile(r"\n|\w ?[.!?]$")


class Unusable(NamedTuple):
    reason: str


class Frame(NamedTuple):
    """One reply to ask for, and the way from it to a whole text."""

    chat: Chat
    start: str
    around: Surroundings
    finish: Callable[[str], str | Unusable]
    is_done: Callable[[str], bool]
    banned: tuple[str, ...] = ()
    tokens: int = FILL_TOKENS
    note: str = ""


class ByRule(NamedTuple):
    """A whole text that the lexicon made, with no help from the writer."""

    text: str
    rule: str
    note: str


def carry_out(inputs: GeneratorInput, tasks: Mapping[int, Frame | ByRule]) -> Output:
    """`tasks` are by the numbers of their drafts."""
    template = inputs.template
    assert template is not None
    label = inputs.target if template.aim == "change" else None
    frames = {draft: task for draft, task in tasks.items() if isinstance(task, Frame)}
    for draft, task in tasks.items():
        if isinstance(task, ByRule):
            yield PromptSent((Turn("rule", task.rule),), (draft,))
            yield WrittenText(draft, task.text, None, template.aim, label, task.note)
    for draft, frame in frames.items():
        yield PromptSent(frame.chat, (draft,), frame.around)
    drafts = list(frames)
    with closing(stream_replies(inputs, list(frames.values()))) as stream:
        for reply in stream:
            if reply is None:
                yield None
                continue
            draft, words = drafts[reply.number], answer_in(reply.text, "")
            if reply.end is None:
                yield PartialText(draft, words)
            elif isinstance(text := _finished(frames[draft], words, reply.end == "length"), Unusable):
                yield WrittenText(draft, words, text.reason, note=frames[draft].note)
            else:
                yield WrittenText(draft, text, None, template.aim, label, frames[draft].note)


def _finished(frame: Frame, words: str, was_cut: bool) -> str | Unusable:
    scaffold = (turn.content for turn in frame.chat[:-1])
    reason = objection(words, frame.chat[-1].content, scaffold, frame.tokens, was_cut)
    return Unusable(reason) if reason else frame.finish(words)


def has_ended(reply: str) -> bool:
    """Whether the reply has finished its sentence."""
    return bool(_ENDED.search(reply.lstrip()))


def sentence_around(text: str, place: int) -> tuple[int, int]:
    ends = [found.end() for found in _SENTENCE_END.finditer(text)]
    start = max((end for end in ends if end <= place), default=len(text) - len(text.lstrip()))
    return start, len(text[: next((end for end in ends if end > place), None)].rstrip())


def with_its_article(text: str, start: int) -> int:
    """Where a word's "a" or "an" starts. Left in the frame, it would fix the new word's first sound."""
    article = _ARTICLE.search(text, max(0, start - 3), start)
    return article.start() if article else start


def forms_of(words: Iterable[str], lexicon: Lexicon) -> tuple[str, ...]:
    """The words in every form, so that a ban is not met with a plural."""
    tags = ("NN", "VB", "JJ")
    forms = (
        form for word in words for tag in tags for form in (word.lower(), *lexicon.inflections(word, tag))
    )
    return tuple(dict.fromkeys(forms))


def content_words(text: str) -> list[str]:
    """In lower case, and without the ending of a possessive."""
    words = (re.sub("['’]s$", "", word.text.lower()) for word in split_words(text))
    return [word for word in words if not is_stop_word(word)]


def opening(text: str, start: int, end: int) -> str:
    """The start of a reply that copies this stretch, as a writer would have spelt it."""
    return f"{plain(text[start:end])} ".lstrip()


def phrase_frame(
    inputs: GeneratorInput,
    word: Span,
    banned: Iterable[str],
    check: Callable[[str, str], str | None],
    instruction: str = "",
    shots: int | None = None,
) -> Frame:
    """The reply is the word's sentence. It is fixed up to the word, and ends where it rejoins the original.

    `check` gives the reason, if any, why the new words cannot stand for the old.
    """
    text, whole = inputs.example.text, inputs.whole
    first, last = sentence_around(text, word.start)
    start = with_its_article(text, word.start)
    rest = list(_TOKEN.finditer(text, word.end, last))

    def finish(reply: str) -> str | Unusable:
        length, end = _rejoining(reply, rest) or (len(reply), last)
        end = len(text[:end].rstrip())
        if end == last and len(rest) > REACH:
            return Unusable("leaves out the rest of the sentence")
        old, new = text[start:end], reply[:length].strip()
        if split_words(text[max(start, whole.end) : end]):
            return Unusable("changes words outside the span")
        if not new[:1].isalnum() or (rest and new.split()[0].lower() == rest[0][0].lower()):
            return Unusable("leaves a word out")
        reason = check(old, new)
        return Unusable(reason) if reason else in_place_of(text, start, end, new)

    return Frame(
        chat_about(inputs, instruction, plain(text[first:last]), shots),
        opening(text, first, start),
        Surroundings(text[:start], text[word.end :], word),
        finish,
        lambda reply: has_ended(reply) or _rejoining(reply, rest) is not None,
        tuple(banned),
        note=instruction,
    )


def _rejoining(reply: str, rest: list[re.Match[str]]) -> tuple[int, int] | None:
    """Where the reply first goes on as the original does: the place in the reply, and in the text."""
    own = list(_TOKEN.finditer(reply))
    said, old = ([token[0].lower().replace("’", "'") for token in tokens] for tokens in (own, rest))
    for at in range(len(said)):
        for skipped in range(min(REACH + 1, len(old))):
            pair = old[skipped : skipped + 2]
            if said[at : at + 2] == pair and (len(pair) == 2 or not pair[0].isalnum() or at + 1 == len(said)):
                return own[at].start(), rest[skipped].start()
    return None
