"""Which model plays each role, and how it is reached."""

import re
from typing import Literal, get_args

from msgspec import Struct

from probe_tui.core.aim import Aim
from probe_tui.core.passages import READER_MODEL
from probe_tui.core.prompt import Prompt
from probe_tui.core.tasks import Kind
from probe_tui.util.errors import ProbeError

INSTRUCTION_MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"
ZERO_SHOT_MODEL = "cross-encoder/nli-MiniLM2-L6-H768"
NO_ADDRESS = "?"
"""Of a recorded victim that was served, until the user gives one."""
HTTP_CLASSIFIER = "HTTP classifier"
"""The name of a victim that was given as an address. No Hub id has a space."""

LOCAL_REPLY_TOKENS, SERVED_REPLY_TOKENS = 512, 4096
JUDGE_REQUESTS = 500

Outputs = Literal["probabilities", "logits", "labels"]
OUTPUTS: tuple[Outputs, ...] = get_args(Outputs)
Precision = Literal["auto", "float32", "bfloat16", "float16", "int8"]
Role = Literal["victim", "masked_lm", "encoder", "nli", "causal_lm", "writer", "reader", "judge"]


class RequestLimits(Struct, frozen=True):
    """The limits on what is sent to servers."""

    most: int | None = None
    timeout: float = 60.0
    concurrency: int = 4
    account: str = ""
    """Models with the same one share `most`."""
    spent: int = 0
    """By earlier engines of this run."""


class ModelConfig(Struct, frozen=True):
    """Which model plays each role, and where they run."""

    victim: str = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
    device: str = "auto"
    labels: tuple[str, ...] = ()
    masked_lm: str = "distilbert/distilbert-base-uncased"
    encoder: str = "sentence-transformers/all-MiniLM-L6-v2"
    nli: str = "cross-encoder/nli-deberta-v3-xsmall"
    causal_lm: str = "distilbert/distilgpt2"
    writer: str = INSTRUCTION_MODEL
    prompt: Prompt | None = None
    server: str = ""
    writer_server: str = ""
    """The addresses of the victim and the writer, if they are served. No session holds them."""
    requests: RequestLimits = RequestLimits()
    aim: Aim | None = None
    vectors: str = ""
    """A file of word vectors or neighbour lists, in place of the synonym space."""
    task: Kind | None = None
    """What the victim's outputs mean, if not what its files say."""
    revision: str = ""
    """The victim's branch, tag or commit on the Hub."""
    trusted: bool = False
    """Whether the victim's own code may run. Only the user says so, never a session."""
    outputs: Outputs | None = None
    """What a function or an HTTP classifier returns, if that is not left to a trial."""
    http_body: str = ""
    http_scores: str = ""
    """An HTTP classifier's request, and where in its reply the scores are."""
    reply_tokens: int | None = None
    """How long a language model's reply may be, with its thinking, if not as long as usual."""
    judge_server: str = ""
    """The address of a language model that gives the final verdicts. No session holds it."""
    judge: str = ""
    """That server's name for the model, unless it has only one."""
    max_judge_requests: int = JUDGE_REQUESTS
    precision: Precision = "auto"
    """Of the victim's estimates. With `float32` there are none, and the helpers keep full precision too."""
    reader: str = READER_MODEL
    """The second reader of written questions."""

    def name_of(self, role: Role) -> str:
        return str(getattr(self, role))

    @classmethod
    def helper_roles(cls) -> tuple[Role, ...]:
        """The roles of the models that the judge uses."""
        return ("masked_lm", "encoder", "nli", "causal_lm")


def check_device(name: str) -> None:
    if not re.fullmatch(r"auto|cpu|mps|cuda(:\d+)?", name):
        raise ProbeError(f"'{name}' is not a device.", "Use auto, cpu, cuda, cuda:N or mps.")
