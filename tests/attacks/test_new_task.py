"""A new kind of task is one module: the one in docs/extending.md works, and no other code names a kind."""

import ast
import json
import re
import shlex
import shutil
from pathlib import Path

import pytest
from one_process import run_commands

import probe_tui
from probe_tui.core.roles import SUBJECTS
from probe_tui.core.tasks import KINDS, TASKS
from probe_tui.util.paths import bundled_folder

PACKAGE = Path(probe_tui.__file__).parent
PAGE = (Path(__file__).parents[2] / "docs" / "extending.md").read_text("utf-8")
SECTION = re.search(r"(?ms)^## A task$.*?(?=^## )", PAGE)[0]
FILES = dict(re.findall(r"^```\w+\n# (\S+)\n(.*?)^```", SECTION, re.MULTILINE | re.DOTALL))
COMMANDS = [shlex.split(line) for line in re.findall(r"^probe-tui (.*)", SECTION, re.MULTILINE)]
# The tasks, and the heads: what turns the outputs of a network, a function or spaCy into a prediction.
MAY_NAME_KINDS = (
    "core/tasks/",
    "models/heads/",
    "models/black_box/interpreter.py",
    "models/black_box/spacy_pipelines/reading.py",
)


def install(folder):
    site = folder / "site"
    shutil.copytree(PACKAGE, site / "probe_tui")
    for name in ("prompts", "suites", "themes"):
        (site / name).symlink_to(bundled_folder(name))
    for name, text in FILES.items():
        ((site if name.startswith("probe_tui/") else folder) / name).write_text(text)
    table = site / "probe_tui/core/tasks/__init__.py"
    listed = table.read_text().replace('"choices": Choices,', '"choices": Choices, "keywords": Keywords,')
    table.write_text(f"from probe_tui.core.tasks.keywords import Keywords\n{listed}")
    return site


@pytest.mark.slow
def test_the_manuals_task_works_in_every_command_and_is_drawn(tmp_path):
    (tmp_path / "short.py").write_text("def model(texts):\n    return [[1.0] * 40 for _ in texts]\n")
    *measuring, export = COMMANDS
    misshapen = ["predict", "keywords.csv", "--model", "short.py:model", "--task", "keywords"]
    commands = [*([*each, "--json"] for each in measuring), export, misshapen]
    *done, drawn, refused = run_commands(commands, [install(tmp_path)])
    assert [each.status for each in (*done, drawn)] == [0] * 6, [each.err for each in (*done, drawn)]
    predicted, evaluated, stressed, attacked, verified = (
        [json.loads(line) for line in each.out.splitlines()] for each in done
    )
    assert [row["details"]["keywords"] for row in predicted] == [["wonderful"], ["harbour"]]
    metrics = {line["name"]: line["value"] for line in evaluated if line["kind"] == "metric"}
    assert metrics == {"keyword F1": 0.8, "accuracy": 0.5}
    run, typos, *_ = stressed
    assert (run["measure"], run["labelled"], typos["name"]) == ("keyword F1", 2, "typos")
    assert typos["before"] == {1: 1.0, 2: 0.8}[typos["rows"]]  # the second row may get no typo
    assert [row["outcome"] for row in attacked] == ["flipped", "already_wrong"]
    assert len(attacked[0]["details"]["keywords"]) == 2 and "wonderful" in attacked[0]["adversarial"]
    assert {line["status"] for line in verified if line["check"] == "finding"} == {"carries_over"}
    assert re.search(r">[^<]*\bkeyword\b", (tmp_path / "run.svg").read_text("utf-8"))
    assert refused.status == 2 and "a score for each word" in refused.err


def branches_on_a_kind(source):
    """The lines that name a task's class, compare a kind with a name, or look one up in a table."""
    classes = {task.__name__ for task in TASKS.values()}

    def is_kind(node):
        return isinstance(node, ast.Attribute | ast.Name) and re.search(r"\b(kind|task)$", ast.unparse(node))

    def kinds_in(*nodes):
        found = (part for node in nodes if node for part in ast.walk(node))
        return {part.value for part in found if isinstance(part, ast.Constant) and part.value in KINDS}

    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.ImportFrom(module=str(module), names=names) if "core.tasks" in module:
                is_branch = any(name.name in classes for name in names)
            case ast.Compare(left=left, comparators=others):
                is_branch = any(map(is_kind, (left, *others))) and kinds_in(left, *others)
            case ast.Match(subject=subject, cases=cases):
                is_branch = is_kind(subject) and kinds_in(*(case.pattern for case in cases))
            case ast.Subscript(value=ast.Name(id="TASKS"), slice=key):
                is_branch = kinds_in(key)
            case ast.Dict(keys=parts) | ast.Tuple(elts=parts) | ast.List(elts=parts) | ast.Set(elts=parts):
                # The others are also the names of columns and subjects.
                named = kinds_in(*(part for part in parts if isinstance(part, ast.Constant)))
                is_branch = len(named) > 1 and named - {"answers", "tags", "choices", *SUBJECTS}
            case _:
                is_branch = False
        if is_branch:
            yield node.lineno


@pytest.mark.parametrize(
    "source",
    [
        "from probe_tui.core.tasks import Tags",
        "model.kind == 'tags'",
        "kind not in ('answers', 'choices')",
        "{'regression': 1, 'answers': 2}.get(model.kind)",
        "match models.task:\n    case 'classes': pass",
        "isinstance(task, TASKS['tags'])",
    ],
)
def test_a_branch_on_a_kind_is_noticed(source):
    assert list(branches_on_a_kind(source)) == [1]


def test_only_tasks_and_heads_branch_on_the_kind_of_task():
    names = (path.relative_to(PACKAGE).as_posix() for path in PACKAGE.rglob("*.py"))
    found = [
        f"{name}:{line}"
        for name in names
        if not name.startswith(MAY_NAME_KINDS)
        for line in branches_on_a_kind((PACKAGE / name).read_text("utf-8"))
    ]
    assert not found, "Ask the task instead: add a method or a trait to core/tasks/base.py."
