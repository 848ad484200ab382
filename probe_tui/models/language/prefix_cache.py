"""Next-token logits for many token sequences, without reading again what they share."""

import copy
import inspect
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

import torch
import transformers

from probe_tui.models.network.pretrained import Pretrained

# Dropping tokens copies the cache, so a few stale ones may stay.
STALE_TOKENS_KEPT = 48
_WINDOWS = ("sliding_window", "window_size", "attention_chunk_size")

Tokens = tuple[int, ...]


class TokenRow(NamedTuple):
    prompt: Tokens
    answer: Tokens = ()


class TokenReader(Protocol):
    def next_logits(self, rows: Sequence[TokenRow]) -> torch.Tensor:
        """One row of logits for each. What the last call read is kept for the next."""


def _cache_keyword(network: Any) -> str:
    """Transformers renamed it within version 5."""
    return "cache" if "cache" in inspect.signature(network.forward).parameters else "past_key_values"


class TreeReader:
    """Keeps all rows in one cache, as a tree. A mask lets each token see only its own branch."""

    def __init__(self, model: Pretrained) -> None:
        self._model, self._keyword = model, _cache_keyword(model.network)
        self._forget()

    def _forget(self) -> None:
        self._cache, self._size = transformers.DynamicCache(), 0
        self._children: dict[tuple[int, int], int] = {}
        """From a token's place in the cache and the token after it, to that one's place."""

    def next_logits(self, rows: Sequence[TokenRow], kept: Sequence[TokenRow] = ()) -> torch.Tensor:
        """What the cache has of the `kept` rows stays in it too."""
        try:
            self._keep_only([row.prompt + row.answer for row in (*rows, *kept)])
            return self._read([row.prompt + row.answer for row in rows])
        except BaseException:
            self._forget()  # some layers may have grown and others not
            raise

    def unread(self, rows: Sequence[TokenRow]) -> int:
        """How many tokens `next_logits` would have to read."""
        wholes = [row.prompt + row.answer for row in rows]
        return len({row[: end + 1] for row in wholes for end in range(len(self._known(row)), len(row))})

    def _known(self, row: Tokens) -> list[int]:
        """The places of as much of the row as is in the cache, short of its last token."""
        path: list[int] = []
        for token in row[:-1]:
            if (place := self._children.get((path[-1] if path else -1, token))) is None:
                break
            path.append(place)
        return path

    def _read(self, rows: list[Tokens]) -> torch.Tensor:
        first, device = self._size, self._model.device
        new: list[tuple[int, int]] = []
        paths = [self._grow(row, first, new) for row in rows]
        self._size += len(new)
        seen = torch.zeros(len(new), self._size, dtype=torch.bool)
        for path in map(torch.tensor, paths):
            depths = (path >= first).nonzero()
            seen[path[depths] - first, path] = torch.arange(len(path)) <= depths
        ends = torch.tensor([path[-1] - first for path in paths], device=device)
        return self._run(torch.tensor(new, device=device), seen, ends)

    def _run(self, new: torch.Tensor, seen: torch.Tensor, ends: torch.Tensor) -> torch.Tensor:
        """`new` has each token beside its position."""
        dtype = getattr(torch, self._model.info.dtype)
        mask = torch.zeros(seen.shape, dtype=dtype).masked_fill_(~seen, torch.finfo(dtype).min)
        tokens, positions = new.T.unsqueeze(1)
        inputs = {
            "input_ids": tokens,
            "position_ids": positions,
            "attention_mask": mask[None, None].to(new.device),
            "use_cache": True,
            self._keyword: self._cache,
        }
        return self._model.logits_at(inputs, torch.zeros_like(ends), ends, self._model.network)

    def _grow(self, row: Tokens, first: int, new: list[tuple[int, int]]) -> list[int]:
        path, parent = [], -1
        for depth, token in enumerate(row):
            place = self._children.get((parent, token))
            if place is None or (place < first and depth == len(row) - 1):  # logits are not kept
                place = self._children[parent, token] = first + len(new)
                new.append((token, depth))
            path.append(parent := place)
        return path

    def _keep_only(self, rows: list[Tokens]) -> None:
        used = {place for row in rows for place in self._known(row)}
        if self._size - len(used) <= STALE_TOKENS_KEPT:
            return
        if not used:
            self._forget()
            return
        self._keep(sorted(used))
        moved = {-1: -1} | {old: place for place, old in enumerate(sorted(used))}
        links = self._children.items()
        self._children = {(moved[up], token): moved[at] for (up, token), at in links if at in used}
        self._size = len(used)

    def _keep(self, places: list[int]) -> None:
        kept = torch.tensor(places, device=self._model.device)
        for layer in self._cache.layers:
            layer.keys, layer.values = layer.keys[:, :, kept], layer.values[:, :, kept]

    def recall(self, prompts: Sequence[Tokens]) -> None:
        """Takes back into the cache what it remembers of these prompts. This reader remembers nothing."""

    def remember(self, prompt: Tokens) -> None:
        """Says that a later call may begin like this prompt, which has just been read."""


