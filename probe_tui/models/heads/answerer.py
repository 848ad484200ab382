"""A Hugging Face extractive question-answering model as a victim. It reads a long context in windows."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from probe_tui.core.prediction import Excerpt, Prediction
from probe_tui.core.words import ends_a_word
from probe_tui.models.heads.base import TRIAL, NetworkVictim, rounded
from probe_tui.models.network.tensors import Inputs, token_mask
from probe_tui.models.victim import Fields
from probe_tui.util.errors import ProbeError

# What SQuAD models are trained with.
WINDOW_TOKENS, QUESTION_TOKENS, ANSWER_TOKENS = 384, 64, 30
SPANS_KEPT = 6


class _Pick(NamedTuple):
    window: int
    first: int
    last: int
    """Token positions."""
    start: int = 0
    end: int = 0
    """Characters. Both are 0 for "no answer"."""


class Answerer(NetworkVictim):
    auto_class = "AutoModelForQuestionAnswering"
    purpose = "a question-answering model"
    kinds = ("answers",)
    trial: ClassVar[Fields] = {"question": "what is good", "context": TRIAL}

    @property
    def _window(self) -> int:
        return min(WINDOW_TOKENS, self.info.max_tokens)

    def _question_read(self, question: str) -> str:
        most = min(QUESTION_TOKENS, self._window // 3)
        offsets = self.need_offsets(self.encode([question], add_special_tokens=False)).encodings[0].offsets
        return question if len(offsets) <= most else question[: offsets[most - 1][1]]

    def encode_fields(self, texts: Sequence[Fields]) -> Any:
        """A row for each window."""
        return self._encode_windows(texts)[0]

    def _encode_windows(self, texts: Sequence[Fields]) -> tuple[Any, list[int]]:
        if len(texts[0]) != 2:
            raise ProbeError(
                "This model reads a question and a context.",
                "Give them with --text and --text-pair, on the two input lines, or as two columns.",
            )
        questions, contexts = zip(*(fields.values() for fields in texts), strict=True)
        read = {question: self._question_read(question) for question in set(questions)}
        windows = {
            "truncation": "only_second",
            "stride": self._window // 3,
            "return_overflowing_tokens": True,
        }
        encoded = self.plain.encode(self._window, [read[q] for q in questions], contexts, **windows)
        return encoded, encoded.pop("overflow_to_sample_mapping")

    def row_of_answer(self, prediction: Prediction, encoded: Any) -> int:
        start, rows = prediction.excerpts[prediction.top].start, enumerate(encoded.encodings)
        return next((row for row, each in rows if each.char_to_token(start, 1) is not None), 0)

    def logits_from(self, fields: Fields, encoded: Any, output: Any, mask: torch.Tensor) -> torch.Tensor:
        edges = _edges(output, mask)
        picks = _best(fields, encoded.encodings, [each.detach().float().cpu().numpy() for each in edges])
        return torch.stack([edges[p.window][p.first, 0] + edges[p.window][p.last, 1] for p in picks])

    def _run(self, texts: list[Fields]) -> list[Prediction]:
        def run(inputs: Inputs) -> list[NDArray[np.float32]]:
            return [each.float().cpu().numpy() for each in _edges(self.runner(**inputs), token_mask(inputs))]

        encoded, owners = self._encode_windows(texts)
        windows = defaultdict(list)
        for owner, *window in zip(owners, encoded.encodings, self.in_batches(encoded, run), strict=True):
            windows[owner].append(window)
        return [self._prediction(fields, *zip(*windows[n], strict=True)) for n, fields in enumerate(texts)]

    def _prediction(self, fields: Fields, encodings: Sequence[Any], edges: Sequence[Any]) -> Prediction:
        (asked, question), (_, context) = fields.items()
        excerpts, sums = [], []
        for window, first, last, start, end in _best(fields, encodings, edges):
            logits = float(edges[window][first, 0]), float(edges[window][last, 1])
            start_logit, end_logit = rounded(logits)
            excerpts.append(Excerpt(start, end, context[start:end], start_logit, end_logit))
            sums.append(sum(logits))
        read = len(self._question_read(question))
        return Prediction(
            rounded(sums), {asked: read} if read < len(question) else {}, excerpts=tuple(excerpts)
        )


def _edges(output: Any, mask: torch.Tensor) -> list[torch.Tensor]:
    """For each row, each token's start and end logits."""
    both = torch.stack([output.start_logits, output.end_logits], dim=-1)
    return [row[kept] for row, kept in zip(both, mask, strict=True)]


def _best(fields: Fields, encodings: Sequence[Any], edges: Sequence[NDArray[np.float32]]) -> list[_Pick]:
    """Spans that do not overlap and "no answer", best first: near copies of one would hide its rival."""
    context = next(reversed(fields.values()))
    tables = [_spans(window, *pair) for window, pair in enumerate(zip(encodings, edges, strict=True))]
    scores, spans = (np.concatenate(column) for column in zip(*tables, strict=True))
    # A window without the answer rightly says that there is none, so the least sure one speaks for all.
    nothing = min(range(len(edges)), key=lambda window: float(edges[window][0].sum()))
    picks = [(float(edges[nothing][0].sum()), _Pick(nothing, 0, 0))]
    while len(scores) and len(picks) <= SPANS_KEPT:
        best = int(scores.argmax())
        window, first, last, start, end = map(int, spans[best])
        while not ends_a_word(context, start):
            start -= 1
        while not ends_a_word(context, end):
            end += 1
        start += len(context[start:end]) - len(context[start:end].lstrip())
        has_words = any(map(str.isalnum, context[start:end]))
        if start < end and (has_words or len(picks) == 1):  # a stray comma counts only as the answer
            picks.append((float(scores[best]), _Pick(window, first, last, start, end)))
        apart = (spans[:, 4] <= start) | (end <= spans[:, 3])
        apart[best] = False
        scores, spans = scores[apart], spans[apart]
    return [pick for _, pick in sorted(picks, key=lambda pair: -pair[0])]


def _spans(window: int, encoding: Any, edges: NDArray[np.float32]) -> tuple[NDArray[Any], NDArray[Any]]:
    """Every span of one window's context: its score, and a _Pick's numbers."""
    tokens = np.array([n for n, owner in enumerate(encoding.sequence_ids) if owner == 1], dtype=np.int64)
    lengths = tokens[None] - tokens[:, None]
    first, last = (tokens[side] for side in np.nonzero((lengths >= 0) & (lengths < ANSWER_TOKENS)))
    offsets = np.array(encoding.offsets)
    spans = np.stack([np.full_like(first, window), first, last, offsets[first, 0], offsets[last, 1]], axis=1)
    return edges[first, 0] + edges[last, 1], spans
