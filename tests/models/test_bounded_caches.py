"""Whatever a model remembers levels off."""

import gc
import sys
import weakref
from pathlib import Path

import pytest
from cachetools import LRUCache

from probe_tui.config.model_config import ModelConfig
from probe_tui.core.model_info import ModelInfo
from probe_tui.core.prediction import Prediction
from probe_tui.models import cache
from probe_tui.models.cache import CachingVictim, fetch_all
from probe_tui.models.helpers import masked_lm
from probe_tui.models.user_code import load_member
from support.loaders import load_model
from support.tiny import save_tiny


def test_the_longest_unused_goes_first_and_a_call_may_exceed_the_room():
    made, cache = [], LRUCache(4, len)

    def fetch(*keys):
        return fetch_all(cache, keys, lambda new: made.extend(new) or map(str.upper, new))

    assert fetch("aa", "b", "aa", "c") == ["AA", "B", "AA", "C"]
    assert fetch("d", "aa") == ["D", "AA"] and made == ["aa", "b", "c", "d"]
    assert [key in cache for key in made] == [True, False, True, True]
    assert fetch("longer", "e") == ["LONGER", "E"] and "longer" not in cache


def test_work_that_fails_keeps_what_it_made_within_the_room():
    def make(keys):
        yield from keys[:3]
        raise OSError

    with pytest.raises(OSError):
        fetch_all(cache := LRUCache(2), range(5), make)
    assert [key in cache for key in range(5)] == [False, True, True, False, False]


def test_large_predictions_take_more_room_and_pairs_may_come_among_texts(monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 10_000)
    asked = []

    def run(texts):
        assert len(set(map(len, texts))) == 1
        asked.extend(texts)
        return [Prediction((0.0,) * len(fields["text"])) for fields in texts]

    scores, small = CachingVictim(), [{"text": "a"}, {"text": "bb", "pair": "c"}, {"text": "ccc"}]
    scores.info = ModelInfo("lengths", "1", "unknown", "cpu")
    scores.predict = run
    for _ in range(2):
        assert [len(each.logits) for each in scores.score(small)] == [1, 2, 3]
    assert len(asked) == 3
    scores.score([{"text": "a" * 295}])
    scores.score(small)
    assert len(asked) == 7


def test_a_masked_language_model_forgets_old_texts(tmp_path, monkeypatch):
    monkeypatch.setattr(masked_lm, "REMEMBERED_BLANKS", 2)
    monkeypatch.setattr(masked_lm, "REMEMBERED_CHOICES", 10)
    folder = save_tiny(tmp_path / "m", "BertForMaskedLM")
    model, passes = load_model("masked_lm", ModelConfig(masked_lm=str(folder), device="cpu"), print), []
    model.network.get_input_embeddings().register_forward_hook(lambda *_: passes.append(1))
    for ask in (
        lambda word: model.fillers((word, " is", " good"), 5),
        lambda word: model.choices([("", f"{word} is ", "")], 5),
        lambda word: model.substitutes(f"good {word}", 0, 4, 5),
    ):
        passes.clear()
        answers = list(map(ask, ["film", "film", "plot", "cast", "film"]))
        assert len(passes) == 4 and answers[0] == answers[-1]


def test_an_edited_python_file_takes_the_place_of_its_old_version(monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    versions = []
    for number in range(2):
        Path("m.py").write_text(f"def f(texts): return {number}")
        versions.append(weakref.ref(load_member(Path("m.py"), "f", "")[0]))
    gc.collect()
    assert versions[0]() is None and versions[1]()([]) == 1
