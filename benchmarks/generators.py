"""The time to each generator's first words and to `pat`'s first variant, and rewrites against `generate`."""

import argparse
import math
import time
from pathlib import Path
from statistics import median

import torch
import transformers
from report import percentile

from probe_tui.catalogue.generators import GENERATORS, OWN, make_generate_request
from probe_tui.catalogue.plans import GenerateRequest
from probe_tui.config.model_config import ModelConfig
from probe_tui.core.example import Example
from probe_tui.data.read import read_file
from probe_tui.engine.headless import Headless
from probe_tui.engine.jobs.generation import Generation
from probe_tui.models.checkpoints.hub import locate
from probe_tui.models.language.sampling import TOP_K, TOP_P
from probe_tui.protocol.commands import Generate
from probe_tui.protocol.events import Drafted, Event, Prompted, ReplyGrew
from probe_tui.util.errors import Cancelled
from probe_tui.util.jobs import complete


def timed_events(engine: Headless, example: Example, request: GenerateRequest) -> list[tuple[float, Event]]:
    """With the victim's scoring, and without the judge."""
    seen: list[tuple[float, Event]] = []
    began = time.perf_counter()

    def note(event: Event) -> None:
        seen.append((time.perf_counter() - began, event))

    complete(Generation(engine.resources, Generate("g", example, request, judge=False), note).job())
    return seen


def until_first_words(engine: Headless, example: Example, request: GenerateRequest) -> float | None:
    """From the command to the first event that puts written words on the screen. None if there is none."""
    times = []
    began = time.perf_counter()

    def note(event: Event) -> None:
        if not times and (isinstance(event, Drafted) or (isinstance(event, ReplyGrew) and event.add.strip())):
            times.append(time.perf_counter() - began)
            raise Cancelled

    complete(Generation(engine.resources, Generate("g", example, request), note).job())
    return times[0] if times else None


def forget_prompts(engine: Headless) -> None:
    """As it is when it has just loaded."""
    reader = engine.resources.writer.reader
    reader._forget()
    getattr(reader, "_remembered", {}).clear()


def first_words(engine: Headless, examples: list[Example]) -> None:
    for name, entry in GENERATORS.items():
        if "writer" not in entry.needs or name in (OWN, "questions"):
            continue
        complete(engine.resources.require(entry.needs))
        request = make_generate_request(name, given={"expect": "positive"} if name == "topic" else {})
        forget_prompts(engine)
        times = [until_first_words(engine, example, request) for example in examples]
        first, *later = [each for each in times if each is not None] or [math.nan]
        figures = f"median {median(later):.2f} s, slowest {max(later):.2f} s" if later else "none"
        print(
            f"{name}'s first words: {first:.2f} s for the first sentence; then {figures}; "
            f"no words for {times.count(None)} of {len(times)}",
            flush=True,
        )


def first_variant(engine: Headless, examples: list[Example]) -> None:
    runs = [timed_events(engine, example, make_generate_request("pat")) for example in examples]
    firsts = [next((at for at, event in run if isinstance(event, Drafted)), None) for run in runs[1:]]
    times = [at for at in firsts if at is not None]
    figures = f"median {median(times):.2f} s, 95th percentile {percentile(times, 0.95):.2f} s"
    missing = f"no variant for {firsts.count(None)} of {len(firsts)}"
    print(f"pat's first scored variant: {figures}, slowest {max(times):.2f} s; {missing}", flush=True)


def rewrites(engine: Headless, examples: list[Example]) -> None:
    request, writer = make_generate_request("paraphrase"), engine.resources.writer
    folder = locate(writer.info.name, print).folder
    plain = transformers.AutoModelForCausalLM.from_pretrained(folder, dtype=writer.network.dtype)
    settings = {"temperature": request.template.temperature, "top_k": TOP_K, "top_p": TOP_P}
    times = []
    for example in examples:
        forget_prompts(engine)  # so that no prompt is left over from the sentence before
        run = timed_events(engine, example, request)
        ids = torch.tensor([writer.tokens(next(each.chat for _, each in run if isinstance(each, Prompted)))])
        torch.manual_seed(0)
        began = time.perf_counter()
        plain.generate(ids, do_sample=True, num_return_sequences=8, max_new_tokens=64, **settings)
        times.append((run[-1][0], time.perf_counter() - began))
    ours, theirs = (sum(column) / len(column) for column in zip(*times[1:], strict=True))
    ratios = [mine / other for mine, other in times[1:]]
    print(
        f"Eight rewrites in {writer.info.dtype}: {ours:.1f} s against {theirs:.1f} s = {ours / theirs:.2f}x, "
        f"from {min(ratios):.2f}x to {max(ratios):.2f}x"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--rewrites", type=int, default=8, help="sentences to rewrite")
    parser.add_argument("--sentences", type=int, default=20, help="on which to wait for the first words")
    parser.add_argument("--writer", default=ModelConfig().writer)
    given = parser.parse_args()
    rows, headless = read_file(given.data).examples, Headless(ModelConfig(writer=given.writer))
    complete(headless.resources.require(["lexicon", "masked_lm", "writer"]))
    if given.sentences:
        first_words(headless, rows[: given.sentences])
    if given.rewrites:
        # The first sentence of each only warms up.
        first_variant(headless, rows[:51])
        rewrites(headless, rows[: given.rewrites + 1])
