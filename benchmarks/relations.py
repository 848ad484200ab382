"""Trains a small relation classifier on SemEval-2010 task 8, and tests it on rows that were held out.

It prints the official macro F1, and what each of the task's own transformations costs.
"""

import argparse
import random
from pathlib import Path

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer, get_linear_schedule_with_warmup

import probe_tui
from probe_tui.core.markers import STYLES, in_style
from probe_tui.data.read import read_file

BASE = "sentence-transformers/all-MiniLM-L6-v2"
HELD_OUT, BATCH, RATE = 1000, 32, 3e-4
STYLE = STYLES[1]
NO_DROPOUT = {"hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0}  # it is slow on a CPU
TRANSFORMATIONS = ("same-type-entity", "rarer-entity", "longer-entity", "clause-between")


def train(rows, folder: Path) -> None:
    torch.manual_seed(0)
    labels = sorted({row.label for row in rows})
    tokenizer = AutoTokenizer.from_pretrained(BASE)
    tokenizer.add_tokens([form.format(n) for n in (1, 2) for form in STYLE], special_tokens=True)
    network = AutoModelForSequenceClassification.from_pretrained(
        BASE, id2label=dict(enumerate(labels)), **NO_DROPOUT
    )
    # Word vectors are half of its weights and stay as they are, so the markers keep their random ones.
    network.resize_token_embeddings(len(tokenizer), mean_resizing=False).requires_grad_(False)
    optimiser = torch.optim.AdamW([p for p in network.parameters() if p.requires_grad], RATE, fused=True)
    steps = 2 * -(-len(rows) // BATCH)  # the one pass ends at about half of the peak rate
    schedule = get_linear_schedule_with_warmup(optimiser, steps // 10, steps)
    shuffler = random.Random(0)
    network.train()
    alike = sorted(rows, key=lambda row: len(row.text) + 20 * shuffler.random())  # for little padding
    batches = [alike[first : first + BATCH] for first in range(0, len(rows), BATCH)]
    for batch in shuffler.sample(batches, len(batches)):
        inputs = tokenizer(
            [in_style(row.text, STYLE) for row in batch],
            padding=True,
            pad_to_multiple_of=4,
            return_tensors="pt",
        )
        with torch.autocast("cpu", torch.bfloat16):
            loss = network(**inputs, labels=torch.tensor([labels.index(row.label) for row in batch])).loss
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
    network.save_pretrained(folder)
    tokenizer.save_pretrained(folder)


def report(rows, folder: Path) -> None:
    probe = probe_tui.load(str(folder), device="cpu")
    texts, labels = [row.text for row in rows], [row.label for row in rows]
    for line in probe.evaluate(texts, labels):
        if line.get("name") in ("accuracy", "macro F1"):
            print(f"{line['name']}: {line['value']:.2%} ({line['low']:.1%} to {line['high']:.1%})")
    for line in probe.stress(texts, labels, transformations=TRANSFORMATIONS, slices=()):
        if line.get("name") in TRANSFORMATIONS:
            change, (low, high) = line["after"] - line["before"], line["interval"]
            print(
                f"{line['name']}: {line['rows']} rows, accuracy {line['before']:.1%} → {line['after']:.1%}, "
                f"{100 * change:+.1f} points ({100 * low:+.1f} to {100 * high:+.1f})"
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="SemEval's TRAIN_FILE.TXT")
    parser.add_argument("model", type=Path, help="A folder. If it holds a model, that is not trained again.")
    arguments = parser.parse_args()
    examples = read_file(arguments.data).examples
    random.Random(0).shuffle(examples)  # the file is partly sorted by relation
    if not (arguments.model / "config.json").exists():
        train(examples[HELD_OUT:], arguments.model)
    report(examples[:HELD_OUT], arguments.model)