class RowReader:
    """A cache for each row, for architectures that take no such mask: ALiBi, recurrent layers."""

    def __init__(self, model: Pretrained) -> None:
        self._model, self._keyword = model, _cache_keyword(model.network)
        self._caches: dict[Tokens, Any] = {}

    def next_logits(self, rows: Sequence[TokenRow]) -> torch.Tensor:
        earlier, self._caches, logits = self._caches, {}, {}
        for tokens in dict.fromkeys(row.prompt + row.answer for row in rows):
            cache = self._caches.get(tokens[:-1], earlier.get(tokens[:-1]))
            ids = torch.tensor([tokens if cache is None else tokens[-1:]], device=self._model.device)
            kept = {} if cache is None else {self._keyword: copy.deepcopy(cache)}
            output = self._model.network(input_ids=ids, use_cache=True, **kept)
            self._caches[tokens], logits[tokens] = output.get(self._keyword), output.logits[0, -1].clone()
        return torch.stack([logits[row.prompt + row.answer] for row in rows])


class Seq2SeqReader:
    """Encodes each prompt once, and decodes one token a call for as long as the rows only grow."""

    def __init__(self, model: Pretrained) -> None:
        self._model, self._keyword = model, _cache_keyword(model.network)
        self._encoded: dict[Tokens, torch.Tensor] = {}
        self._rows: list[TokenRow] = []
        self._cache: Any = None

    def next_logits(self, rows: Sequence[TokenRow]) -> torch.Tensor:
        prompts = list(dict.fromkeys(row.prompt for row in rows))
        if new := [prompt for prompt in prompts if prompt not in self._encoded]:
            ids, mask = self._padded([torch.tensor(prompt, device=self._model.device) for prompt in new])
            states = self._model.network.get_encoder()(input_ids=ids, attention_mask=mask)[0]
            self._encoded |= {prompt: state[: len(prompt)] for prompt, state in zip(new, states, strict=True)}
        self._encoded = {prompt: self._encoded[prompt] for prompt in prompts}
        logits: dict[TokenRow, torch.Tensor] = {}
        for length in sorted({len(row.answer) for row in rows}):
            alike = list(dict.fromkeys(row for row in rows if len(row.answer) == length))
            logits.update(zip(alike, self._decode(alike), strict=True))
        return torch.stack([logits[row] for row in rows])

    def _decode(self, rows: list[TokenRow]) -> torch.Tensor:
        network, device = self._model.network, self._model.device
        earlier, cache, self._rows = self._rows, self._cache, []
        parents = [TokenRow(row.prompt, row.answer[:-1]) for row in rows]
        start = network.generation_config.decoder_start_token_id
        ids = torch.tensor([(start, *row.answer) for row in rows], device=device)
        states, mask = self._padded([self._encoded[row.prompt] for row in rows])
        width = max((len(row.prompt) for row in earlier), default=0)
        if rows[0].answer and set(parents) <= set(earlier) and width == mask.shape[1]:
            if parents != earlier:
                cache.reorder_cache(torch.tensor([earlier.index(row) for row in parents], device=device))
            ids = ids[:, -1:]
        else:
            cache = None
        output = network(
            encoder_outputs=(states,),
            attention_mask=mask,
            decoder_input_ids=ids,
            use_cache=True,
            **{self._keyword: cache},
        )
        self._rows, self._cache = rows, output[self._keyword]
        logits: torch.Tensor = output.logits[:, -1]
        return logits

    def _padded(self, rows: list[torch.Tensor]) -> tuple[torch.Tensor, torch.Tensor]:
        pad = torch.nn.utils.rnn.pad_sequence
        ones = [torch.ones(len(row), dtype=torch.long, device=row.device) for row in rows]
        return pad(rows, batch_first=True), pad(ones, batch_first=True)


def make_reader(model: Pretrained) -> TokenReader:
    if model.network.config.is_encoder_decoder:
        return Seq2SeqReader(model)
    return TreeReader(model) if _reads_trees(model) else RowReader(model)


def has_window(model: Pretrained) -> bool:
    """One mask for all layers cannot hold an attention window."""
    windows = (getattr(model.text_config, name, None) for name in _WINDOWS)
    return any(window and 0 < window < model.info.max_tokens for window in windows)


def _reads_trees(model: Pretrained) -> bool:
    """Tried, not looked up: some architectures accept the mask and ignore it."""
    if has_window(model):
        return False
    decoy, row, tree = TokenRow((5, 9, 4, 8, 3)), TokenRow((5, 6, 7)), TreeReader(model)
    try:
        tree.next_logits([decoy, TokenRow((5, 6))])
        found = tree.next_logits([decoy, row])[1].float()
    except Exception:
        return False
    right = RowReader(model).next_logits([row])[0].float()
    tolerance = 1e-3 if model.info.dtype == "float32" else 0.2
    return bool((found - right).abs().mean() <= tolerance * right.std())
