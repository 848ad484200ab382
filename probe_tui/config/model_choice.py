"""Turns the user's choices of victim and servers into a ModelConfig, for flags, forms and the API."""

import os
import re
import secrets
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from probe_tui.config.model_config import (
    HTTP_CLASSIFIER,
    INSTRUCTION_MODEL,
    JUDGE_REQUESTS,
    NO_ADDRESS,
    ZERO_SHOT_MODEL,
    ModelConfig,
    RequestLimits,
)
from probe_tui.config.pickle_names import pickle_of
from probe_tui.config.prompt_file import make_prompt
from probe_tui.config.spacy_names import is_spacy_name, spacy_folder
from probe_tui.core.example import Example
from probe_tui.core.numbering import class_name
from probe_tui.core.options import Option
from probe_tui.core.prompt import Prompt, Shot, is_instruction
from probe_tui.util.errors import ProbeError

_USUAL = RequestLimits()
REQUEST_LIMITS = {
    option.name: option
    for option in (
        Option("max_requests", 1, "", 1),
        Option("timeout", _USUAL.timeout, "", 0.01, 86_400),
        Option("concurrency", _USUAL.concurrency, "", 1, 256),
    )
}
JUDGE_CAP = Option("max_judge_requests", JUDGE_REQUESTS, "", 0)
MOST_ROWS = 1000
LOCAL_SERVERS = {"ollama": "http://127.0.0.1:11434/v1", "llama.cpp": "http://127.0.0.1:8080/v1"}
"""Short names for their usual addresses."""
THE_WRITERS = "writer"
"""As the judge's server: the writer's server and model."""


def limit_requests(most: int | None, timeout: float | None, concurrency: int | None) -> RequestLimits:
    """Checks the limits that the user gave. None stands for the default."""
    for option, value in zip(REQUEST_LIMITS.values(), (most, timeout, concurrency), strict=True):
        if value is not None:
            option.check(value)
    account = "" if most is None else secrets.token_hex(4)
    return RequestLimits(most, timeout or _USUAL.timeout, concurrency or _USUAL.concurrency, account)


def check_reply_tokens(given: int | None) -> int | None:
    return None if given is None else int(Option("reply_tokens", 1, "", 1, 1_000_000).check(given))


def read_server(given: str | None, role: str) -> tuple[str, str]:
    """The address and the model's name in `ADDRESS#MODEL`. Either may be empty."""
    address, _, name = (part.strip() for part in (given or "").partition("#"))
    address = LOCAL_SERVERS.get(address.casefold(), address)
    if (address or name) and not is_address(address):
        raise ProbeError(
            f"The {role} server's address is not one.",
            f"Write it like http://localhost:8080/v1, or give {' or '.join(LOCAL_SERVERS)}.",
        )
    return address, name


def with_writer_server(models: ModelConfig, given: str | None, name: str | None = None) -> ModelConfig:
    """The config with a server that writes or, without an address, with none."""
    address, own = read_server(given, "writer")
    return replace(models, writer_server=address, writer=name or own or models.writer)


def with_judge_server(
    models: ModelConfig, given: str | None, name: str | None = None, most: int | None = None
) -> ModelConfig:
    """The config with a server that gives the final verdicts or, without an address, with none."""
    if (given or "").strip() != THE_WRITERS:
        address, own = read_server(given, "judge")
    elif is_address(models.writer_server):
        address, own = models.writer_server, "" if models.writer == INSTRUCTION_MODEL else models.writer
    else:
        raise ProbeError(
            "The judge is to use the writer's server, and the writer has none.",
            'Give it with --writer-server, or give --judge-server "" for the local judge.',
        )
    name = (name or "").strip() or own
    if name and not address:
        raise ProbeError("--judge-model names a model on a server.", "Give its address with --judge-server.")
    most = JUDGE_REQUESTS if most is None else int(JUDGE_CAP.check(most))
    return replace(models, judge_server=address, judge=name, max_judge_requests=most)


def with_judge_of(models: ModelConfig, other: ModelConfig) -> ModelConfig:
    return replace(
        models,
        judge_server=other.judge_server,
        judge=other.judge,
        max_judge_requests=other.max_judge_requests,
    )


def is_address(name: str) -> bool:
    return re.match("https?://", name.strip(), re.IGNORECASE) is not None


def python_target(name: str) -> tuple[Path, str] | None:
    """The file and the name in a victim that is written `file.py:name`; None for any other."""
    found = re.fullmatch(r"(.+\.py):([^/\\:]*)", name, re.DOTALL)
    return None if found is None or is_address(name) else (Path(found[1]), found[2])


def runs_code(name: str) -> bool:
    """Whether loading this victim runs what its files say. Only the user may name such a one."""
    return any(found(name) is not None for found in (python_target, spacy_folder, pickle_of))


