"""Finds a model's files: in a folder, in the Hub cache, or by downloading them with progress."""

import hashlib
import io
import json
from fnmatch import fnmatch
from pathlib import Path
from typing import Any, NamedTuple

import huggingface_hub as hub
from huggingface_hub import errors as hub_errors
from huggingface_hub.utils import validate_repo_id  # type: ignore[attr-defined]
from tqdm import tqdm

from probe_tui.core.errors import ProbeError, first_line
from probe_tui.core.jobs import ReportProgress

_VOCABULARY = ("tokenizer.json", "vocab.*", "*.model")
_SETTINGS = (
    "config.json",
    "tokenizer_config.json",
    "special_tokens_map.json",
    "added_tokens.json",
    "merges.txt",
)
# Fetched, but left out of a folder's hash, which sessions of classifiers have recorded without them.
_FOR_WRITING = ("chat_template.jinja", "generation_config.json")
# In order of preference. A sharded checkpoint's index comes with its shards.
_WEIGHTS = (("model.safetensors*", "model-*.safetensors"), ("pytorch_model.bin*", "pytorch_model-*.bin"))


class Checkpoint(NamedTuple):
    name: str
    folder: Path
    revision: str


def locate(name: str, report: ReportProgress) -> Checkpoint:
    """A cached model is used as it is, so a launch never waits for the network."""
    if not name.strip():
        raise ProbeError("The model's name is empty.", "Give a Hub id or a folder.")
    path = Path(name).expanduser()
    if _looks_like_path(name) or path.is_dir():
        return _from_folder(name, path)
    folder = _cached(name) or _download(name, report)
    return Checkpoint(name, folder, folder.name)


def download_size(name: str) -> int | None:
    """The bytes that `locate` would fetch: None if it has no need to, and 0 if the Hub does not say."""
    if _looks_like_path(name) or Path(name).expanduser().is_dir() or _cached(name):
        return None
    try:
        listed = hub.model_info(name, timeout=20, files_metadata=True).siblings or []
        sizes = {file.rfilename: file.size for file in listed}
        return sum(
            sizes[file] or hub.get_hf_file_metadata(hub.hf_hub_url(name, file)).size or 0
            for file in _weights(list(sizes))
        )
    except Exception as error:
        raise _explain(name, error) from error


def _looks_like_path(name: str) -> bool:
    try:
        validate_repo_id(name)
    except hub_errors.HFValidationError:
        return True
    return False


def _from_folder(name: str, path: Path) -> Checkpoint:
    save = "Give the folder that save_pretrained wrote for both the model and its tokenizer"
    try:
        files = sorted(file.name for file in path.iterdir() if file.is_file())
    except FileNotFoundError as error:
        raise ProbeError(f"There is no folder '{name}'.", "Check the path, or give a Hub id.") from error
    except (OSError, ValueError) as error:
        raise ProbeError(f"Cannot open the folder '{name}': {first_line(error)}.", f"{save}.") from error
    if missing := _missing_part(files):
        raise ProbeError(f"The folder '{name}' has no {missing}.", f"{save}.")
    digest = hashlib.sha256()
    for file in _needed(files):
        with (path / file).open("rb") as content:
            digest.update(hashlib.file_digest(content, "sha256").digest())
    return Checkpoint(str(path.resolve()), path, f"sha256:{digest.hexdigest()[:40]}")


def _matching(files: list[str], patterns: tuple[str, ...]) -> list[str]:
    return [file for file in files if "/" not in file and any(fnmatch(file, p) for p in patterns)]


def _weights(files: list[str]) -> list[str]:
    return next((found for patterns in _WEIGHTS if (found := _matching(files, patterns))), [])


def _needed(files: list[str]) -> list[str]:
    """Weights come last, so that their presence in the cache means a finished download."""
    return _matching(files, _SETTINGS + _VOCABULARY) + _weights(files)


def _missing_part(files: list[str]) -> str | None:
    parts = {
        "config.json": "config.json" in files,
        "PyTorch weights": _weights(files),
        "tokenizer": _matching(files, _VOCABULARY),
    }
    return next((part for part, present in parts.items() if not present), None)


def _cached(name: str) -> Path | None:
    config = hub.try_to_load_from_cache(name, "config.json")
    if not isinstance(config, str):
        return None
    folder = Path(config).parent
    files = [file.name for file in folder.iterdir() if file.is_file()]
    indexes = [folder / file for file in _weights(files) if file.endswith(".index.json")]
    shards = {shard for index in indexes for shard in json.loads(index.read_bytes())["weight_map"].values()}
    return folder if _missing_part(files) is None and shards <= set(files) else None


def _download(name: str, report: ReportProgress) -> Path:
    short_name = name.rpartition("/")[2]

    class Bar(tqdm):  # type: ignore[misc]
        def __init__(self, *args: Any, **kwargs: Any) -> None:
            kwargs.pop("name", None)
            super().__init__(*args, **{**kwargs, "file": io.StringIO(), "disable": False})

        def display(self, *args: Any, **kwargs: Any) -> None:
            if self.total and self.total > 5e6:
                report(f"Downloading {short_name} ({self.total / 1e6:,.0f} MB)", self.n / self.total)

    report(f"Downloading {short_name}", None)
    try:
        files = [file.rfilename for file in hub.model_info(name, timeout=20).siblings or []]
        if missing := _missing_part(files):
            raise ProbeError(f"'{name}' on the Hub has no {missing}.", "Choose a Transformers model.")
        paths = [
            hub.hf_hub_download(name, file, tqdm_class=Bar)
            for file in _matching(files, _FOR_WRITING) + _needed(files)
        ]
    except ProbeError:
        raise
    except Exception as error:
        raise _explain(name, error) from error
    return Path(paths[0]).parent


def _explain(name: str, error: Exception) -> ProbeError:
    if isinstance(error, hub_errors.GatedRepoError):
        return ProbeError(f"The model '{name}' is gated.", "Accept its terms on the Hub and set HF_TOKEN.")
    if isinstance(error, hub_errors.HfHubHTTPError) and error.response.status_code in (401, 403, 404):
        return ProbeError(
            f"'{name}' is neither a folder nor a model that the Hugging Face Hub will give you.",
            "Check the spelling; a private model needs HF_TOKEN.",
        )
    if isinstance(error, OSError) and error.filename is not None:
        return ProbeError(
            f"Cannot store '{name}': {first_line(error)}.",
            "Free some space, or set HF_HOME to another folder.",
        )
    return ProbeError(
        f"The model '{name}' is not downloaded, and the Hugging Face Hub cannot be reached.",
        "Connect to the network once (and unset HF_HUB_OFFLINE), or give a folder that holds the model.",
    )
