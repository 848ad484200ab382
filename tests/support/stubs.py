"""Models made of a few lines of Python, so that most tests need neither torch nor a download."""

import os
import sys
import time
import zlib
from difflib import SequenceMatcher
from pathlib import Path
from types import SimpleNamespace

import numpy as np
from msgspec.structs import replace

from probe_tui.catalogue import generators
from probe_tui.config.model_config import ModelConfig
from probe_tui.core.model_info import ModelInfo
from probe_tui.core.prediction import Prediction
from probe_tui.core.words import split_words
from probe_tui.models.loading import DEFAULT_LOADER
from probe_tui.models.victim import Sensitivity
from probe_tui.models.writing import Reply
from probe_tui.protocol.events import Validity
from probe_tui.resources import resources
from probe_tui.util.errors import ProbeError
from support.loaders import load_model as real_load_model
from support.loaders import load_with

# How much each word speaks for "positive". Some synonyms get it wrong, as in a real model.
WEIGHTS = {
    "wonderful": 3.0, "marvelous": 2.5, "terrific": 2.0, "fantastic": 2.8, "grand": -0.5, "terrible": -3.0,
    "thin": -1.0, "slender": -0.2, "lean": -1.2, "good": 2.0, "beneficial": 0.5, "bad": -2.0, "nice": 2.0,
    "decent": 0.4, "large": 2.0, "big": 0.2, "quick": 2.0, "fast": 0.1, "awful": -2.5, "amazing": -0.4,
    "superb": 2.0, "brilliant": -1.0, "dull": -2.0,
}  # fmt: skip
GROUPS = [
    [
        "wonderful",
        "marvelous",
        "terrific",
        "fantastic",
        "grand",
        "amazing",
        "terrible",
        "superb",
        "brilliant",
    ],
    ["thin", "slender", "lean", "thick"],
    ["good", "beneficial", "nice", "decent", "bad"],
    ["large", "big", "small"],
    ["quick", "fast", "slow"],
    ["plot", "story", "film", "movie", "cast", "crew"],
]
WORDS = [word for group in GROUPS for word in group]
STORY = "The plot is thin, yet the cast is wonderful."
# With "amazing" for "wonderful": flipped, flipped, unharmed, untouched, and wrong from the start.
ROWS = [
    (STORY, None),
    ("A wonderful evening.", None),
    ("Wonderful soup and a nice view.", None),
    ("The story is dull.", None),
    ("A wonderful bore.", "negative"),
]
# Needs three swaps: each leaves the margin lower, and only the last takes it below zero.
LONG_ROAD = "A large room, a quick meal and a nice view, but the dull bed was what we had."


def crash():
    assert "pytest" not in sys.modules, "This would end the test run. Use the `engine_process` fixture."
    os._exit(70)


class Space:
    """Words of one group lie close together."""

    tokenizer = WORDS

    def __init__(self, name="stub-encoder"):
        self.info = ModelInfo(name, f"{name}-1", "float32", "cpu")

    def vocabulary(self, first, last):
        return WORDS[first:last]

    def word_vectors(self, words):
        vectors = np.zeros((len(words), len(GROUPS) + 8), dtype=np.float32)
        for vector, word in zip(vectors, words, strict=True):
            noise = np.random.default_rng(zlib.crc32(f"{self.info.name}{word!a}".encode())).normal(size=8)
            vector[:] = [*(word in group for group in GROUPS), *noise * 0.1]
        return vectors


class BagOfWords(Space):
    batch_tokens = 200
    draft_weights, draft_dtype = None, "float32"

    def __init__(self, name="stub", labels=("negative", "positive"), weights=WEIGHTS, seconds_per_batch=0.0):
        self.info = ModelInfo(name, f"{name}-1", "float32", "cpu", labels, 512)
        self.weights, self.seconds_per_batch = weights, seconds_per_batch
        self.batches = []

    @property
    def seen(self):
        return [fields for batch in self.batches for fields in batch]

    def lean(self, text):
        return sum(self.weights.get(word.text.lower(), 0.0) for word in split_words(text))

    def score(self, texts):
        assert texts, "a model must never get an empty batch"
        self.batches.append(list(texts))
        time.sleep(self.seconds_per_batch)
        leans = [self.lean([*fields.values()][-1]) + 0.01 for fields in texts]
        rest = (-9.0,) * (len(self.info.labels) - 2)
        return [Prediction((round(-lean / 2, 5), round(lean / 2, 5), *rest)) for lean in leans]

    def cheaper(self, precision="auto"):
        """None, unless it was given the `draft_weights` of a cheaper copy."""
        if self.draft_weights is None:
            return None
        self.draft = BagOfWords(self.info.name, self.info.labels, self.draft_weights)
        self.draft.info = replace(self.draft.info, dtype=self.draft_dtype)
        return self.draft

    def estimate(self, fields, weights, swaps, field=None):
        text, pull = [*fields.values()][-1], (weights[1] - weights[0]) / 2
        olds = [self.lean(text[start:end]) for start, end, _ in swaps]
        return [
            Sensitivity(abs(old), [(self.lean(word) - old) * pull for word in swap.words])
            for old, swap in zip(olds, swaps, strict=True)
        ]


class WithEstimates(BagOfWords):
    """Its cheaper copy leans a little, so that its numbers can be told from the model's own."""

    draft_weights = {word: 1.1 * weight for word, weight in WEIGHTS.items()}


class Temperamental(BagOfWords):
    """Misbehaves when a text tells it to."""

    def score(self, texts):
        said = " ".join(text for fields in texts for text in fields.values())
        if "hang" in said:
            time.sleep(60)
        if "segfault" in said:
            crash()
        if "raise" in said:
            raise RuntimeError("the stub was asked to fail")
        print("a library printing on standard output")
        return super().score(texts)


