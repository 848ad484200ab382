"""Finds a model's files: in a folder, in the Hub cache, or by downloading them with progress."""

import hashlib
import io
import json
import os
import re
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path
from typing import Any, NamedTuple

import huggingface_hub as hub
from huggingface_hub import errors as hub_errors
from huggingface_hub.utils import validate_repo_id  # type: ignore[attr-defined]
from tqdm import tqdm

from probe_tui.core.errors import ProbeError, first_line
from probe_tui.core.jobs import ReportProgress
from probe_tui.models import adapters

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
_ADAPTER_WEIGHTS = (("adapter_model.safetensors",), ("adapter_model.bin",))


class Checkpoint(NamedTuple):
    name: str
    folder: Path
    """Of the whole network: under an adapter, its base."""
    revision: str
    adapter: Path | None = None
    pinned: str = ""
    trusted: bool = False

    @property
    def tokenizer_folder(self) -> Path:
        return self.adapter if self.adapter and _matching(_files(self.adapter), _VOCABULARY) else self.folder

    @property
    def config_folder(self) -> Path:
        return self.adapter if self.adapter and "config.json" in _files(self.adapter) else self.folder


def locate(name: str, report: ReportProgress, revision: str = "", trusted: bool = False) -> Checkpoint:
    """A cached model is used as it is, so a launch never waits for the network."""
    found = _find(name, report, revision, trusted)
    if not _is_adapter(files := _files(found.folder)):
        return found
    base_name, base_revision = adapters.base_of(name, found.folder)
    if _weights(files) and "config.json" in files and found.revision.startswith("sha256:"):
        return found  # it holds its own base, and Transformers puts the two together
    try:
        base = _find(base_name, report, "" if _is_folder(base_name) else base_revision, trusted)
        if _is_adapter(_files(base.folder)):
            raise ProbeError(f"'{base_name}' is an adapter too.", "")
    except ProbeError as error:
        raise ProbeError(
            f"The adapter '{name}' needs its base model. {error.cause}",
            f"Check base_model_name_or_path in its {adapters.SETTINGS}.",
        ) from error
    return found._replace(
        folder=base.folder, revision=f"{found.revision}+{base.revision}", adapter=found.folder
    )


def _find(name: str, report: ReportProgress, revision: str, trusted: bool) -> Checkpoint:
    if not name.strip():
        raise ProbeError("The model's name is empty.", "Give a Hub id or a folder.")
    if os.path.isfile(os.path.expanduser(name)):  # noqa: PTH111, PTH113 (they never raise)
        raise ProbeError(
            f"'{name}' is a file.",
            "Give a model's folder, or FILE.py:NAME for a function or a pipeline that a Python file defines.",
        )
    if _is_folder(name):
        if revision:
            raise ProbeError(f"'{name}' is a folder, which has no revisions.", "Leave --revision out.")
        return _from_folder(name, Path(name).expanduser(), trusted)
    if ".." in revision or not re.fullmatch(r"(\w[\w./+-]*)?", revision):
        raise ProbeError(f"'{revision}' is not a revision.", "Give a branch, a tag or a commit.")
    folder = cached_folder(name, revision, trusted) or _download(name, report, revision, trusted)
    return Checkpoint(name, folder, folder.name, pinned=folder.name if revision else "", trusted=trusted)


def own_classes(folder: Path) -> dict[str, list[str]]:
    """For each Auto class, the `module.Class` that a checkpoint wants in its place."""
    found: dict[str, list[str]] = {}
    for file in ("config.json", "tokenizer_config.json"):
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):  # loading will say
            for auto, own in json.loads((folder / file).read_bytes())["auto_map"].items():
                found[auto] = [str(each) for each in (own if isinstance(own, list) else [own]) if each]
    return found


def download_size(name: str) -> int | None:
    """The bytes that `locate` would fetch: None if it has no need to, and 0 if the Hub does not say."""
    if _is_folder(name) or cached_folder(name):
        return None
    try:
        listed = hub.model_info(name, timeout=20, files_metadata=True).siblings or []
        sizes = {file.rfilename: file.size for file in listed}
        return sum(
            sizes[file] or hub.get_hf_file_metadata(hub.hf_hub_url(name, file)).size or 0
            for file in _adapter_weights(list(sizes)) or _weights(list(sizes))
        )
    except Exception as error:
        raise _explain(name, error) from error


def _is_folder(name: str) -> bool:
    try:
        validate_repo_id(name)
    except hub_errors.HFValidationError:
        return True
    return Path(name).is_dir()


def _files(folder: Path) -> list[str]:
    return sorted(file.name for file in folder.iterdir() if file.is_file())


