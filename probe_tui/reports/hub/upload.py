"""Sends a dataset folder or a model card to the Hub, after saying what would leave the machine."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

import huggingface_hub as hub
from huggingface_hub import errors as hub_errors
from huggingface_hub.utils import validate_repo_id  # type: ignore[attr-defined]

from probe_tui.reports.hub.card import FILE
from probe_tui.reports.hub.dataset import DatasetFolder
from probe_tui.util.errors import ProbeError, without_passwords

RepositoryKind = Literal["dataset", "model"]
_LOG_IN = "Run `hf auth login`, or set HF_TOKEN, with a token that may write there."


def check_repository(name: str) -> None:
    try:
        validate_repo_id(name)
    except hub_errors.HFValidationError:
        name = ""
    if "/" not in name:  # and the name is not quoted, as it may be a token in the wrong place
        raise ProbeError("That is not the name of a repository.", "Write it as OWNER/NAME.")


@dataclass(frozen=True)
class Upload:
    """An upload that has been planned. None of its files has left the machine."""

    repository: str
    kind: RepositoryKind
    files: Mapping[str, bytes]
    about: str
    """What the files hold."""
    is_public: bool
    present: frozenset[str] | None
    """The repository's files, or None if it has yet to be made."""

    @property
    def address(self) -> str:
        prefix = "datasets/" if self.kind == "dataset" else ""
        return without_passwords(f"{hub.constants.ENDPOINT}/{prefix}{self.repository}")

    @property
    def is_proposal(self) -> bool:
        """A card on the Hub may have text that the one here lacks, so its owner gets to compare them."""
        return self.kind == "model" and FILE in (self.present or ())

    @property
    def notice(self) -> list[str]:
        state = "a new" if self.present is None else "an existing"
        who = "PUBLIC repository, which anyone can read" if self.is_public else "private repository"
        fate = "as a pull request" if self.is_proposal else "replacing the one there"
        lines = [f"These files will leave this machine for {self.address}, {state} {who}:"]
        for name, content in self.files.items():
            lines.append(f"  {name} ({len(content):,} bytes)" + f", {fate}" * (name in (self.present or ())))
        return [*lines, self.about]

    def send(self) -> str:
        """Returns the address of what was sent."""
        with _asking_the_hub(self.repository) as api:
            if self.present is None:
                api.create_repo(self.repository, repo_type=self.kind, private=not self.is_public)
            # It may have changed while the user read the notice, and a mirror may ignore the wish.
            if not self.is_public and api.repo_info(self.repository, repo_type=self.kind).private is not True:
                raise _is_public(self.repository)
            commit = api.create_commit(
                self.repository,
                [hub.CommitOperationAdd(name, content) for name, content in self.files.items()],
                commit_message="Add results from probe-tui",
                repo_type=self.kind,
                create_pr=self.is_proposal,
            )
        return without_passwords(commit.pr_url or self.address)


def dataset_upload(dataset: DatasetFolder, repository: str, public: bool) -> Upload:
    about = (
        f"They hold a card and {dataset.summary}, with the exact texts and any reviewers' notes. "
        f"The columns are {', '.join(dataset.columns)}."
    )
    return _planned(repository, "dataset", dataset.files, about, public)


def card_upload(card: bytes, repository: str, public: bool) -> Upload:
    about = "It is the whole card, with the texts that it quotes from your data. No weights are sent."
    return _planned(repository, "model", {FILE: card}, about, public)


def _planned(
    repository: str, kind: RepositoryKind, files: Mapping[str, bytes], about: str, public: bool
) -> Upload:
    """It asks the Hub only whether the repository exists, and who can read it."""
    check_repository(repository)
    with _asking_the_hub(repository) as api:
        try:
            found = (api.dataset_info if kind == "dataset" else api.model_info)(repository, timeout=20)
        except hub_errors.RepositoryNotFoundError:
            return Upload(repository, kind, files, about, public, None)
    if (is_public := found.private is not True) and not public:
        raise _is_public(repository)
    present = frozenset(file.rfilename for file in found.siblings or ())
    return Upload(repository, kind, files, about, is_public, present)


def _is_public(repository: str) -> ProbeError:
    return ProbeError(
        f"{repository} is public, so nothing was uploaded.",
        "Name another repository, or add --public to let anyone read the files.",
    )


@contextmanager
def _asking_the_hub(repository: str) -> Iterator[hub.HfApi]:
    """An error quotes neither the server nor the library, since either may repeat the token."""
    if hub.constants.HF_HUB_OFFLINE:
        raise ProbeError("Nothing was uploaded, because HF_HUB_OFFLINE is set.", "Unset it.")
    if not (token := hub.get_token()):
        raise ProbeError("Nothing was uploaded, because there is no token for the Hub.", _LOG_IN)
    try:
        yield hub.HfApi(endpoint=hub.constants.ENDPOINT, token=token)
    except ProbeError:
        raise
    except Exception as error:
        cause = error if isinstance(error, hub_errors.HfHubHTTPError) else error.__cause__
        status = cause.response.status_code if isinstance(cause, hub_errors.HfHubHTTPError) else None
        steps = {400: "Check the card's metadata.", 401: _LOG_IN, 403: _LOG_IN, 404: _LOG_IN, 409: _LOG_IN}
        why = f"the Hub answered with status {status}" if status else type(error).__name__
        raise ProbeError(
            f"The upload to {repository} failed ({why}). The files are still here.",
            steps.get(status or 0, "Check the connection, and try again."),
        ) from None
