"""Stub models for written questions: a writer, two readers and an entailment model, all of one passage."""

from probe_tui.config.model_config import ModelConfig
from probe_tui.core.model_info import ModelInfo
from probe_tui.core.prediction import Excerpt, Prediction
from probe_tui.models.writing import Reply
from support.loaders import load_with
from support.stubs import FillIn, Scribe

PASSAGE = (
    "Mary Quill was born in 1850 in a café by the sea. The mill was built by Mary Quill in 1881. "
    "Peter Vance bought the mill in 1902. The Northern Weaving Guild (NWG) rented the mill to 40 weavers. "
    "A fire closed the mill in 1930."
)
FOOLS, SOUND = "Who bought the mill?", "In what year was the mill built?"
ABBREVIATED, REWORDED = "What group rented the mill?", "In what year was the mill by the sea erected?"
ASKED = {
    "Peter Vance": FOOLS,
    "1881": SOUND,
    "Northern Weaving Guild": ABBREVIATED,
    "1850": "In what year was Mary Quill born in Paris?",
    "1902": "In what year did the fire close the mill?",
    "1930": "In what year was the mill closed?",
    "40": "How many weavers bought the mill?",
    "Mary Quill": "Who built the mill by the sea?",
}
READER = {question: (answer, 9.0) for answer, question in ASKED.items()} | {
    ASKED["1902"]: ("1930", 9.0),
    ASKED["1930"]: ("1930", 1.0),
    ASKED["40"]: ("", 9.0),
    REWORDED: ("1881", 9.0),
}
VICTIM = READER | {
    FOOLS: ("Mary Quill", 3.0),
    SOUND: ("1881", 0.5),
    ABBREVIATED: ("NWG", 3.0),
    ASKED["Mary Quill"]: ("Northern Weaving Guild", 3.0),
    REWORDED: ("1850", 2.0),
}
UNSUPPORTED = ("Mary Quill bought", "1850 was the mill")


class TableReader:
    """It gives the answer and the lead that its table has for a question, and otherwise no answer."""

    batch_tokens = 2000

    def __init__(self, name, table):
        self.info, self._table = ModelInfo(name, f"{name}-1", "float32", "cpu", kind="answers"), table

    def score(self, texts):
        return [self._read(*fields.values()) for fields in texts]

    def _read(self, question, context):
        answer, lead = self._table.get(question, ("", 1.0))
        start = context.find(answer)
        found = Excerpt(start, start + len(answer), answer) if start >= 0 else Excerpt(0, 0, "")
        return Prediction((lead, 0.0), excerpts=(found, Excerpt(len(context) - 1, len(context), context[-1])))


class Asker(Scribe):
    def write(self, chats, sampling):
        asked = [chat[-1].content for chat in chats]
        yield [
            Reply(n, self._reply(each).removeprefix(sampling.start_of(n)), "stop")
            for n, each in enumerate(asked)
        ]

    def _reply(self, asked):
        if asked.endswith("?"):
            return REWORDED if asked.endswith(SOUND) else asked.rpartition(": ")[2]
        return ASKED.get(asked.split('"')[-2], "What is it")


class Supporter(FillIn):
    def follows(self, pairs):
        return [0.01 if claim.startswith(UNSUPPORTED) else 0.99 for _, claim in pairs]


def _load(role, models, _notify):
    name = models.name_of(role)
    if role == "victim":
        return TableReader("answerer" if name == ModelConfig().victim else name, VICTIM)
    return {"reader": TableReader(name, READER), "writer": Asker(name), "nli": Supporter("stub-nli")}[role]


def install(monkeypatch):
    """Call it after the `stubs` fixture."""
    load_with(_load, ["victim", "reader", "writer", "nli"], monkeypatch.setattr)
