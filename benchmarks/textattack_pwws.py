"""TextAttack's PWWS, tuned. Run by attacks.py in TextAttack's own environment; rows come on standard input.

Stock TextAttack pads every text to 512 tokens. This pads to the batch's longest, as probe-tui does.
"""

import json
import os
import sys
import time

os.environ["HF_HUB_OFFLINE"] = "1"

import nltk

nltk.download = lambda *_, **__: True  # its data is installed already

import torch  # noqa: E402
from textattack.attack_recipes import PWWSRen2019  # noqa: E402
from textattack.attack_results import SkippedAttackResult, SuccessfulAttackResult  # noqa: E402
from textattack.models.wrappers import ModelWrapper  # noqa: E402
from transformers import AutoModelForSequenceClassification, AutoTokenizer  # noqa: E402


class Tuned(ModelWrapper):
    def __init__(self, name: str) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        self.model = AutoModelForSequenceClassification.from_pretrained(name).eval()

    def __call__(self, texts: list[str]) -> torch.Tensor:
        with torch.no_grad():
            return self.model(
                **self.tokenizer(texts, padding=True, truncation=True, return_tensors="pt")
            ).logits


attack = PWWSRen2019.build(Tuned(sys.argv[1]))
attack.attack("A warm start.", 1)  # loads WordNet
for text, label in json.load(sys.stdin):
    started = time.perf_counter()
    result = attack.attack(text, label)
    outcomes = {SuccessfulAttackResult: "flipped", SkippedAttackResult: "already_wrong"}
    outcome = outcomes.get(type(result), "exhausted")
    print(
        json.dumps(
            {"outcome": outcome, "queries": result.num_queries, "seconds": time.perf_counter() - started}
        )
    )
