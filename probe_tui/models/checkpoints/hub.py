"""Finds a model's files: in a folder, in the Hub cache, or by downloading them with progress."""

import io
import os
import re
from contextlib import suppress
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import Any

import huggingface_hub as hub
from huggingface_hub import errors as hub_errors
from huggingface_hub.utils import validate_repo_id  # type: ignore[attr-defined]
from tqdm import tqdm

from probe_tui.models.checkpoints import adapters, checkpoint
from probe_tui.models.checkpoints.checkpoint import Checkpoint, files_in, is_adapter
from probe_tui.util.errors import ProbeError, first_line
from probe_tui.util.jobs import ReportProgress
from probe_tui.util.paths import typed_path

_REFUSALS = (401, 403, 404)


def locate(name: str, report: ReportProgress, revision: str = "", trusted: bool = False) -> Checkpoint:
    """Finds or downloads a model. A cached one is used as it is, so a launch never waits for the network."""
    found = _find(name, report, revision, trusted)
    if not is_adapter(files := files_in(found.folder)):
        return found
    base_name, base_revision = adapters.base_of(name, found.folder)
    if checkpoint.has_network(files) and is_folder(name):
        return found  # it holds its own base, and Transformers puts the two together
    try:
        base = _find(base_name, report, "" if is_folder(base_name) else base_revision, trusted)
        if is_adapter(files_in(base.folder)):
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
    if os.path.isfile(typed_path(name)):  # noqa: PTH113 (it never raises)
        raise ProbeError(
            f"'{name}' is a file.",
            "Give a model's folder, a .pkl or .joblib file, or FILE.py:NAME for what a Python file defines.",
        )
    if is_folder(name):
        if revision:
            raise ProbeError(f"'{name}' is a folder, which has no revisions.", "Leave --revision out.")
        return checkpoint.from_folder(name, trusted)
    if ".." in revision or not re.fullmatch(r"(\w[\w./+-]*)?", revision):
        raise ProbeError(f"'{revision}' is not a revision.", "Give a branch, a tag or a commit.")
    folder = cached_folder(name, revision, trusted) or _download(name, report, revision, trusted)
    return Checkpoint(name, folder, folder.name, pinned=folder.name if revision else "", trusted=trusted)


def pending_download(name: str) -> str | None:
    """What `locate` would fetch, in words."""
    size = download_size(name)
    amount = f"{size / 1e6:,.0f} MB" if size else "size unknown"
    return None if size is None else f"{name} ({amount})"


def download_size(name: str) -> int | None:
    """The bytes that `locate` would fetch: None if it has no need to, and 0 if the Hub does not say."""
    if is_folder(name) or cached_folder(name):
        return None
    try:
        sizes = _listing(name)
        return sum(
            sizes[file] or hub.get_hf_file_metadata(hub.hf_hub_url(name, file)).size or 0
            for file in checkpoint.weights_to_fetch(list(sizes))
        )
    except Exception as error:
        raise _explain(name, error) from error


def _listing(name: str, revision: str = "") -> dict[str, int | None]:
    """Each of a model's files, with its size if the Hub says."""
    listed = hub.model_info(name, revision=revision or None, timeout=20, files_metadata=True).siblings
    return {file.rfilename: file.size for file in listed or []}


def fetch_the_rest(folder: Path, trusted: bool) -> bool:
    """Completes a folder of the Hub's cache that another program filled in part. True if it gained a file."""
    kind, _, name = folder.parent.parent.name.replace("--", "/").partition("/")
    if kind != "models" or not folder.is_relative_to(hub.constants.HF_HUB_CACHE):
        return False
    before = files_in(folder)
    with suppress(ProbeError):  # offline, the reason why it did not load says more
        _download(name, lambda *_: None, folder.name, trusted)
    return files_in(folder) != before


def further_file(found: Checkpoint, file: str) -> Path | None:
    """One of a model's files that `locate` does not fetch, at the same commit. None if it has none such."""
    if PureWindowsPath(file).anchor or ".." in PureWindowsPath(file).parts:
        raise ProbeError(f"'{found.name}' names a file outside itself: {file[:80]}.", "Save the model again.")
    if (path := found.folder / file).is_file():
        return path
    commit = found.folder.name
    if is_folder(found.name) or hub.try_to_load_from_cache(found.name, file, revision=commit) is not None:
        return None  # the cache also remembers which files do not exist
    try:
        return Path(hub.hf_hub_download(found.name, file, revision=commit))
    except hub_errors.RemoteEntryNotFoundError:
        return None
    except Exception as error:
        raise _explain(found.name, error) from error


def is_folder(name: str) -> bool:
    try:
        validate_repo_id(name)
    except hub_errors.HFValidationError:
        return True
    return Path(name).is_dir()


def cached_folder(name: str, revision: str = "", trusted: bool = False) -> Path | None:
    """Where the Hub's cache has all of a model, if it does. It never asks the network."""
    settings = ("config.json", adapters.SETTINGS)
    paths = (hub.try_to_load_from_cache(name, file, revision=revision or None) for file in settings)
    if (config := next((path for path in paths if isinstance(path, str)), None)) is None:
        return None
    folder = Path(config).parent
    return folder if checkpoint.is_whole(folder, trusted) else None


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
        files = list(sizes := _listing(name, revision))
        if missing := checkpoint.missing_part(files):
            raise ProbeError(f"'{name}' on the Hub has no {missing}.", "Choose a Transformers model.")
        fetch = partial(hub.hf_hub_download, name, revision=revision or None, tqdm_class=Bar)
        for file in checkpoint.extras_to_fetch(sizes):
            with suppress(hub_errors.HfHubHTTPError):  # a mirror may lack it, and loading says if it matters
                fetch(file)
        paths = [fetch(file) for file in checkpoint.files_to_fetch(files, trusted)]
    except ProbeError:
        raise
    except Exception as error:
        raise _explain(name, error, revision) from error
    return Path(paths[0]).parent


def _explain(name: str, error: Exception, revision: str = "") -> ProbeError:
    if isinstance(error, hub_errors.GatedRepoError):
        return ProbeError(f"The model '{name}' is gated.", "Accept its terms on the Hub and set HF_TOKEN.")
    is_refused = isinstance(error, hub_errors.HfHubHTTPError) and error.response.status_code in _REFUSALS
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
