"""A Llama-like network in few steps, for writing on a CPU: joined layers, and a cache that is not copied."""

from typing import Any

import torch
from torch.nn import functional

from probe_tui.models.network.linear import Kernel, Weights, make_linear, rounded_up, weights_of, with_rows

PLAIN_DECODERS = ("llama", "mistral", "qwen2", "qwen3", "smollm3")
"""Families whose code never reads a layer's weight itself."""
_BLOCK = 32


def _hadamard() -> torch.Tensor:
    matrix = torch.ones(1, 1)
    while len(matrix) < _BLOCK:
        matrix = torch.kron(torch.tensor([[1.0, 1.0], [1.0, -1.0]]), matrix)
    return matrix.div_(_BLOCK**0.5)


class _Product:
    """Linear layers that read one input, and the RMS norm before them.

    A few of such a network's activations are far larger than the rest, which eight bits would round to
    nothing. So inputs and weights are both rotated first, as in QuaRot (Ashkboos et al. 2024).
    """

    def __init__(self, kernel: Kernel, *layers: Any, norm: Any = None) -> None:
        parts: list[Weights] = [weights_of(layer) for layer in layers]
        self._turn = _hadamard() if kernel == "int8" and parts[0][0].shape[1] % _BLOCK == 0 else None
        self._norm = None if norm is None else (norm.weight.shape, norm.weight.float(), norm.variance_epsilon)
        if self._turn is not None:
            parts = [(self._turned(weight.float()), bias) for weight, bias in parts]
        self._linear = make_linear(kernel, *parts)

    def _turned(self, rows: torch.Tensor) -> torch.Tensor:
        return rows if self._turn is None else (rows.reshape(-1, _BLOCK) @ self._turn).view(rows.shape)

    def __call__(self, rows: torch.Tensor) -> torch.Tensor:
        normed = rows if self._norm is None else functional.rms_norm(rows, *self._norm)
        return self._linear(self._turned(normed)).float()


class _DecoderLayer:
    def __init__(self, layer: Any, kernel: Kernel) -> None:
        own, mlp = layer.self_attn, layer.mlp
        self._project = _Product(kernel, own.q_proj, own.k_proj, own.v_proj, norm=layer.input_layernorm)
        self._widen = _Product(kernel, mlp.gate_proj, mlp.up_proj, norm=layer.post_attention_layernorm)
        self._mix, self._narrow = _Product(kernel, own.o_proj), _Product(kernel, mlp.down_proj)
        self._activation, self._scale = mlp.act_fn, own.scaling
        self._head_norms = (own.q_norm, own.k_norm) if hasattr(own, "q_norm") else None
        self._has_positions = getattr(own, "use_rope", True)

    def attend(
        self, states: torch.Tensor, cache: torch.Tensor, cos: torch.Tensor, sin: torch.Tensor, mask: Any
    ) -> torch.Tensor:
        """Writes the new tokens' keys and values at the end of the cache."""
        count, (_, shared, _, width) = len(cos), cache.shape
        heads = self._project(states)[:count].view(count, -1, width)
        placed = heads[:, :-shared]
        if self._head_norms is not None:
            parts = zip(self._head_norms, (placed[:, :-shared], placed[:, -shared:]), strict=True)
            placed = torch.cat([norm(part) for norm, part in parts], 1)
        if self._has_positions:
            placed = torch.addcmul(placed * cos, placed.roll(width // 2, -1), sin)
        cache[0, :, -count:] = placed[:, -shared:].transpose(0, 1)
        cache[1, :, -count:] = heads[:, -shared:].transpose(0, 1)
        # The heads that share keys go in as further rows, so the keys need not be repeated.
        queries = placed[:, :-shared].transpose(0, 1).reshape(1, shared, -1, width)
        mixed = functional.scaled_dot_product_attention(
            queries, cache[:1], cache[1:], mask, scale=self._scale
        )
        return mixed.reshape(-1, count, width).transpose(0, 1).flatten(1)

    def finish(self, states: torch.Tensor, mixed: torch.Tensor) -> torch.Tensor:
        states.add_(self._mix(with_rows(mixed, len(states))))
        gate, wide = self._widen(states).chunk(2, 1)
        return states.add_(self._narrow(self._activation(gate).mul_(wide)))


class PackedDecoder:
    def __init__(self, network: Any, kernel: Kernel) -> None:
        body, config = network.base_model, network.config
        self._words, self._angles = body.embed_tokens, body.rotary_emb
        self._layers = [_DecoderLayer(layer, kernel) for layer in body.layers]
        self._head = _Product(kernel, network.lm_head, norm=body.norm)
        self._sharing = config.num_attention_heads // config.num_key_value_heads
        self._shape = config.num_key_value_heads, body.layers[0].self_attn.head_dim

    def new_cache(self, tokens: int) -> torch.Tensor:
        """By layer, key or value, head, and token."""
        return torch.empty(len(self._layers), 2, self._shape[0], tokens, self._shape[1])

    def __call__(
        self,
        tokens: torch.Tensor,
        positions: torch.Tensor,
        seen: torch.Tensor,
        wanted: torch.Tensor,
        cache: torch.Tensor,
    ) -> torch.Tensor:
        """The logits after the `wanted` tokens. `seen` has a column for each token, the new ones last."""
        states = _padded(self._words(tokens).float())
        cos, sin = (each[0, :, None] for each in self._angles(states, positions[None]))
        sin[..., : sin.shape[-1] // 2].neg_()
        mask = torch.zeros(seen.shape).masked_fill_(~seen, -torch.inf).repeat(self._sharing, 1)
        for layer, own in zip(self._layers, cache[..., : seen.shape[1], :], strict=True):
            mixed = layer.attend(states, own, cos, sin, mask)
            if layer is self._layers[-1]:
                states, mixed = _padded(states[wanted]), mixed[wanted]
            states = layer.finish(states, mixed)
        return self._head(states)[: len(wanted)]


def _padded(rows: torch.Tensor) -> torch.Tensor:
    return with_rows(rows, rounded_up(len(rows)))
