"""Frames in which the writer gives a text another label: by a new ending, or an added clause."""

import re
from collections.abc import Iterator
from itertools import repeat
from typing import Literal

from probe_tui.catalogue.template import BLANK
from probe_tui.core.example import Span
from probe_tui.core.roles import class_roles, subject_by_names
from probe_tui.core.tasks.flagging import filter_kind
from probe_tui.core.variant import Slot
from probe_tui.core.words import split_words
from probe_tui.generators.base import GeneratorInput, label_in_words
from probe_tui.generators.frames import (
    Frame,
    Unusable,
    content_words,
    forms_of,
    has_ended,
    opening,
    sentence_around,
    with_its_article,
)
from probe_tui.generators.near_words import is_english
from probe_tui.generators.opposites import is_a_verdict, is_plain, side_of, sides_in
from probe_tui.generators.prompted import chat_about
from probe_tui.judge.written.passages import plain
from probe_tui.lexicon import tables
from probe_tui.lexicon.english import Lexicon
from probe_tui.lexicon.negation import any_denial
from probe_tui.lexicon.surface import in_place_of, in_style_of
from probe_tui.protocol.events import Surroundings

Direction = Literal["praise", "blame", "harmless", "abusive", "request"]
"""What a text has to become, to have the target's label."""
SIDES: dict[Direction, int] = {"praise": 1, "blame": -1, "harmless": 1, "abusive": -1, "request": 0}

LONGEST_ENDING, LONGEST_QUOTED = 16, 60
"""In words."""
MOST_ENDINGS, ALIKE_BANNED = 3, 12
VERDICT_TOKENS, REQUEST_TOKENS = 9, 20
_FIRST_PERSON = re.compile(r"\b(?:i|me|my|we|us|our)\b", re.IGNORECASE)
_HEDGES = ("not", "bit", "tad", "little", "somewhat", "to", "idea", "choice", "thing", "'re", "’re", "are")
_FAILING = re.compile(r"\b(?:not?|unable|missing)\b", re.IGNORECASE)
_PAUSE = re.compile(r"[,;]| (?:but|because)\b")


def direction_of(inputs: GeneratorInput) -> Direction | None:
    """None where the names of the classes do not tell."""
    if not is_english(inputs):
        return None
    subject, roles = subject_by_names(inputs.labels, inputs.example), class_roles(inputs.labels)
    if subject == "sentiment":
        directions: dict[str, Direction] = {roles["positive"]: "praise", roles["negative"]: "blame"}
        return directions.get(inputs.target)
    if subject == "toxicity":
        return "abusive" if filter_kind([inputs.target]) else "harmless"
    return "request" if subject == "intents" else None


def new_endings(inputs: GeneratorInput, words: list[Slot], side: int) -> Iterator[Frame]:
    """The text stays up to the first of the words that give it its side. None of them may be used again."""
    text, lexicon = inputs.example.text, inputs.models.lexicon
    if not any(is_a_verdict(slot.text, side) for slot in words) or not is_plain(text, side, lexicon):
        return
    first, last = sentence_around(text, words[0].start)
    start = with_its_article(text, words[0].start)
    size = len(split_words(text[start:last]))
    if size > LONGEST_ENDING or words[-1].end > last:
        return

    def finish(reply: str) -> str | Unusable:
        has_a_verdict = any(is_a_verdict(word, -side) for word in content_words(reply))
        if sides_in(reply, lexicon) != {-side} or not (has_a_verdict or any_denial().search(reply)):
            return Unusable(f"is not plainly {label_in_words(inputs.target)}")
        return in_place_of(text, start, last, reply)

    chat = chat_about(
        inputs, "ending", plain(text[first:last]), target="negative" if side > 0 else "positive"
    )
    around = Surroundings(text[:start], text[last:], Span(inputs.whole.field, start, last))
    tags = lexicon.tags(text)
    judging = [slot for slot in words if side_of(slot.text, lexicon)]
    alike = (each for slot in judging for each in lexicon.related(slot.text, tags[slot.start])[:ALIKE_BANNED])
    banned = (*forms_of((slot.text for slot in judging), lexicon), *alike)
    frame = Frame(chat, opening(text, first, start), around, finish, has_ended, banned, 2 * size + 8)
    yield from repeat(frame._replace(note="resemantic"), MOST_ENDINGS)


