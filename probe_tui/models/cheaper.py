"""A quicker, rougher copy of a network: half precision on a GPU, and eight bits on a CPU."""

import copy
import warnings
from typing import Any

import torch

from probe_tui.models.device import cpu_has


class _Rounder:
    """A scale for each token makes the errors a tenth of torch's own, and independent of the batch."""

    def __init__(self) -> None:
        self._last: tuple[torch.Tensor, torch.Tensor, torch.Tensor] | None = None

    def __call__(self, inputs: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        if self._last is None or self._last[0] is not inputs:  # queries, keys and values read the same
            rows = inputs.reshape(-1, inputs.shape[-1])
            largest = torch.maximum(rows.amax(1, keepdim=True), rows.amin(1, keepdim=True).neg_())
            scales = largest.clamp_(min=1e-12).div_(127)
            self._last = inputs, (rows * scales.reciprocal()).round_().to(torch.int8), scales
        return self._last[1:]


class _Int8Linear(torch.nn.Module):
    def __init__(self, linear: torch.nn.Linear, rounder: _Rounder) -> None:
        super().__init__()
        self._scales = linear.weight.abs().amax(1).clamp(min=1e-12) / 127
        self._weight = (linear.weight / self._scales[:, None]).round().to(torch.int8).T
        self._bias = torch.zeros(()) if linear.bias is None else linear.bias
        self._round = rounder

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        rounded, scales = self._round(inputs)
        sums = torch._int_mm(rounded, self._weight).float().mul_(scales)
        return torch.addcmul(self._bias, sums, self._scales, out=sums).view(*inputs.shape[:-1], -1)


def cheaper_copy(network: Any) -> Any:
    """It shares with the original every weight that it does not convert."""
    if network.device.type != "cpu":
        return copy.deepcopy(network).half()
    twin = copy.deepcopy(network, {id(weight): weight for weight in network.parameters()})
    if cpu_has("avx512_vnni"):
        _convert(twin.base_model, _Rounder())
    else:  # without those instructions, torch._int_mm may be a plain loop
        _convert_with_torch(twin.base_model)
    return twin


def _convert(module: torch.nn.Module, rounder: _Rounder) -> None:
    for name, child in list(module.named_children()):
        if type(child) is torch.nn.Linear:
            setattr(module, name, _Int8Linear(child, rounder))
        else:
            _convert(child, rounder)


def _convert_with_torch(module: torch.nn.Module) -> None:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # it is deprecated
        from torch.ao import quantization

        quantization.quantize_dynamic(
            module, {torch.nn.Linear: quantization.per_channel_dynamic_qconfig}, inplace=True
        )
