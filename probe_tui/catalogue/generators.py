"""The generators' catalogue, and the settings of one request for variants."""

import dataclasses
from collections.abc import Mapping
from pathlib import Path

from msgspec.structs import replace

from probe_tui.catalogue.choices import one_of
from probe_tui.catalogue.plans import GenerateRequest
from probe_tui.catalogue.recipes import SEED
from probe_tui.catalogue.template import Template, bundled_template, own_templates, read_template
from probe_tui.core.chat import check_placeholders
from probe_tui.core.entry import Entry, Form, Need
from probe_tui.core.example import Example, Span
from probe_tui.core.options import Option, Selection, Words, check_options
from probe_tui.core.passages import READER_MODEL
from probe_tui.core.words import split_words
from probe_tui.util.errors import ProbeError, suggest

OWN = "template"
"""The generator that runs the user's own prompts."""
LOOP = "loop"
DEFAULT_GENERATOR = LOOP
QUESTIONS = "questions"
OF_NEW_TEXTS = ("grow", "topic", QUESTIONS)
"""The generators that write new texts with labels of their own, and not variants of one."""
INSTRUCTIONS = ("c1", "c2", "c3", "w1", "w2", "w3", "s1", "s2", "s3")
CODES = ("negation", "quantifier", "shuffle", "lexical", "resemantic", "insert", "delete", "restructure")

_WAYS = {
    LOOP: "reword,qualities,people,matter",
    "grow": "word,mention,identity,reword,keep,shape,opinion",
    "topic": "topic,another",
    QUESTIONS: "ask,reword",
}

_FILLING: tuple[Need, ...] = ("lexicon", "masked_lm", "encoder", "causal_lm")
_COUNT = Option("count", 8, "Variants to write.", 1, 100)
_TARGET = Words("target", "", "The class to aim for; by default the model's runner-up.")
_GROWING = (
    Option("count", 12, "Variants to write.", 1, 100),
    Option("rounds", 12, "Most rounds of writing and scoring.", 1, 100),
    Option("failures", 12, "Stop once the model gets this many wrong.", 1, 10_000),
    Words("expect", "", "The right label of the new texts."),
)
KEEP = one_of("keep", "Which variants to keep: those that the judge passes, or all.", "passed", "all")
"""Every generator has it, and none is given it: the engine does the sifting."""


