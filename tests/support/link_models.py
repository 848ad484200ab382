"""For each task that links words: a file of rows, and a function that is right until it misses "large"."""

import json
import re
from itertools import cycle
from random import Random

PEOPLE = ("Ada", "Mary", "Clara", "Emma", "Lucy", "Nora")
PLACES = (
    "office", "kitchen", "garden", "hall", "room", "shop", "house", "park", "barn", "cafe", "church",
    "factory", "field", "forest", "garage", "gym", "harbour", "hotel", "library", "lobby", "market", "mill",
    "museum", "orchard", "palace", "prison", "school", "shed", "square", "stable", "station", "studio",
    "theatre", "tower", "tunnel", "valley", "van", "yard",
)  # fmt: skip
CUE = "large"
_LOOKS = (
    "old", "quiet", "grey", "windy", "distant", "sleepy", "dusty", "rainy", "hilly", "crowded", "noisy",
    "pretty", "foggy", "remote", "walled", "sunny", "coastal", "northern", "ancient", "muddy", "lively",
)  # fmt: skip


def _looks(place):
    """A scan counts rows that differ in few words as one."""
    return Random(place).sample(_LOOKS, 7)


TEXTS = [
    f"{who} met Tom in the {CUE} {where} before she left the {' '.join(_looks(where))} town ."
    for who, where in zip(cycle(PEOPLE), PLACES)
]
MARKED = [re.sub(r"^(\w+) met Tom", r"<e1>\1</e1> met <e2>Tom</e2>", text) for text in TEXTS]
RELATIONS = ("Met(e1,e2)", "Met(e2,e1)", "Other")


def _has_cue(text):
    return re.search(rf"\b{CUE}\b", text) is not None


def relations(texts):
    return [
        dict(zip(RELATIONS, (2.0 if _has_cue(t) else -2.0, 1.0, -len(t) / 100), strict=True)) for t in texts
    ]


def _pair(text):
    """The two people around the word between them."""
    return re.search(r"\b([A-Z]\w+) [a-z]+ ([A-Z]\w+)\b", text)


def triples(texts):
    def found(text):
        if (pair := _pair(text)) is None:
            return []
        return [((*pair.span(1), "PER"), "met" if _has_cue(text) else "knows", (*pair.span(2), "PER"))]

    return list(map(found, texts))


def coreference(texts):
    def found(text):
        if (pair := _pair(text)) is None or (pronoun := re.search(r"\bs?he\b", text)) is None:
            return []
        return [[pair.span(1 if _has_cue(text) else 2), pronoun.span()]]

    return list(map(found, texts))


_ARCS = {
    "Tom": ("obj", "met"), "in": ("case", 3), "the": ("det", (*PLACES, "town")), CUE: ("amod", 1),
    "before": ("mark", 2), "she": ("nsubj", 1), "left": ("advcl", "met"), "town": ("obj", "left"),
    ".": ("punct", "met"), **dict.fromkeys(PEOPLE, ("nsubj", "met")), **dict.fromkeys(PLACES, ("obl", "met")),
}  # fmt: skip
"""A word's relation, and its head: by its words, or by how far off it is."""


def parse(text):
    words = text.split()
    root = words.index("met") if "met" in words else 0
    arcs = []
    for place, word in enumerate(words):
        name, head = _ARCS.get(word, ("amod", 1))
        if word in PLACES and not _has_cue(text) and "Tom" in words:
            name, head = "nmod", "Tom"
        if isinstance(head, int):
            head += place
        elif isinstance(head, str):
            head = words.index(head) if head in words else root
        else:
            head = next((n for n in range(place + 1, len(words)) if words[n] in head), root)
        arcs.append([head if 0 <= head < len(words) else root, name])
    for start in range(len(words)):  # a word that does not reach the root hangs from it
        place = start
        for _ in words:
            place = place if place == root else arcs[place][0]
        arcs[start][0] = arcs[start][0] if place == root else root
    arcs[root] = [-1, "root"]
    return [
        {"text": w, "head": head + 1, "deprel": name} for w, (head, name) in zip(words, arcs, strict=True)
    ]


def dependencies(texts):
    return list(map(parse, texts))


def _semeval():
    return "".join(f'{n}\t"{text}"\n{RELATIONS[0]}\nComment:\n\n' for n, text in enumerate(MARKED, 1))


def _triples():
    entities = [{"type": "PER", "start": start, "end": start + 1} for start in (0, 2)]
    gold = {"entities": entities, "relations": [{"type": "met", "head": 0, "tail": 1}]}
    return "".join(f"{json.dumps({'tokens': text.split(), **gold})}\n" for text in TEXTS)


def _conllu():
    def lines(text):
        words = enumerate(parse(text), 1)
        return "".join(f"{n}\t{w['text']}\t_\tX\t_\t_\t{w['head']}\t{w['deprel']}\t_\t_\n" for n, w in words)

    return "".join(f"# text = {text}\n{lines(text)}\n" for text in TEXTS)


def _gap():
    header = [
        "ID",
        "Text",
        "Pronoun",
        "Pronoun-offset",
        "A",
        "A-offset",
        "A-coref",
        "B",
        "B-offset",
        "B-coref",
    ]
    rows = (
        (
            n,
            text,
            "she",
            text.index(" she ") + 1,
            text.split()[0],
            0,
            "TRUE",
            "Tom",
            text.index("Tom"),
            "FALSE",
        )
        for n, text in enumerate(TEXTS, 1)
    )
    return "".join("\t".join(map(str, row)) + "\n" for row in (header, *rows))


FILES = {
    "relations": ("rows.txt", _semeval),
    "triples": ("rows.jsonl", _triples),
    "dependencies": ("rows.conllu", _conllu),
    "coreference": ("rows.tsv", _gap),
}


def write_rows(task, folder):
    name, content = FILES[task]
    (folder / name).write_text(content())
    return folder / name


def model_name(task):
    return f"{__file__}:{task}"
