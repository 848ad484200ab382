"""Opens the neighbours of each space: reads them, or builds them in slices.

FAISS and NumPy are slow to import, so they come in with the first index, off the thread that computes.
"""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from probe_tui.attacks.helpers import Shelf
from probe_tui.core.commands import Progress
from probe_tui.core.errors import ProbeError
from probe_tui.core.events import ModelLoaded, Space
from probe_tui.core.jobs import Job
from probe_tui.core.model_info import SERVER
from probe_tui.lexicon.english import Lexicon
from probe_tui.models.loading import Notify

if TYPE_CHECKING:
    from probe_tui.attacks.toolbox import Toolbox
    from probe_tui.lexicon.index import WordIndex
    from probe_tui.lexicon.synonym_space import Neighbourhood


def index_name(space: Space) -> str:
    """On the shelf, and as the topic of its progress."""
    return f"{space}_index"


class Indexes:
    def __init__(self, shelf: Shelf, notify: Notify) -> None:
        self._shelf, self._notify = shelf, notify
        self._builds: dict[Space, Iterator[float]] = {}

    def open(self, space: Space, toolbox: "Toolbox") -> Job["Neighbourhood"]:
        name = index_name(space)
        if space == "synonym" and toolbox.models.vectors:
            return (yield from self._shelf.once(name, lambda: self._read_vectors(toolbox)))
        if space == "victim" and not hasattr(toolbox.victim, "word_vectors"):
            raise ProbeError("This model shows no word vectors.", "Use the semantic space.")
        model: Any = toolbox.victim if space == "victim" else (yield from toolbox.open_helper("encoder"))
        if space == "synonym":
            return (yield from self._shelf.once(name, lambda: _synonym_space(toolbox.lexicon, model)))
        index = yield from self._shelf.once(name, lambda: _stored_index(model))
        if not index.ready:
            yield from self._build(space, index, toolbox.lexicon.is_word)
        return index

    def _read_vectors(self, toolbox: "Toolbox") -> "Neighbourhood":
        self._notify(Progress("vectors", "Reading the word vectors"))
        try:
            from probe_tui.lexicon.own_vectors import read_vectors

            vectors = read_vectors(toolbox.models.vectors, toolbox.victim.info.device.replace(SERVER, "cpu"))
        finally:
            self._notify(Progress("vectors", None))
        self._notify(ModelLoaded(role="vectors", model=vectors.info))
        return vectors

    def _build(self, space: Space, index: "WordIndex", is_word: Callable[[str], bool]) -> Job[None]:
        """Jobs that want the same index advance one shared build."""
        try:
            while not index.ready:
                share = next(self._builds.setdefault(space, index.build(is_word)), None)
                if share is None:
                    del self._builds[space]
                else:
                    self._notify(Progress(index_name(space), f"Indexing {space} neighbours", share))
                yield None
        finally:
            self._notify(Progress(index_name(space), None))


def _stored_index(model: Any) -> "WordIndex":
    from probe_tui.lexicon.index import WordIndex

    index = WordIndex(model)
    index.open_stored()
    return index


def _synonym_space(lexicon: Lexicon, encoder: Any) -> "Neighbourhood":
    from probe_tui.lexicon.synonym_space import SynonymSpace

    return SynonymSpace(lexicon, encoder)
