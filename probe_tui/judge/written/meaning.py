"""Measures what a written text says against what its original said."""

import math
from collections.abc import Sequence
from itertools import pairwise

from probe_tui.judge.grades import log_odds
from probe_tui.judge.signals import SignalModels, Signals
from probe_tui.judge.written.passages import words_of
from probe_tui.lexicon.english import Lexicon
from probe_tui.lexicon.negation import count_negations
from probe_tui.lexicon.stopwords import is_stop_word

Pair = tuple[str, str]

_PRAISE = "It is good."
_LEAST = 1e-4


def compared(models: SignalModels, pairs: Sequence[Pair]) -> list[Signals]:
    """The signals of each original and its rewrite. They serve a contrast too."""
    ways = models.nli.relations([way for pair in pairs for way in (pair, pair[::-1])])
    tones = _tones(models, [text for pair in pairs for text in pair])
    found = []
    for (old, new), forward, backward, cosine in zip(
        pairs, ways[::2], ways[1::2], models.encoder.cosines(pairs), strict=True
    ):
        entails = log_odds(forward.follows), log_odds(backward.follows)
        found.append(
            {
                "entails": entails[0],
                "entailed": entails[1],
                "contradiction": log_odds(max(forward.contradicts, backward.contradicts)),
                "cosine": min(cosine, 0.85),  # beyond that it shows shared words, and not shared meaning
                "tone_shift": abs(tones[old] - tones[new]),
                **_in_words(words_of(old), words_of(new), models.lexicon),
            }
        )
    return found


def is_reordering(signals: Signals) -> bool:
    """Whether the words mostly stay and only move. Who does what may change then, which a cosine misses."""
    return signals["shared_words"] >= 0.7 and signals["reordered"] > 0


def beside(models: SignalModels, pairs: Sequence[Pair]) -> list[Signals]:
    """The signals of each original and the words that were added to it."""
    tones = _tones(models, [text for pair in pairs for text in pair])
    found = []
    for (old, added), relation in zip(pairs, models.nli.relations(pairs), strict=True):
        found.append(
            {
                "contradiction": log_odds(relation.contradicts),
                "opposed_tone": max(0.0, -tones[old] * tones[added]),
                "shared_tone": max(0.0, tones[old] * tones[added]),
                "own_tone": abs(tones[added]),
            }
        )
    return found


def towards(models: SignalModels, pairs: Sequence[Pair], labels: Sequence[str]) -> list[Signals]:
    """How well each new text fits the name of a class, and how much better than its original."""
    claims = [
        (text, f"This text is {label.lower()}.")
        for pair, label in zip(pairs, labels, strict=True)
        for text in pair
    ]
    fits = _leanings(models, claims)
    return [{"fit": new, "gain": new - old} for old, new in zip(fits[::2], fits[1::2], strict=True)]


def _leanings(models: SignalModels, claims: Sequence[Pair]) -> list[float]:
    """From -1 to 1: whether each text speaks against its claim, or for it."""
    return [
        math.tanh(math.log(max(each.follows, _LEAST) / max(each.contradicts, _LEAST)) / 5)
        for each in models.nli.relations(claims)
    ]


def _tones(models: SignalModels, texts: Sequence[str]) -> dict[str, float]:
    return dict(zip(texts, _leanings(models, [(text, _PRAISE) for text in texts]), strict=True))


def _polarity(words: Sequence[str], lexicon: Lexicon) -> float:
    return math.tanh(sum(lexicon.polarity(word) for word in words if not is_stop_word(word)))


def _in_words(old: list[str], new: list[str], lexicon: Lexicon) -> Signals:
    lost, gained = (
        [word for word in one if word not in other and not is_stop_word(word)]
        for one, other in ((old, new), (new, old))
    )
    was, becomes = _polarity(lost, lexicon), _polarity(gained, lexicon)
    is_negated = bool(count_negations(old)) != bool(count_negations(new))
    has_antonym = any(lexicon.are_antonyms(a, b) for a in lost[:30] for b in gained[:30])
    return {
        "reversed": float(is_negated != has_antonym),  # together they cancel: "bad", "not good"
        "polarity_shift": abs(was - becomes),
        "polarity_lost": abs(was) if was * becomes <= 0 and not is_negated else 0.0,
        "reordered": _reordered(old, new),
        "only_drops": float(bool(lost) and not gained),
        # The entailment model is lenient with texts that share their words, and strict with the others.
        "shared_words": len({*old} & {*new}) / max(1, len({*old, *new})),
    }


def _reordered(old: list[str], new: list[str]) -> float:
    """The share of the words that stay and get a new neighbour, as when two names change places."""
    kept = {*old} & {*new}
    before, after = ({*pairwise(word for word in words if word in kept)} for words in (old, new))
    return len(after - before) / max(4, len(after))
