"""Pickles, and folders laid out as SetFit and Sentence Transformers save them."""

import json
import pickle
from pathlib import Path

from support.stubs import WORDS

TEXTS = ["the film is good", "the cast is superb .", "the plot is bad", "the story is thin , the cast is bad"]
LABELS = [1, 1, 0, 0]


class Tripwire:
    """Unpickling it touches a file."""

    def __init__(self, path):
        self.path = Path(path).absolute()

    def __reduce__(self):
        return Path.touch, (self.path,)


def fitted_pipeline():
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline

    words = ["good", "superb", "wonderful", "bad", "thin", *(word for word in WORDS if word != "wonderful")]
    labels = ["pos"] * 3 + ["neg"] * (len(words) - 3)
    return make_pipeline(CountVectorizer(), LogisticRegression(C=1000)).fit(words, labels)


def save_touching(model, path, touched="ran"):
    model.tripwire = Tripwire(touched)
    Path(path).write_bytes(pickle.dumps(model))


def write_json(path, value):
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(value))


def add_modules(folder, pooling, *later):
    kinds = ["Transformer", "Pooling", *later]
    modules = [
        {"idx": n, "path": f"{n}_{kind}" if n else "", "type": f"sentence_transformers.models.{kind}"}
        for n, kind in enumerate(kinds)
    ]
    write_json(folder / "modules.json", modules)
    write_json(folder / "1_Pooling" / "config.json", pooling)


def token_states(folder, texts, **options):
    """By Transformers alone, one text at a time."""
    import torch
    import transformers

    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    network = transformers.AutoModel.from_pretrained(folder)
    with torch.no_grad():
        return [network(**tokenizer(t, return_tensors="pt", **options)).last_hidden_state[0] for t in texts]
