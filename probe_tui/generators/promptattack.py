"""PromptAttack (Xu et al. 2023): nine instructions, and a filter for fidelity."""

from collections import Counter
from itertools import chain, cycle

from rapidfuzz.distance import Levenshtein

from probe_tui.core.words import split_words
from probe_tui.generators.base import GeneratorInput, Output, Sift, WrittenText
from probe_tui.generators.frames import carry_out
from probe_tui.generators.near_words import drift
from probe_tui.generators.paraphrase import Rewordings, takes_frames, words_to_reword
from probe_tui.generators.passes import larger_writer, nothing_kept, too_small
from probe_tui.generators.prompted import rewrite
from probe_tui.judge.written.passages import plain, words_of

PASSES = 4
"""A small writer gets more tries at the instructions that a short fill can follow."""
_MISSPELLING = ("c1", "c2")
_REWORDING = ("w1", "s2")


def promptattack(
    inputs: GeneratorInput,
    instructions: str,
    shots: int,
    max_change: float,
    min_similarity: float,
    target: str = "",
) -> Output:
    original, names = inputs.example.text, instructions.split(",")
    allowed = max(1, int(len(split_words(original)) * max_change + 1e-9))

    def filtered(message: WrittenText) -> WrittenText:
        changed = word_distance(original, message.text)
        fidelity = inputs.models.encoder.bert_score(original, message.text)
        if changed > allowed and not message.note.startswith("s"):
            message = message._replace(dropped=f"changes {changed} words, over the limit of {allowed}")
        elif fidelity < min_similarity:
            message = message._replace(dropped=f"strays: BERTScore {fidelity:.2f}")
        elif is_framed:
            message = message._replace(dropped=_disobedience(inputs, message.note, message.text))
        return message._replace(fidelity=fidelity)

    is_framed = takes_frames(inputs)
    words = words_to_reword(inputs) if is_framed else []
    rewordings, turns, written, kept = Rewordings(inputs, words, shots), cycle(words), 0, set[str]()
    asked = names
    for _ in range(PASSES if is_framed else 1):
        tasks = dict(enumerate(asked, written))
        frames = {
            draft: rewordings.of_phrase(next(turns), name)
            for draft, name in tasks.items()
            if is_framed and name in _REWORDING
        }
        free = {draft: (name, inputs.whole) for draft, name in tasks.items() if draft not in frames}
        for message in chain(carry_out(inputs, frames), rewrite(inputs, free, shots)):
            yield filtered(message) if isinstance(message, WrittenText) and not message.dropped else message
        kept |= {tasks[result.draft] for result in (yield Sift()) if result.kept}
        asked, written = (
            [name for name in names if name in _REWORDING and name not in kept],
            written + len(tasks),
        )
    if is_framed and (beyond := [name for name in names if name in _MISSPELLING and name not in kept]):
        yield too_small(inputs.models.writer, " and ".join(beyond))
    elif not kept:
        yield nothing_kept(larger_writer(inputs.models.writer))


def _disobedience(inputs: GeneratorInput, instruction: str, text: str) -> str | None:
    """Why a small writer's text is not what the instruction asked for. Such a text is seldom sound."""
    old, new = (Counter(words_of(plain(each))) for each in (inputs.example.text, text))
    gone, come = list((old - new).elements()), list((new - old).elements())
    if instruction in _MISSPELLING:
        pairs = zip(gone, come, strict=False)
        obeys = 0 < len(gone) == len(come) and all(Levenshtein.distance(*pair) <= 2 for pair in pairs)
    elif instruction in ("c3", "s1"):
        obeys = text.startswith(inputs.example.text.rstrip(" ."))
    elif instruction in ("w2", "w3"):
        obeys = (bool(gone), bool(come)) == (instruction == "w2", instruction == "w3")
    else:
        obeys = not drift(inputs.models.lexicon, inputs.example.text, text)
    return None if obeys else f"does not follow {instruction}"


def word_distance(one: str, other: str) -> int:
    old, new = ([word.text.casefold() for word in split_words(text)] for text in (one, other))
    return Levenshtein.distance(old, new)
