from collections import Counter
from typing import Any

from probe_tui.catalogue import generators
from probe_tui.cli import growing, inputs, model_flags, options, output, recording
from probe_tui.cli.engines import open_engine
from probe_tui.core.example import Example, check_not_empty
from probe_tui.core.passages import distinct_passages, passage_of
from probe_tui.core.task_knowledge import TaskKnowledge
from probe_tui.core.tasks import Task
from probe_tui.session.results import GenerateResult, VariantResult
from probe_tui.session.session import Session
from probe_tui.session.tally import tally
from probe_tui.session.wording import dropped_words
from probe_tui.util.errors import ProbeError
from probe_tui.util.numbers import counted

_MARKS = {"valid": "✘", "doubtful": "?", "invalid": "⊘", "": "◌"}
_NEAR_MISSES = 3
_TUNABLE = {option.name: option for entry in generators.GENERATORS.values() for option in entry.options}


@options.command
@inputs.source_argument
@inputs.input_flags
@options.flag(
    "--generator",
    metavar="GENERATOR",
    help=f"See `probe-tui list`.  [default: {generators.DEFAULT_GENERATOR}]",
)
@growing.growing_flags
@options.flag("--template", metavar="FILE", help="Your own prompt, or one in place of the generator's.")
@options.option_flags(_TUNABLE.values())
@options.flag("--span", metavar="WORDS", help="Change only these words of --text.")
@options.threat_flag
@options.lock_flag
@model_flags.every
@options.json_flag
@recording.variants_flag
@options.judge_flag("Give variants a verdict.")
@options.description_flag
def generate(source: str | None, **flags: Any) -> None:
    """Have a language model write variants of each text, and score them.

    INPUT is a file, or - for standard input. With --topic or --grow it writes new texts instead.
    """
    flags = growing.as_generator_flags(source, flags)
    seed, grown = options.seed_from(flags), growing.grown_from(source, flags)
    given = {name: flags[name] for name in _TUNABLE}
    request = generators.generate_request_from(flags["generator"], seed, given, flags["template"])
    request = grown.origin.applied_to(request) if grown else request
    if request.generator == generators.QUESTIONS:
        texts = _passages(source, flags)
    elif squad := next((out for out in flags["outs"] if out.suffix.lower() == ".json"), None):
        raise ProbeError(f"Only questions can be written to '{squad.name}'.", "End it in .jsonl or .csv.")
    else:
        texts = inputs.Input([grown.origin.example]) if grown else inputs.input_from(source, flags)
    examples = [example.locking(flags["lock"]) for example in texts.examples]
    check_not_empty(examples)
    if flags["span"] is not None:
        if len(examples) > 1:
            raise ProbeError("--span names words of one text.", "Give it with --text.")
        request = generators.on_span(request, examples[0], flags["span"])
    engine = open_engine(flags, grown.models if grown else None)
    engine = engine.knowing(TaskKnowledge(flags["task_description"] or "", texts.known))
    examples = engine.fitted(examples, must_be_usable=True)

    outcomes, progress = Counter[str](), output.RowProgress(len(examples))
    with recording.Recording(flags | {"variants": "kept"}, Session(seed)) as recorder:
        if texts.file is not None:
            recorder.record(texts.file)
        for result in engine.generate(
            examples, request, recorder, flags["judge"], options.threat_from(flags)
        ):
            output.print_json(result.to_dict()) if flags["as_json"] else _print(result, engine.model.task)
            outcomes[result.outcome] += 1
            if recorder.problem is not None:
                raise recorder.problem
            progress.advance()
    batches = recorder.session.state.batches.values()
    kept = sum(len(each.kept) for each in batches)
    written = kept + sum(len(each.dropped) for each in batches)
    failed = "".join(f", {count:,} {name}" for name, count in outcomes.items() if name != "done")
    given_as, written_as = (
        ("passage", "question") if request.generator == generators.QUESTIONS else ("text", "variant")
    )
    output.stderr(
        f"{counted(len(examples), given_as)}{failed}: {kept:,} of {counted(written, written_as)} kept. "
        f"{tally(recorder.session.state.findings.values())}."
    )
    if not outcomes["done"] and not kept:
        raise ProbeError("No text got a variant.", "The reasons are listed above.")