# fmt: off
_ENTRIES = (
    Entry(
        LOOP, "Writes in rounds, and builds on what moved the model",
        "probe_tui.generators.loop.rounds:loop", kind="generator", needs=("lexicon", "writer"),
        options=(
            _COUNT,
            Option("rounds", 4, "Most rounds of writing and scoring.", 1, 100),
            Option("failures", 6, "Stop once the model gets this many wrong.", 1, 10_000),
            Selection("moves", "reword,remark", "Reword clauses; add remarks.", ("reword", "remark")),
            one_of("feedback", "off hides every result from later rounds.", "on", "off"),
            _TARGET,
        ),
    ),
    Entry(
        "paraphrase", "The same thing in other words",
        "probe_tui.generators.paraphrase:paraphrase", kind="generator", needs=("lexicon", "writer"),
        options=(_COUNT,),
    ),
    Entry(
        "pat", "Masks words, and fills them beside a trigger for the wrong label (Yang et al. 2022)",
        "probe_tui.generators.infill:pat", kind="generator", needs=_FILLING,
        forms=(Form("form", "continue", ("lexicon", "causal_lm")),),
        options=(
            _COUNT,
            _TARGET,
            Words("trigger", "", "What voices the wrong class, {target}; by default made from its name."),
            one_of("form", "fill masks words; continue adds some.", "fill", "continue"),
            Option("mask", 0.15, "The largest share of words to mask; one always may be.", 0, 1),
        ),
    ),
    Entry(
        "promptattack", "Nine instructions to keep the meaning and fool the model (Xu et al. 2023)",
        "probe_tui.generators.promptattack:promptattack", kind="generator",
        needs=("lexicon", "writer", "encoder"),
        options=(
            Selection("instructions", ",".join(INSTRUCTIONS), "Which to use, from c1 to s3.", INSTRUCTIONS),
            _TARGET,
            Option("shots", 5, "Most worked examples to show; 0 is the zero-shot form.", 0, 100),
            Option("max_change", 0.15, "Largest share of words that c1 to w3 may change.", 0, 1),
            Option("min_similarity", 0.7, "Least BERTScore against the original.", 0, 1),
        ),
    ),
    Entry(
        "counterfactual", "Edits meant to change the label, by control code (Wu et al. 2021)",
        "probe_tui.generators.counterfactual:counterfactual", kind="generator", needs=("lexicon", "writer"),
        options=(
            _COUNT,
            _TARGET,
            Selection("codes", "negation,lexical,resemantic,insert", f"Any of {', '.join(CODES)}.", CODES),
        ),
    ),
    Entry(
        "scene", "Masks and fills; the model labels the variants (Fu et al. 2023)",
        "probe_tui.generators.infill:scene", kind="generator", needs=_FILLING,
        options=(_COUNT,),
    ),
    Entry(
        "novel", "Texts of classes that the model lacks (Xu et al. 2023)",
        "probe_tui.generators.novel:novel", kind="generator", needs=("lexicon", "writer"),
        options=(
            _COUNT,
            Words("classes", "", "The new classes, with commas between; by default the writer names them."),
        ),
    ),
    Entry(
        "grow", "New texts of the same kind as one that the model gets wrong",
        "probe_tui.generators.growing.grow:grow", kind="generator",
        needs=("lexicon", "writer", "encoder", "nli", "judge"), options=_GROWING,
    ),
    Entry(
        "topic", "New texts to test, with the sentence as their topic",
        "probe_tui.generators.growing.topic:topic", kind="generator",
        needs=("lexicon", "writer", "encoder", "nli"), options=_GROWING,
    ),
    Entry(
        QUESTIONS, "New questions on a passage, checked by a second reader (Bartolo et al. 2021)",
        "probe_tui.generators.questions.writing:questions", kind="generator",
        needs=("lexicon", "writer", "nli"),
        options=(
            _COUNT,
            Option("rounds", 3, "Most rounds of writing and scoring.", 1, 100),
            Option("failures", 6, "Stop once the model gets this many wrong.", 1, 10_000),
            Words("reader", READER_MODEL, "The question-answering model that checks each question."),
        ),
    ),
    Entry(
        OWN, "Your own prompt, from a YAML file",
        "probe_tui.generators.prompted:from_template", kind="generator", needs=("lexicon", "writer"),
        options=(_COUNT, _TARGET),
    ),
)
# fmt: on
GENERATORS = {entry.name: dataclasses.replace(entry, options=(*entry.options, KEEP)) for entry in _ENTRIES}


def make_generate_request(
    name: str | None = None,
    seed: int = 0,
    given: Mapping[str, object] = {},
    template: Template | None = None,
) -> GenerateRequest:
    """`name` is a generator, or one of the user's templates. `template` replaces a generator's own."""
    name = name or (DEFAULT_GENERATOR if template is None else OWN)
    if name not in GENERATORS:
        if name not in (own := own_templates()):
            raise ProbeError(f"There is no generator named '{name}'.", suggest(name, [*GENERATORS, *own]))
        name, template = OWN, template or replace(read_template(own[name]), name=name)
    entry = GENERATORS[name]
    options = check_options(f"The generator '{name}'", entry.options, given)
    check_placeholders(str(options.get("trigger", "")), ["target"])
    if "writer" not in entry.needs and template is not None:
        raise ProbeError(
            f"The generator '{name}' has no template.",
            "Leave --template out, or give the template another name.",
        )
    if name == OWN and template is None:
        raise ProbeError("There is no template to run.", "Give --template FILE.yaml.")
    if "writer" in entry.needs:
        template = template or bundled_template(name)
        wanted = str(options.get("instructions", options.get("codes", "classes,texts" * (name == "novel"))))
        wanted = _WAYS.get(name, wanted)
        if missing := [each for each in wanted.split(",") if each and each not in template.instructions]:
            raise ProbeError(
                f"The template has no instruction '{missing[0]}'.", "Add it under 'instructions'."
            )
    return GenerateRequest(name, options, int(SEED.check(seed)), template)


def generate_request_from(
    name: str | None, seed: int, given: Mapping[str, object], template: str | Path | None
) -> GenerateRequest:
    return make_generate_request(
        name, seed, given, None if template is None else read_template(Path(template))
    )


def on_span(request: GenerateRequest, example: Example, words: str) -> GenerateRequest:
    """Limits a request to the first place where these whole words stand, in any letter case."""
    found = replace(example, locked=()).locking([words]).locked[: len(split_words(words))]
    if not found:
        raise ProbeError(f"'{words}' is not in the text.", "Give whole words of it.")
    return replace(request, span=Span(example.edited_field, found[0].start, found[-1].end))
