"""Dialogs for choosing a recipe, its options, its rivals in a race, and the goal."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import asdict, replace

from probe_tui.catalogue import recipes
from probe_tui.catalogue.recipe_spec import own_recipes
from probe_tui.core.aim import DEFAULT_SHIFT, Aim, make_aim
from probe_tui.core.options import Option
from probe_tui.ui.dialogs.base import Choice, ChoiceOption, FormDialog, options_form, question
from probe_tui.util.errors import ProbeError
from probe_tui.workbench.session_sync import Setup
from probe_tui.workbench.workbench import Workbench


def recipe_names() -> dict[str, str]:
    """Each recipe's name, with a line about it."""
    built_in = {name: entry.description for name, entry in recipes.entries().items()}
    return built_in | {name: "Your own recipe" for name in own_recipes() if name not in built_in}


def recipe_choice(setup: Setup) -> Choice:
    plan, listed = setup.plan, recipe_names()
    listed.setdefault(plan.recipe, recipes.entry_of(plan.recipe, plan.recipe_spec).description)

    def use(name: str) -> None:
        setup.plan = recipes.with_recipe(setup.plan, name)

    def use_the_loop(is_on: bool) -> None:
        setup.plan = recipes.with_loop(setup.plan, is_on)

    options: list[ChoiceOption] = [(name, about, partial(use, name)) for name, about in listed.items()]
    if plan.recipe == recipes.DEFAULT_RECIPE:
        is_on = recipes.uses_the_loop(plan)
        about = "A language model rewords the rows that no other edit breaks"
        options.append((f"Turn the loop {'off' if is_on else 'on'}", about, partial(use_the_loop, not is_on)))
    tune = f"Budgets and options for {plan.recipe}…"
    options.append((tune, "", partial(plan_form, setup)))
    return Choice("Recipe", options, list(listed).index(plan.recipe), compact=True)


def plan_form(setup: Setup) -> FormDialog:
    plan = setup.plan
    entry = recipes.entry_of(plan.recipe, plan.recipe_spec)

    def accept(given: dict[str, object]) -> None:
        if (
            "rewrite" in str(given.get("edits"))
            and given["max_change"] == entry.max_change == plan.max_change
        ):
            del given["max_change"]  # left at the default, which differs for rewrites
        switches = {name: getattr(plan, name) for name in (*recipes.SWITCHES, "threat")}
        setup.plan = recipes.make_plan(plan.recipe, plan.seed, given | switches, plan.recipe_spec)

    return options_form(plan.recipe, entry.budgets + entry.options, {**asdict(plan), **plan.options}, accept)


def race_form(bench: Workbench, show_race: Callable[[], object]) -> FormDialog:
    def start(names: str) -> None:
        bench.racing.start(names.split(","))
        show_race()

    note = f"Any of {', '.join(recipe_names())}."
    return question("Race these recipes", start, ", ".join(bench.racing.recipes), note, select=False)


def task_form(bench: Workbench) -> FormDialog:
    note = "A sentence on what the model is for. The judge reads it for its verdicts from now on."
    return question("Describe the task", bench.describe_task, bench.sync.briefing.description, note)


def goal_form(bench: Workbench) -> FormDialog:
    models, victim = bench.setup.models, bench.state.victim
    aim = models.aim or Aim()
    if victim is not None and "shift" in victim.task.aims:
        shift = Option("shift", DEFAULT_SHIFT, "How far the output must move", 1e-9)

        def move(given: dict[str, object]) -> None:
            bench.switch_models(replace(models, aim=Aim(shift=float(shift.check(given["shift"])))))

        return options_form("Goal", [shift], {"shift": aim.shift or DEFAULT_SHIFT}, move)

    def accept(answers: dict[str, str]) -> None:
        target, threshold, hidden = (answer.strip() for answer in answers.values())
        if hidden.lower() not in ("yes", "no", ""):
            raise ProbeError(f"'{hidden}' is neither yes nor no.", "Type one of them.")
        chosen = make_aim(target, threshold, hidden.lower() == "yes")
        for label in filter(None, (chosen.target, chosen.watched) if chosen else ()):
            if victim is not None and victim.task.find_class(label) is None:
                raise victim.task.unknown_label(label)
        if chosen != models.aim:
            bench.switch_models(replace(models, aim=chosen))

    fields = {
        "The class to reach; empty for any other": aim.target or "",
        "Or a threshold to cross, as CLASS=0.8": f"{aim.watched}={aim.threshold:g}" if aim.watched else "",
        "Hide the scores, and see only the label: yes or no": "yes" if aim.label_only else "no",
    }
    return FormDialog("Goal", fields, accept, "Each goal keeps its own results.")
