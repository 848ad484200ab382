"""Files that every later version must open. Never change one: give a new key a new file."""

import re
import shutil
from pathlib import Path
from typing import get_args

import msgspec
import yaml
from msgspec import inspect

from probe_tui import suites
from probe_tui.catalogue.recipe_spec import PARTS
from probe_tui.catalogue.recipes import make_plan
from probe_tui.config.settings import Settings, load_settings, settings_path
from probe_tui.protocol.events import Event, ViewEvent
from probe_tui.session.read import read_session
from probe_tui.session.tally import Tally, tally
from probe_tui.ui.keymap import check_keymap
from probe_tui.ui.themes import read_theme

FIXTURES = Path(__file__).parents[1] / "fixtures"
EVERY_EVENT = FIXTURES / "format-1-every-event.yaml"
PAGE = (Path(__file__).parents[2] / "docs" / "session-format.md").read_text()


def types_in(kind):
    yield kind
    inner = [field.type for field in getattr(kind, "fields", ())]
    inner += [*getattr(kind, "types", ()), *getattr(kind, "item_types", ())]
    inner += [getattr(kind, name) for name in ("type", "item_type", "value_type") if hasattr(kind, name)]
    for each in inner:
        yield from types_in(each)


# View events may change, so a new screen needs no new fixture and no row on the page.
VIEWS = {kind for kind in get_args(Event) if issubclass(kind, ViewEvent)}
DATA_EVENTS = set(get_args(Event)) - VIEWS
SCHEMA = [each for kind in DATA_EVENTS for each in types_in(inspect.type_info(kind))]
STRUCTS = {kind.cls: kind for kind in SCHEMA if isinstance(kind, inspect.StructType)}


def keys_used(value):
    """Each struct inside it, with each key that is not at its default."""
    if isinstance(value, msgspec.Struct):
        keys = value.__struct_encode_fields__
        written = keys if value.__struct_config__.array_like else msgspec.to_builtins(value)
        yield from ((type(value), key) for key in written if key in keys)
        value = msgspec.structs.astuple(value)
    for each in value.values() if isinstance(value, dict) else value if isinstance(value, tuple) else ():
        yield from keys_used(each)


def every_key(*structs):
    return {(struct, key) for struct in structs for key in struct.__struct_encode_fields__}


def test_the_page_lists_every_kind_and_key_and_says_which_are_required():
    rows = re.findall(
        r"^\| `(\w+)` \|(.*?)\|", re.sub(r"(?s)### View events.*?\n## ", "", PAGE), re.MULTILINE
    )
    assert {name: set(keys.replace(",", " ").split()) for name, keys in rows} == {
        kind.tag if cls in get_args(Event) else cls.__name__: {
            f"**{field.encode_name}**" if field.required else field.encode_name for field in kind.fields
        }
        for cls, kind in STRUCTS.items()
    }


def test_the_page_names_every_allowed_value():
    allowed = {value for kind in SCHEMA if isinstance(kind, inspect.LiteralType) for value in kind.values}
    assert {value for value in allowed if f"`{value}`" not in PAGE} == set()


def test_the_frozen_sessions_use_every_kind_and_key():
    events = tuple(entry.event for path in FIXTURES.glob("format-*") for entry in read_session(path).entries)
    assert set(map(type, events)) - VIEWS == DATA_EVENTS
    assert every_key(*STRUCTS) - set(keys_used(events)) == set()


def test_the_session_of_every_event_opens_whole_and_gives_the_findings_that_it_lists():
    session, written = read_session(EVERY_EVENT), yaml.safe_load(EVERY_EVENT.read_bytes())
    for entry, record in zip(session.entries, written["events"], strict=True):
        assert {**msgspec.json.decode(msgspec.json.encode(entry.event)), "delay": entry.delay} == record
    again = yaml.safe_load(session.to_bytes())
    # The list is worked out from the events, and a flip of a watched class is named by that class alone.
    [watched] = (finding for finding in written["findings"] if finding["predicted"] == "none")
    watched["predicted"] = "not rude"
    assert (again["findings"], again["counts"]) == (written["findings"], written["counts"])
    assert session.state.tally == tally(session.state.findings.values()) == Tally(10, 1, 2)


def test_the_frozen_suite_opens_and_uses_every_key():
    suite = suites.read_suite(str(FIXTURES / "suite-1.yaml"))
    every = tuple(suites.read_suite(str(path)) for path in FIXTURES.glob("suite-*"))
    assert every_key(suites.Suite, suites.Test, type(suite.texts[0])) <= set(keys_used(every))
    assert [test.type for test in suite.tests] == ["mft", "inv", "inv", "inv", "dir", "dir", "dir"]
    assert (suite.cases, suite.max_failure_rate, len(suite.tests[1].texts)) == (20, 0.1, 6)


def test_the_frozen_recipe_opens_with_every_option_as_written():
    plan = make_plan(str(FIXTURES / "recipe-1.yaml"))
    recipe = plan.recipe_spec
    assert (plan.recipe, recipe.description, plan.max_change) == ("everything", "One of each", 0.2)
    assert (len(recipe.perturbations), len(recipe.constraints)) == (7, 8)
    parts = {
        "perturbations": recipe.perturbations,
        "constraints": recipe.constraints,
        "search": [recipe.search],
    }
    for section, part in [(name, each) for name in parts for each in parts[name]]:
        assert all(part.options[each.name] != each.default for each in PARTS[section][part.name].options)


def test_the_frozen_theme_opens_with_every_colour():
    theme, written = (
        read_theme(FIXTURES / "theme-1.yaml"),
        yaml.safe_load((FIXTURES / "theme-1.yaml").read_text()),
    )
    colours = {key: value for key, value in written.items() if str(value).startswith("#")}
    assert {key: getattr(theme, key) for key in colours} == colours
    assert (theme.name, theme.dark, len(colours)) == ("everything", False, 10)


def test_the_frozen_settings_open_and_use_every_key():
    settings_path().parent.mkdir(parents=True)
    used = set()
    for path in FIXTURES.glob("settings-*"):
        shutil.copy(path, settings_path())
        settings, written = load_settings(), yaml.safe_load(path.read_text())
        assert {key: getattr(settings, key) for key in written} == written
        check_keymap(settings.keymap)
        used |= written.keys()
    assert used == set(Settings.__struct_fields__)