def _with_name(models: ModelConfig, name: str, by_user: bool = True) -> ModelConfig:
    """Naming a Python file or an address is consent to use it. No trust or revision passes to a new name."""
    models = replace(models, victim=name, server="", revision="", trusted=False)
    if is_address(name):
        return replace(models, victim=HTTP_CLASSIFIER, server=name.strip())
    return replace(models, trusted=by_user and runs_code(name))


def with_typed_model(models: ModelConfig, name: str, device: str) -> ModelConfig:
    """The config with a victim whose name the user typed. What belonged to the old victim is dropped."""
    models = replace(models, device=device)
    if name == models.victim and not is_address(name):
        return replace(models, trusted=models.trusted or runs_code(name))
    fresh = replace(models, labels=(), prompt=None, aim=None, task=None, outputs=None)
    if not (is_address(name) and models.server == NO_ADDRESS):  # or the flags' shape is for this address
        fresh = replace(fresh, http_body="", http_scores="")
    named = _with_name(fresh, name)
    return named if models.trusted else with_recorded_reading(named, models)


def name_to_offer(models: ModelConfig) -> str:
    """The name that a form may fill in. Enter alone must not run a file or call an address from a session."""
    is_foreign = is_address(models.victim) or (runs_code(models.victim) and not models.trusted)
    lacks_address = (models.victim, models.server) == (HTTP_CLASSIFIER, NO_ADDRESS)
    return "" if is_foreign or lacks_address else models.victim


def _own_name(name: str) -> tuple[str, str] | None:
    """Of a victim whose task is the user's to say, without the folders above it."""
    if target := python_target(name):
        return target[0].name, target[1]
    if pickle_of(name):
        return Path(os.path.abspath(name)).name, ""  # noqa: PTH100 (a link keeps its own name)
    return ((spacy_folder(name) or Path(name)).resolve().name, "") if is_spacy_name(name) else None


def with_recorded_reading(models: ModelConfig, recorded: ModelConfig) -> ModelConfig:
    """Takes the classes, task and goal from a session, if the user names a victim that runs code again."""
    if (given := _own_name(models.victim)) is None or given != _own_name(recorded.victim):
        return models
    return replace(
        models,
        labels=models.labels or recorded.labels,
        task=models.task or recorded.task,
        aim=models.aim or recorded.aim,
    )


def choose_victim(
    models: ModelConfig,
    name: str | None,
    labels: Sequence[str] = (),
    prompt: str | None = None,
    pattern: str | None = None,
    zero_shot: bool = False,
    server: str | None = None,
) -> ModelConfig:
    """The config with the victim that the flags choose. Without a new prompt, it keeps the old one."""
    if name is not None and is_address(name) and server:
        raise ProbeError("--model and --server both give an address.", "Leave one of them out.")
    server = server and LOCAL_SERVERS.get(server.casefold(), server)
    if chosen := make_prompt(prompt, labels, pattern, zero_shot):
        is_like = models.prompt is not None and (models.prompt.kind == "zero_shot") == zero_shot
        usual = models.victim if is_like else ZERO_SHOT_MODEL if zero_shot else INSTRUCTION_MODEL
        usual = ModelConfig().victim if server and not is_like else usual  # which asks the server for its own
        victim = usual if name is None else name
        named = models if victim == models.victim else _with_name(models, victim, by_user=False)
        return replace(named, labels=(), prompt=chosen, server=server or "")
    named = models if name is None else replace(_with_name(models, name), labels=())
    if name is not None and (is_address(name) or runs_code(name) or is_spacy_name(name)):
        named = replace(named, prompt=None)
    address = named.server if server is None else server
    return replace(named, labels=tuple(labels) or named.labels, server=address)


def _label_of(row: Example, prompt: Prompt) -> str:
    """A Shot does not keep what the file's numbers mean, so that is settled here."""
    label = row.label or ""
    return label if prompt.pattern else class_name(label, row.numbering, prompt.classes)


def labelled_rows(prompt: Prompt, examples: Sequence[Example]) -> tuple[Shot, ...]:
    rows = [
        each for each in examples if (each.label is not None or prompt.pattern) and not is_instruction(each)
    ]
    if not rows:
        raise ProbeError(
            "A prompt is scored over labelled texts, and there are none.", "Give a file with labels."
        )
    if len(rows) > MOST_ROWS:
        raise ProbeError(
            f"Each prompt would be scored over {len(rows):,} texts.", "Use fewer, with --sample."
        )
    texts = ([*row.fields.values(), None] for row in rows)
    return tuple(
        Shot(first or "", _label_of(row, prompt), second)
        for row, (first, second, *_) in zip(rows, texts, strict=True)
    )