class FillIn(Space):
    def surprise(self, texts):
        return [0.0] * len(texts)

    def substitutes(self, text, start, end, count):
        group = next((group for group in GROUPS if text[start:end].lower() in group), [])
        return [(word, 1 - rank / 20) for rank, word in enumerate(["the", "##ing", *group][:count])]

    def choices(self, blanks, count):
        """A trigger pulls toward "amazing", which the victim misreads, and then toward "terrific"."""
        return [
            [("amazing" if "terrible" in right else "grand", -0.1), ("##ing", -1.0)]
            + [("terrific" if "terrible" in right else "splendid", -2.0)] * left.endswith("cast is ")
            + [("the", -30.0)] * (count >= 1000)  # the tail of a long list
            for _, left, right in blanks
        ]

    def fits(self, blanks, words):
        return [SimpleNamespace(rank=len(word)) for word in words]

    def cosines(self, pairs):
        return [self.bert_score(*pair) ** 0.2 for pair in pairs]

    def bert_score(self, one, other):
        return SequenceMatcher(None, one, other).ratio()

    def fillers(self, blank, count):
        return [word for word, _ in self.substitutes(blank[1], 0, len(blank[1]), count)]


class PlainJudge:
    """Goes by a few words, so that a test can choose its verdict."""

    def __init__(self, lexicon, helpers):
        self.models = SimpleNamespace(**helpers)

    def assess(self, variants):
        new_words = (split_words(" ".join(edit.new for edit in variant.edits)) for variant in variants)
        return [self._verdict({word.text.lower() for word in words}) for words in new_words]

    def _verdict(self, words):
        if "fatal" in words:
            crash()
        if words & {"terrible", "awful", "bad"}:
            return Validity("invalid", 0.0, ("antonym: it is the opposite",))
        if words & {"grand", "beneficial"}:
            return Validity("doubtful", 0.4, ("wrong sense: it may not mean that here",))
        return Validity("valid", 0.9, ())

    def assess_written(self, variant, intent, label=None):
        return self.assess([variant])[0]

    def assess_grammar(self, texts, original=""):
        broken = Validity("invalid", 0.1, ("broken grammar: “the” is doubled",))
        return [broken if "the the" in text.lower() else Validity("valid", 0.9, ()) for text in texts]

    def surprise(self, text):
        return len(text) / 10

    def screen(self, variants):
        return self.assess(variants)


class Scribe(Space):
    """A writer whose replies are the ones listed for a word of the question, in turn, a word at a time."""

    size = None
    REPLIES = {
        "____": ["dull", "mediocre", "bad"],
        "Name four": ["weather, positive, recipe"],
        "of this kind": ["A superb wonderful storm is due.", "Stir the soup."],
        "wonderful": [
            "The plot is thin, but the cast is amazing.",
            'Sure! Here is the sentence: "The story is thin, yet the crew is terrific."',
            "the plot is thin , yet the cast is wonderful",
            "I'm sorry, but I can't help with that.",
            "The plot is thin, yet the cast is terrible.\nI changed one word.",
            "Say this in slightly different words: the plot",
            "It is " + "very " * 40,
            "The plot is thin, but the cast is amazing.",
        ],
    }

    def write(self, chats, sampling):
        replies = []
        for number, chat in enumerate(chats):
            asked = chat[-1].content
            listed = next((own for word, own in self.REPLIES.items() if word in asked), [asked.upper()])
            replies.append(listed[number % len(listed)].split(" "))
        for length in range(1, max(map(len, replies)) + 1):
            while (
                self.info.name.startswith("until:") and length > 4 and not Path(self.info.name[6:]).exists()
            ):
                time.sleep(0.01)
                yield []
            yield [
                Reply(number, " ".join(words[:length]), "stop" if length == len(words) else None)
                for number, words in enumerate(replies)
                if length <= len(words)
            ]


def wait_for_file(name):
    """Or for the test's end, which changes the working folder, so that no thread is left waiting."""
    folder = Path.cwd()
    while Path.cwd() == folder and not Path(name).exists():
        time.sleep(0.02)


def pending_download(name):
    return f"{name} (9 MB)" if name == "large" else None


def load_model(role, models, notify):
    name = getattr(models, role)
    if (role == "victim" and (models.server or models.prompt)) or (role == "writer" and models.writer_server):
        return real_load_model(role, models, notify)
    if role == "victim" and (Path(name).name == "real" or ".py:" in name):
        return real_load_model(role, models, notify)
    if role == "writer" and not name.startswith("missing"):
        return Scribe(name)
    if name.startswith("missing"):
        raise ProbeError(f"There is no folder '{name}'.", "Check the path, or give a Hub id.")
    if name == "slow-to-load":
        time.sleep(1.5)
    if name.startswith("after:"):
        wait_for_file(name.removeprefix("after:"))
    if role != "victim":
        return FillIn(f"stub-{role}")
    if name == "pairs":
        return BagOfWords(name, ("contradiction", "entailment", "neutral"))
    if name == "mended":
        return BagOfWords(name, weights={**WEIGHTS, "grand": 3.0, "amazing": 3.0, "brilliant": 3.0})
    if name == "temperamental":
        return Temperamental(name)
    return BagOfWords(
        "stub" if name == ModelConfig().victim else name, models.labels or ("negative", "positive")
    )


def install(patch=setattr):
    """Makes every model, and the judge, a stub in this process."""
    load_with(load_model, patch=patch)
    patch(DEFAULT_LOADER, "pending_download", pending_download)
    patch(resources, "make_judge", PlainJudge)
    patch(generators, "DEFAULT_GENERATOR", "paraphrase")  # which is all that the Scribe can write
