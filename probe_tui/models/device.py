"""Turns the user's `--device` into one that exists."""

import re

import torch

from probe_tui.core.errors import ProbeError


def pick_device(name: str) -> torch.device:
    match = re.fullmatch(r"auto|cpu|mps|cuda(?::(\d+))?", name)
    if match is None:
        raise ProbeError(f"'{name}' is not a device.", "Use --device auto, cpu, cuda, cuda:N or mps.")
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"
    if name == "mps" and not torch.backends.mps.is_available():
        raise ProbeError("There is no Apple GPU (mps) on this machine.", "Use --device cpu.")
    if not name.startswith("cuda"):
        return torch.device(name)
    if not torch.cuda.is_available():
        cause = "PyTorch finds no CUDA GPU" if torch.version.cuda else "This build of PyTorch has no CUDA"
        raise ProbeError(f"{cause}, so --device {name} cannot work.", "Use --device cpu, or auto.")
    index, count = int(match[1] or 0), torch.cuda.device_count()
    if index >= count:
        raise ProbeError(f"There is no {name}.", f"Use --device cuda:0 to cuda:{count - 1}.")
    return torch.device("cuda", index)