def _from_folder(name: str, path: Path, trusted: bool) -> Checkpoint:
    save = "Give the folder that save_pretrained wrote for both the model and its tokenizer"
    try:
        files = _files(path)
    except FileNotFoundError as error:
        raise ProbeError(f"There is no folder '{name}'.", "Check the path, or give a Hub id.") from error
    except (OSError, ValueError) as error:
        raise ProbeError(f"Cannot open the folder '{name}': {first_line(error)}.", f"{save}.") from error
    if missing := _missing_part(files):
        raise ProbeError(f"The folder '{name}' has no {missing}.", f"{save}.")
    digest = hashlib.sha256()
    code = _matching(files, ("*.py",)) if trusted and own_classes(path) else []
    for file in code + _needed(files):
        with (path / file).open("rb") as content:
            digest.update(hashlib.file_digest(content, "sha256").digest())
    return Checkpoint(str(path.resolve()), path, f"sha256:{digest.hexdigest()[:40]}", trusted=trusted)


def _matching(files: list[str], patterns: tuple[str, ...]) -> list[str]:
    return [file for file in files if "/" not in file and any(fnmatch(file, p) for p in patterns)]


def _weights(files: list[str]) -> list[str]:
    return next((found for patterns in _WEIGHTS if (found := _matching(files, patterns))), [])


def _is_adapter(files: list[str]) -> bool:
    return adapters.SETTINGS in files


def _adapter_weights(files: list[str]) -> list[str]:
    kinds = _ADAPTER_WEIGHTS if _is_adapter(files) else ()
    return next((found for patterns in kinds if (found := _matching(files, patterns))), [])


def _needed(files: list[str], on_hub: bool = False) -> list[str]:
    """Weights come last, so that their presence in the cache means a finished download."""
    weights = [] if on_hub and _is_adapter(files) else _weights(files)  # there, it goes on the base it names
    return _matching(files, (*_SETTINGS, *_VOCABULARY, adapters.SETTINGS)) + weights + _adapter_weights(files)


def _missing_part(files: list[str]) -> str | None:
    if _is_adapter(files):
        return None if _adapter_weights(files) else "adapter weights"
    parts = {
        "config.json": "config.json" in files,
        "PyTorch weights": _weights(files),
        "tokenizer": _matching(files, _VOCABULARY),
    }
    return next((part for part, present in parts.items() if not present), None)


def cached_folder(name: str, revision: str = "", trusted: bool = False) -> Path | None:
    settings = ("config.json", adapters.SETTINGS)
    paths = (hub.try_to_load_from_cache(name, file, revision=revision or None) for file in settings)
    if (config := next((path for path in paths if isinstance(path, str)), None)) is None:
        return None
    folder = Path(config).parent
    files = _files(folder)
    classes = [each for own in own_classes(folder).values() for each in own if "--" not in each]
    if trusted and not {f"{each.partition('.')[0]}.py" for each in classes} <= set(files):
        return None  # it was fetched without its code
    indexes = [folder / file for file in _weights(files) if file.endswith(".index.json")]
    shards = {shard for index in indexes for shard in json.loads(index.read_bytes())["weight_map"].values()}
    return folder if _missing_part(files) is None and shards <= set(files) else None


def _download(name: str, report: ReportProgress, revision: str, trusted: bool) -> Path:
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
        files = [
            file.rfilename
            for file in hub.model_info(name, revision=revision or None, timeout=20).siblings or []
        ]
        if missing := _missing_part(files):
            raise ProbeError(f"'{name}' on the Hub has no {missing}.", "Choose a Transformers model.")
        paths = [
            hub.hf_hub_download(name, file, revision=revision or None, tqdm_class=Bar)
            for file in _matching(files, _FOR_WRITING + ("*.py",) * trusted) + _needed(files, on_hub=True)
        ]
    except ProbeError:
        raise
    except Exception as error:
        raise _explain(name, error, revision) from error
    return Path(paths[0]).parent


def _explain(name: str, error: Exception, revision: str = "") -> ProbeError:
    if isinstance(error, hub_errors.GatedRepoError):
        return ProbeError(f"The model '{name}' is gated.", "Accept its terms on the Hub and set HF_TOKEN.")
    is_refused = isinstance(error, hub_errors.HfHubHTTPError) and error.response.status_code in (
        401,
        403,
        404,
    )
    if is_refused and revision:
        return ProbeError(
            f"The Hugging Face Hub will not give you '{name}' at the revision '{revision}'.",
            "Give --revision a branch, a tag or a commit of that model; a private one needs HF_TOKEN.",
        )
    if is_refused:
        return ProbeError(
            f"'{name}' is neither a folder nor a model that the Hugging Face Hub will give you.",
            "Check the spelling; a private model needs HF_TOKEN.",
        )
    if isinstance(error, OSError) and error.filename is not None:
        return ProbeError(
            f"Cannot store '{name}': {first_line(error)}.",
            "Free some space, or set HF_HOME to another folder.",
        )
    at = f" at the revision '{revision}'" if revision else ""
    return ProbeError(
        f"The model '{name}' is not downloaded{at}, and the Hugging Face Hub cannot be reached.",
        "Connect to the network once (and unset HF_HUB_OFFLINE), or give a folder that holds the model.",
    )
