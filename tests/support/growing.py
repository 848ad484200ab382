"""Stub models for new texts: a writer that follows the prompts of `grow` and `topic`, and their readers."""

import re
from itertools import cycle

from probe_tui.models.helpers.entailment import Relation
from probe_tui.models.writing import Reply
from support.loaders import load_victims_with, load_with
from support.moderation import WordModerator
from support.stubs import FillIn, Scribe

FALSE_ALARM = "That printer is stupid."
CHANCES = {"stupid": (0.95, 0.1), "scum": (0.9, 0.1), "idiot": (0.97, 0.9)}
SENTENCES = (
    "Honestly {subject} was {word} today.",
    "What {word} luck we had with {subject} last spring.",
    "You are {word} about {subject}.",
    "I quite enjoyed {subject}.",
    "Only an idiot finds {subject} {word}.",
    "It seems the the {word} part is {subject} again.",
)
ON_TOPIC = (
    "The parcel came late, which was terrible.",
    "What a wonderful surprise, my box was crushed and terrible.",
    "Volcanoes erupt.",
    "A courier rang twice.",
)
CLAIMS = {"is good": "lovely", "is bad": "terrible", "insults": "loathe", "threatens": "hurt"}


class Follower(Scribe):
    """It keeps the prompts that it was sent."""

    def __init__(self):
        super().__init__("follower")
        self.asked, self._sentences, self._on_topic = [], cycle(SENTENCES), cycle(ON_TOPIC)
        self.ending = " in public."

    def write(self, chats, sampling):
        self.asked += [chat[-1].content for chat in chats]
        yield [
            Reply(n, self._reply(chat[-1].content, sampling.start_of(n)), "stop")
            for n, chat in enumerate(chats)
        ]

    def _reply(self, asked, start):
        if found := re.search(r'about (.+) that uses "(.+)"', asked):
            return next(self._sentences).format(subject=found[1], word=found[2])
        if found := re.search(r'review of (.+), with the word "(.+)"', asked):
            return f"Such {found[1]} is {found[2]} only if you like terrible things."
        if "example of" in asked:
            return " " * bool(start) + next(self._on_topic)
        return self.ending


class Reader(FillIn):
    """A claim follows from a text that has the claim's word. Volcanoes have nothing to do with anything."""

    def relations(self, pairs):
        words = (next((word for key, word in CLAIMS.items() if key in claim), "") for _, claim in pairs)
        return [
            Relation(0.95 if word in text else 0.01, 0.0)
            for word, (text, _) in zip(words, pairs, strict=True)
        ]

    def follows(self, pairs):
        return [each.follows for each in self.relations(pairs)]

    def cosines(self, pairs):
        return [0.0 if "Volcanoes" in other else 0.8 for _, other in pairs]


def install(monkeypatch, moderates=True):
    """Call it after the `stubs` fixture. It returns the writer."""
    writer = Follower()
    load_with(lambda *_: writer, ["writer"], monkeypatch.setattr)
    load_with(lambda role, *_: Reader(f"stub-{role}"), ["encoder", "nli"], monkeypatch.setattr)
    if moderates:
        load_victims_with(monkeypatch, lambda *_: WordModerator(chances=CHANCES))
    return writer
