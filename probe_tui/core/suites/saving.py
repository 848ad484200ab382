"""Changes a suite's file in place, so that the user's comments and layout stay."""

import re
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Any

import msgspec
import yaml
from msgspec.structs import replace
from yaml import CollectionNode, Node, ScalarNode, SequenceNode

from probe_tui.core.errors import ProbeError, suggest
from probe_tui.core.files import cannot_write, write_atomically
from probe_tui.core.suites import nodes
from probe_tui.core.suites.library import find_suite, read_source
from probe_tui.core.suites.parse import parse_suite
from probe_tui.core.suites.suite import FORMAT, Suite, Test, Text
from probe_tui.core.visible import visible


def add_test(path: Path, test: Test) -> None:
    """Creates the file, or appends to it. A name that is taken gets a number."""
    source, encoding = read_source(path) if path.exists() else (f"format: {FORMAT}\n", "utf-8")
    suite = parse_suite(source, str(path), path.stem)
    taken = {each.name for each in suite.tests}
    names = (f"{test.name} {n}" if n > 1 else test.name for n in count(1))
    test = replace(test, name=next(name for name in names if name not in taken))
    wanted = replace(suite, tests=(*suite.tests, test))
    _write(path, source, _with_test(_unix(source), _plain(test)), encoding, wanted)


def save_mask_words(source: str, target: Path, test_name: str, words: Sequence[str]) -> None:
    """`target` gets the suite that `source` names, with these as the test's words for {mask}."""
    path, ticked = find_suite(source), tuple(dict.fromkeys(words))
    text, encoding = read_source(path)
    suite = parse_suite(text, str(path), target.stem)
    if test_name not in (names := [test.name for test in suite.tests]):
        raise ProbeError(f"{path} has no test '{test_name}'.", suggest(test_name, names))
    if target.exists() and not target.samefile(path):
        raise ProbeError(f"{target} exists already.", "Open that suite, or save under another name.")
    tests = tuple(replace(test, mask=ticked) if test.name == test_name else test for test in suite.tests)
    changed = _with_mask(_unix(text), names.index(test_name), list(ticked))
    _write(target, text, changed, encoding, replace(suite, tests=tests))


def _write(path: Path, old: str, new: str, encoding: str, wanted: Suite) -> None:
    """Only if the new text reads as it should."""
    step = "Add it by hand, or save to a new file."
    try:
        is_right = parse_suite(new, str(path), path.stem) == wanted
    except ProbeError as error:
        raise ProbeError(f"The change would spoil the suite ({error.cause.rstrip('.')}).", step) from error
    if not is_right:
        raise ProbeError(f"The layout of {path} leaves no safe place for the change.", step)
    try:
        write_atomically(path, new.replace("\n", "\r\n" if "\r\n" in old else "\n").encode(encoding))
    except OSError as error:
        raise cannot_write(path, error) from error


def _unix(source: str) -> str:
    return re.sub("\r\n?", "\n", source).removesuffix("\n") + "\n"


def _compose(source: str) -> Node | None:
    """Not with the C parser, whose marks differ between its versions."""
    return yaml.compose(source, yaml.BaseLoader)


def _is_flow(node: Node | None) -> bool:
    return isinstance(node, CollectionNode) and bool(node.flow_style)


def _entry(mapping: Node | None, key: str) -> tuple[Node, Node] | None:
    pairs = mapping.value if isinstance(mapping, yaml.MappingNode) else ()
    return next((pair for pair in pairs if pair[0].value == key), None)


def _with_test(source: str, test: dict[str, Any]) -> str:
    root = _compose(source)
    if (entry := _entry(root, "tests")) is None:
        return f"{source.lstrip(chr(10))}tests:\n{_block([test], 2)}"
    key, tests = entry
    if isinstance(tests, SequenceNode) and not tests.flow_style:
        line = source[tests.start_mark.index - tests.start_mark.column : tests.start_mark.index]
        indent = len(line) - len(line.lstrip(" "))
        place = _next_line(source, _end(tests))
        own_comment = re.compile(rf" {{{indent + 1},}}#.*\n")  # set in further, so it is the last test's
        while comment := own_comment.match(source, place):
            place = comment.end()
        return f"{source[:place]}\n{_block([test], indent)}{source[place:]}"
    if isinstance(tests, SequenceNode) and (tests.value or _is_flow(root)):
        place = _end(tests.value[-1]) if tests.value else tests.start_mark.index + 1
        return f"{source[:place]}{', ' * bool(tests.value)}{_flow(test)}{source[place:]}"
    start, end = tests.start_mark.index, tests.end_mark.index
    place, added = _next_line(source, end), _block([test], key.start_mark.column + 2)
    return source[:start].rstrip(" ") + source[end:place] + added + source[place:]


def _with_mask(source: str, number: int, words: list[str]) -> str:
    tests = _entry(_compose(source), "tests")
    assert tests, "the suite was read, and has this test"
    test = nodes.items(tests[1])[number]
    if entry := _entry(test, "mask"):
        return f"{source[: entry[0].start_mark.index]}mask: {_flow(words)}{source[_end(entry[1]) :]}"
    if _is_flow(test):
        place = _end(test.value[-1][1])
        return f"{source[:place]}, mask: {_flow(words)}{source[place:]}"
    place = _next_line(source, _end(test))
    return f"{source[:place]}{' ' * test.start_mark.column}mask: {_flow(words)}\n{source[place:]}"


def _end(node: Node) -> int:
    """Of its last value. A block's own mark lies past the comments that follow it."""
    if isinstance(node, ScalarNode) or _is_flow(node):
        return int(node.end_mark.index)
    return _end(node.value[-1] if isinstance(node, SequenceNode) else node.value[-1][1])


def _next_line(source: str, end: int) -> int:
    return source.index("\n", end - 1) + 1


def _plain(test: Test) -> dict[str, Any]:
    plain: dict[str, Any] = {"name": test.name, "capability": test.capability, "type": test.type}
    plain |= msgspec.to_builtins(test)
    if test.texts:
        del plain["texts"]  # so that the longest part comes last
        plain["texts"] = [_plain_text(text) for text in test.texts]
    return plain


def _plain_text(text: Text) -> Any:
    extras = {"expect": text.expect[0] if len(text.expect) == 1 else text.expect, "edit": text.edit}
    plain = text.fields | {key: value for key, value in extras.items() if value}
    return plain["text"] if list(plain) == ["text"] else plain


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> Any:
        """A hidden character may be the finding, so it is written as an escape."""
        return super().represent_scalar(tag, value, '"' if visible(value) != value else style)

    def write_double_quoted(self, text: str, split: bool = True) -> None:
        self.allow_unicode = visible(text) == text
        super().write_double_quoted(text, False)
        self.allow_unicode = True


def _dump(value: Any, is_flow: bool) -> str:
    return yaml.dump(
        value, Dumper=_Dumper, default_flow_style=is_flow, sort_keys=False, allow_unicode=True, width=10**9
    )


def _flow(value: Any) -> str:
    return _dump(value, True).rstrip("\n")


def _block(value: Any, indent: int) -> str:
    return re.sub(r"(?m)^(?=.)", " " * indent, _dump(value, False))
