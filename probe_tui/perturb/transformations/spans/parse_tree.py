"""A row's gold parse as a tree, for the transformations that change it."""

from collections import defaultdict
from collections.abc import Iterator

from probe_tui.core.example import Example, Link, Tag
from probe_tui.core.parses import plain_relation


class ParseTree:
    """Words go by their place in the sentence. Relations are without their subtypes."""

    def __init__(self, example: Example) -> None:
        self.text = example.text
        self.links: list[Link] = sorted(example.links or (), key=lambda link: link.target.start)
        self.words: list[Tag] = [link.target for link in self.links]
        self.forms = [example.text_at(word) for word in self.words]
        self.relations = [plain_relation(link.name) for link in self.links]
        places = {word.start: place for place, word in enumerate(self.words)}
        self.heads = [places.get(link.source.start) for link in self.links]
        self.roots = [place for place, head in enumerate(self.heads) if head == place]
        self.children = defaultdict[int, list[int]](list)
        for place, head in enumerate(self.heads):
            if head is not None and head != place:
                self.children[head].append(place)

    @property
    def is_whole(self) -> bool:
        """Whether every word of the text has an arc."""
        return "".join("".join(self.forms).split()) == "".join(self.text.split()) and bool(self.roots)

    def below(self, place: int) -> list[int]:
        """A word and all that depend on it, in order."""
        found = [place]
        for each in found:
            found += self.children[each]
        return sorted(found)

    def dependents(self, place: int, *relations: str) -> Iterator[int]:
        return (child for child in self.children[place] if self.relations[child] in relations)

    def form(self, place: int) -> str:
        """In lower case, and empty outside the sentence."""
        return self.forms[place].lower() if 0 <= place < len(self.forms) else ""
