"""Reads what a parsing function returns for one text: words with heads, Stanza's sentences or a spaCy Doc."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from probe_tui.core.parses import ROOT, check_heads, divided
from probe_tui.core.prediction import DECIMALS, Excerpt, ExcerptLink, Prediction
from probe_tui.core.tasks.links import UNSCORED, linked

_KEYS = {
    "text": ("text", "form", "word", "tokens", "words"),
    "head": ("head", "heads"),
    "deprel": ("deprel", "dep", "relation", "deprels", "deps"),
    "upos": ("upos", "pos"),
    "score": ("score", "scores"),
}
_SUREST = 1 - 1e-9


def read_parse(text: str, result: Any) -> Prediction:
    if hasattr(result, "has_annotation"):
        if result.text != text:
            raise ValueError("the Doc has another text")
        return read_doc(result)
    if hasattr(result, "to_dict"):
        result = result.to_dict()
    if isinstance(result, str) or not isinstance(result, Sequence | Mapping):
        raise ValueError("it is not a list of words")
    is_one = isinstance(result, Mapping) or not result or _is_word(result[0])
    words: list[Excerpt] = []
    links, logits = [], []
    for sentence in map(_words_of, [result] if is_one else result):
        first, own = len(words), [word for word in sentence if not _is_fusion(word)]
        words += _placed(text, sentence, words[-1].end if words else 0)
        check_heads(heads := [int(_need(word, "head")) for word in own])
        for place, (word, head) in enumerate(zip(own, heads, strict=True), first):
            name = str(_need(word, "deprel"))
            links.append(
                ExcerptLink(first + head - 1, place, name) if head else ExcerptLink(place, place, ROOT)
            )
            logits.append(_logit(_get(word, "score")))
    if rest := text[words[-1].end if words else 0 :].strip():
        raise ValueError(f"its words end before '{rest[:20]}'")
    return linked(words, links, logits)


def read_doc(doc: Any, logits: Mapping[int, float] | None = None) -> Prediction:
    """`logits` go by where a token starts. spaCy's tokens of mere spacing are no words."""
    if len(doc) and not doc.has_annotation("DEP"):
        raise ValueError("the Doc has no parse")
    tokens = [token for token in doc if not token.is_space]
    places = {token.i: place for place, token in enumerate(tokens)}
    links = []
    for place, token in enumerate(tokens):
        head = next((places[each.i] for each in token.ancestors if each.i in places), place)
        links.append(ExcerptLink(head, place, ROOT if head == place else token.dep_))
    words = (Excerpt(each.idx, each.idx + len(each), each.text, tag=each.pos_) for each in tokens)
    return linked(words, links, (round((logits or {}).get(each.idx, UNSCORED), DECIMALS) for each in tokens))


def _get(word: Mapping[str, Any], what: str) -> Any:
    return next((word[key] for key in _KEYS[what] if key in word), None)


def _need(word: Mapping[str, Any], what: str) -> Any:
    if (value := _get(word, what)) is None:
        raise ValueError(f"a word has no '{what}'")
    return value


def _is_word(item: Any) -> bool:
    return isinstance(item, Mapping) and isinstance(_get(item, "text"), str)


def _is_fusion(word: Mapping[str, Any]) -> bool:
    """Stanza lists a token such as `du` before its words, with the first and last of their numbers."""
    return isinstance(word.get("id"), list | tuple) and len(word["id"]) == 2


def _words_of(sentence: Any) -> list[Mapping[str, Any]]:
    if isinstance(sentence, Mapping):  # a list under each key
        columns = {what: list(found) for what in _KEYS if (found := _get(sentence, what)) is not None}
        if len(set(map(len, columns.values()))) != 1:
            raise ValueError("it lacks lists of one length for the words, heads and relations")
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    if not isinstance(sentence, list | tuple) or not all(isinstance(word, Mapping) for word in sentence):
        raise ValueError("its words are not dictionaries")
    return list(sentence)


def _placed(text: str, sentence: list[Mapping[str, Any]], place: int) -> Iterator[Excerpt]:
    pending = iter(sentence)
    for token in pending:
        form = str(_need(token, "text"))
        start = text.find(form, place)
        if not form.strip() or start < 0 or text[place:start].strip():
            raise ValueError(f"the word '{form[:20]}' is not the next one in the text")
        place, words = start + len(form), [token]
        if _is_fusion(token):
            words = [
                word for _, word in zip(range(token["id"][0], token["id"][1] + 1), pending, strict=False)
            ]
        forms, spans = [str(_need(word, "text")) for word in words], []
        if "".join(forms) == form:
            for own in forms:
                spans.append((start, start := start + len(own)))
        elif not (spans := divided(start, place, len(words))):
            raise ValueError(f"'{form[:20]}' is too short to stand for {len(words)} words")
        for word, (first, last) in zip(words, spans, strict=True):
            yield Excerpt(first, last, text[first:last], tag=str(_get(word, "upos") or ""))


def _logit(score: Any) -> float:
    """An arc under one half is still the model's best, so its score must stay above 0: minus log doubt."""
    if score is None:
        return UNSCORED
    if not 0 <= float(score) <= 1:
        raise ValueError(f"the score {score} is not a probability")
    return round(-math.log1p(-min(float(score), _SUREST)), DECIMALS)
