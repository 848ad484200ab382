"""Transformations that change case or punctuation, or add a handle, a link or an unrelated sentence."""

import re
from string import ascii_letters, digits

from msgspec.structs import replace

from probe_tui.core.example import Example
from probe_tui.lexicon import tables
from probe_tui.lexicon.languages import has_han
from probe_tui.lexicon.surface import in_style_of
from probe_tui.perturb.transformations.base import TransformContext
from probe_tui.perturb.transformations.draft import Draft

_ENDING = re.compile(r"(?<!\s)( ?)([.!?。！？…]+)\s*$")
_CLOSED = re.compile(r"[.!?…][ \"'”’)]*$")
_ASIDES = tables.lines("transformations/fillers", "asides")


def case(example: Example, context: TransformContext) -> Example | None:
    draft, text = Draft(example, context), example.text
    styles = [str.upper, str.lower, str.capitalize]
    context.random.shuffle(styles)
    # An entity or an answer is the same one in other capitals.
    free = Draft(replace(example, tags=(), answers=None, links=None), context)
    words = [word for word in draft.words if free.is_free(word.start, word.end)]
    for style in styles:
        letters = list(text)
        for word in words:
            new = word.text if style is str.capitalize and _is_clitic(text, word.start) else style(word.text)
            if len(new) == len(word.text):
                letters[word.start : word.end] = new
        if (changed := "".join(letters)) != text:
            return replace(example, fields=example.fields | {draft.field: changed})
    return None


def _is_clitic(text: str, start: int) -> bool:
    return bool(re.match(r"['’](?:s|d|m|re|ve|ll)\b|.n't", text[max(0, start - 1) : start + 4]))


def punctuation(example: Example, context: TransformContext) -> Example | None:
    """A question stays a question."""
    draft = Draft(example, context)
    if not draft.words:
        return None
    text, is_chinese = draft.text, has_han(draft.text)
    stop, dots = ("。", "……") if is_chinese else (".", "...")
    if (ending := _ENDING.search(text)) is None:
        end = len(text.rstrip())
        if not text[end - 1].isalnum():
            return None
        is_spaced = example.tags or not draft.is_free(end - 1, end)
        draft.put(end, end, " " * bool(is_spaced) + context.random.choice((stop, dots)))
    elif draft.is_free(*ending.span(2)):
        gap, old = ending.groups()
        doubled_or_single = old * 2 if len(old) == 1 else old[0]
        new = context.random.choice(("", dots)) if old == stop else doubled_or_single
        draft.put(ending.start(2) - (0 if new else len(gap)), ending.end(2), new)
    return draft.done()


def twitter(example: Example, context: TransformContext) -> Example | None:
    draft, random = Draft(example, context), context.random
    if not draft.words:
        return None
    code = "".join(random.choices(ascii_letters + digits, k=7))
    handle, link = f"@{code}", f"https://example.com/{code}"
    # A question may run on into its choices.
    if context.subject == "choices" or random.random() < 0.4:
        draft.put(0, 0, f"{handle} ")
    else:
        end = len(draft.text.rstrip())
        draft.put(end, end, f" {random.choice((handle, link))}")
    return draft.done()


def irrelevant_sentence(example: Example, context: TransformContext) -> Example | None:
    draft = Draft(example, context)
    if not draft.words:
        return None
    own = " ".join(example.fields.values()).lower()
    unrelated = (
        aside
        for aside in context.random.sample(_ASIDES, len(_ASIDES))
        if not any(word in own for word in re.findall(r"\w{4,}", aside.lower()) if word != "there")
    )
    if (aside := next(unrelated, None)) is None:
        return None
    aside = in_style_of(draft.text, aside[:-1] + " ." if example.tags else aside)
    if _CLOSED.search(draft.text) and draft.field != "question" and context.random.random() < 0.5:
        end = len(draft.text.rstrip())
        draft.put(end, end, f" {aside}")
    else:
        draft.put(0, 0, f"{aside} ")
    return draft.done()