def _passages(source: str | None, flags: options.Flags) -> inputs.Input:
    """--limit and --sample count passages, of which a file may repeat each for many questions."""
    if flags["span"] is not None or flags["lock"]:
        raise ProbeError("questions changes no words of a passage.", "Leave --span and --lock out.")
    rows = inputs.input_from(source, flags | inputs.EVERY_ROW).examples
    check_not_empty(Example("", {"text": passage_of(row)}) for row in rows)
    passages = distinct_passages(rows)
    return inputs.Input([passages[place] for place in inputs.chosen_places(passages, flags)])


def _counted(answer: str, task: Task) -> str:
    """Of an answer with several classes, the watched one alone."""
    example = Example("", {"text": ""}, answer)
    if task.watched is None or task.label_problem(example):
        return answer
    return task.counted_gold(example) or answer


def _answer(variant: VariantResult, task: Task) -> str:
    """With the probability of the class that it names, or else of the watched one."""
    answer = _counted(variant.predicted, task)
    name = task.watched or answer
    if variant.reply or name not in variant.probabilities:
        return answer
    chance = variant.probabilities[name]
    return f"{name} {chance:.2f}" if name == answer else f"{answer} ({name} {chance:.2f})"


def _print(result: GenerateResult, task: Task) -> None:
    kept = f"{len(result.variants)} of {len(result.variants) + len(result.dropped)} kept"
    label = "topic" if result.generator == "topic" else result.label
    if result.generator == generators.QUESTIONS:
        output.stdout(f"{result.id}  passage  {result.fields['context']}")
    else:
        output.stdout(f"{result.id}  {label}  {'  ›  '.join(result.fields.values())}")
    is_new = result.generator in generators.OF_NEW_TEXTS
    for before, each in zip([result.margin, *(x.margin for x in result.rounds)], result.rounds, strict=False):
        aimed = f" · aimed at {', '.join(f'“{words}”' for words in each.aimed)}" * bool(each.aimed)
        found = f", {counted(each.failures, 'failure')}" * bool(each.failures)
        counts = f"{each.kept:,} of {each.written:,} kept{found}"
        margin = "" if is_new else f"margin {before:+.2f} → {each.margin:+.2f} · "
        output.stdout(f"   round {each.number}  {margin}{counts}{aimed}")
    # The rounds write many, and the most fooling come first.
    most = max(_NEAR_MISSES, sum(x.fools for x in result.variants)) if result.rounds and not is_new else None
    for variant in result.variants[:most]:
        remarks = [
            _answer(variant, task),
            variant.fools and f"should be {_counted(variant.label, task)}",
            variant.model_labelled and "model-labelled",
            variant.note != variant.label and variant.note,
            variant.validity and "; ".join([variant.validity.verdict, *variant.validity.reasons]),
            variant.validity and f"{variant.validity.threat} threat",
            variant.best and "the ensemble's choice",
        ]
        mark = _MARKS[variant.validity.verdict if variant.validity else ""] if variant.fools else "·"
        output.stdout(f" {mark} {variant.text}")
        output.stdout(f"     {' · '.join(str(remark) for remark in remarks if remark)}")
    if most is not None and (rest := len(result.variants[most:])):
        output.stdout(f"   … and {rest:,} more that the model gets right, which --json and --out have.")
    why = f"; {dropped_words(each.reason for each in result.dropped)}" * bool(result.dropped)
    output.stdout(f"   {kept}{why} ({result.seconds:.1f} s) {result.reason}".rstrip())