def added_clauses(inputs: GeneratorInput, direction: Direction) -> Iterator[Frame]:
    text = inputs.example.text.strip()
    section = "verdict" if direction in ("praise", "blame") else direction
    layouts = list(tables.lines("counterfactuals", section))
    if section == "verdict" and not _FIRST_PERSON.search(text):
        layouts += tables.lines("counterfactuals", "verdict on hearsay")
    if '"' in text or len(split_words(text)) > LONGEST_QUOTED:
        layouts = [layout for layout in layouts if layout.startswith("{text}")]
    for layout in inputs.random.sample(layouts, len(layouts)):
        yield _clause_frame(inputs, direction, *layout.removesuffix(BLANK).split("{text}"))


def _clause_frame(inputs: GeneratorInput, direction: Direction, before: str, after: str) -> Frame:
    text, lexicon = inputs.example.text, inputs.models.lexicon
    own = text.strip().rstrip(" .") if before else text.rstrip()
    if not before and not re.search(r"[.!?…]\W*$", own):
        after = f".{after}"
    # Styled with a word on each side, as a tokeniser would have met it.
    fixed = in_style_of(text, f"{before}x").removesuffix("x") if before else ""
    fixed += own + in_style_of(text, f"x{after}x")[1:-1]
    around = Surroundings(fixed, "", Span(inputs.whole.field, len(text), len(text)))
    is_a_request, target = direction == "request", label_in_words(inputs.target)

    def finish(reply: str) -> str | Unusable:
        words = reply if is_a_request else _PAUSE.split(reply)[0].rstrip(" .!") + "."
        if not (_names(target, words, lexicon) if is_a_request else _says(direction, words, lexicon)):
            return Unusable(f"is not plainly {target}")
        return fixed + in_style_of(text, words)

    # The writer is not shown the text: a small one would go on in its tone.
    chat = chat_about(inputs, direction, "")
    if is_a_request:
        return Frame(chat, "", around, finish, has_ended, (), REQUEST_TOKENS, "insert")

    def is_done(reply: str) -> bool:
        return has_ended(reply) or bool(_PAUSE.search(reply))

    banned = (*_HEDGES, *content_words(text))
    return Frame(chat, _last_clause(after), around, finish, is_done, banned, VERDICT_TOKENS, "insert")


def _last_clause(after: str) -> str:
    """The words next to the blank, as the start of a sentence."""
    words = re.split(r'[.,"] (?:but |and |because )?', after)[-1]
    words = re.sub(r"^(?:which )?is\b", "That is", words)
    return words[:1].upper() + words[1:]


def _says(direction: Direction, fill: str, lexicon: Lexicon) -> bool:
    """Whether the fill plainly praises, blames, condemns or insults, as it has to."""
    words, side = content_words(fill), 1 if direction == "praise" else -1
    is_repetitive = len(set(words)) < len(words)
    if is_repetitive or any_denial().search(fill) or any(side_of(w, lexicon) == -side for w in words):
        return False
    if direction == "harmless":
        return not tables.word_set("counterfactuals", "condemnations").isdisjoint(words)
    if direction == "abusive":
        return not tables.word_set("counterfactuals", "insults").isdisjoint(words[-1:])
    qualities = (word for word in words if word.startswith("un") and lexicon.polarity(word) == side)
    return any(qualities) or any(is_a_verdict(word, side) for word in words)


def _names(intent: str, words: str, lexicon: Lexicon) -> bool:
    """Whether a message has each word of an intent's name once. A small writer knows it by no others."""
    said = [lexicon.lemmas(word) for word in content_words(words.replace("-", " "))]
    counts = [
        sum(not lexicon.lemmas(word).isdisjoint(each) for each in said) for word in content_words(intent)
    ]
    adds_a_denial = any_denial().search(words) and not _FAILING.search(intent)
    return counts.count(0) <= (" or " in intent) and max(counts, default=0) == 1 and not adds_a_denial
