"""The local writer's reader on a CPU. It is quicker, and remembers recent prompts between calls."""

import os
from collections.abc import Sequence
from contextlib import suppress

import torch

from probe_tui.models.language.prefix_cache import (
    STALE_TOKENS_KEPT,
    TokenRow,
    Tokens,
    TreeReader,
    has_window,
)
from probe_tui.models.network.decoder import PLAIN_DECODERS, PackedDecoder
from probe_tui.models.network.linear import Kernel
from probe_tui.models.network.machine import quick_kernels
from probe_tui.models.network.pretrained import Pretrained

REMEMBERED_BYTES = 256 << 20
MOST_DIVERGENCE = 0.02
"""From the network's own next-token distribution, in nats."""
_TRIAL = "Say this in other words: The soup was cold, and nobody came to take it away.\nThe soup was"
_SPARE_TOKENS = 256


class PackedReader(TreeReader):
    def __init__(self, model: Pretrained, kernel: Kernel) -> None:
        self._decoder = PackedDecoder(model.network, kernel)
        self.dtype = model.info.dtype if kernel in ("torch", "onednn") else kernel
        self._remembered: dict[Tokens, torch.Tensor] = {}
        """Prompts with their keys and values, the last used last. Attention does not pay for them here."""
        super().__init__(model)

    def _forget(self) -> None:
        super()._forget()
        self._store = self._decoder.new_cache(0)

    def _make_room(self, size: int) -> None:
        if size > (room := self._store.shape[3]):
            old, self._store = self._store, self._decoder.new_cache(size + max(_SPARE_TOKENS, size // 4))
            self._store[..., :room, :] = old

    def _run(self, new: torch.Tensor, seen: torch.Tensor, ends: torch.Tensor) -> torch.Tensor:
        self._make_room(self._size)
        return self._decoder(new[:, 0], new[:, 1], seen, ends, self._store)

    def _keep(self, places: list[int]) -> None:
        first = next((now for now, old in enumerate(places) if now != old), len(places))
        self._store[..., first : len(places), :] = self._store[..., places[first:], :]

    def recall(self, prompts: Sequence[Tokens]) -> None:
        self._keep_only(list(prompts))
        for prompt in prompts:
            known = self._known(prompt)
            closest, shared = self._closest(prompt[:-1])
            if shared > len(known):
                self._remembered[closest] = kept = self._remembered.pop(closest)
                self._make_room(size := self._size + shared - len(known))
                self._store[..., self._size : size, :] = kept[..., len(known) : shared, :]
                parents = [known[-1] if known else -1, *range(self._size, size - 1)]
                links = zip(parents, prompt[len(known) : shared], strict=True)
                self._children.update(zip(links, range(self._size, size), strict=True))
                self._size = size

    def remember(self, prompt: Tokens) -> None:
        known = self._known(prompt)
        if len(known) - self._closest(prompt)[1] > STALE_TOKENS_KEPT:
            self._remembered[prompt[: len(known)]] = self._store[..., known, :]
            while sum(each.nbytes for each in self._remembered.values()) > REMEMBERED_BYTES:
                del self._remembered[next(iter(self._remembered))]

    def _closest(self, prompt: Tokens) -> tuple[Tokens, int]:
        shared = ((each, len(os.path.commonprefix([each, prompt]))) for each in self._remembered)  # noqa: RUF071
        return max(shared, key=lambda pair: pair[1], default=((), 0))


@torch.inference_mode()
def packed_reader(model: Pretrained) -> PackedReader | None:
    """In the quickest precision that stays close to the network. None for a network that it does not fit."""
    network = model.network
    is_own_code = not type(network).__module__.startswith("transformers.")
    is_plain = network.config.model_type in PLAIN_DECODERS and not is_own_code
    if model.device.type != "cpu" or not is_plain or has_window(model):
        return None
    ids = tuple(model.encode([_TRIAL])["input_ids"][0])
    expected = network(input_ids=torch.tensor([ids]), use_cache=False).logits[0].float().log_softmax(-1)
    for kernel in reversed(quick_kernels(model.device)):
        with suppress(Exception):  # whatever this network dislikes, it still runs as it is
            reader = PackedReader(model, kernel)
            found = reader.next_logits([TokenRow(ids[: end + 1]) for end in range(len(ids))]).log_softmax(-1)
            if (expected.exp() * (expected - found)).sum(-1).mean() <= MOST_DIVERGENCE:
                return reader
    return None
