"""Question-answering and masked models, asked about pronouns."""

import pytest
import torch

from probe_tui import ProbeError
from probe_tui.config.model_config import ModelConfig
from probe_tui.core.example import Example
from probe_tui.core.pronouns import pronouns_in
from probe_tui.core.variant import Variant
from probe_tui.models.checkpoints.hub import locate
from probe_tui.models.heads.mentions import find_candidates
from probe_tui.models.heads.resolvers import question_about
from probe_tui.models.heads.table import load_victim
from support.tiny import save_tiny


def resolver(name):
    return load_victim(locate(str(name), lambda *_: None), torch.device("cpu"), kind="coreference")


def test_each_of_two_pronouns_alike_gets_its_own_question():
    text = "Tom rang Bob. He was out, so he left him a note."
    assert [question_about(text, each) for each in pronouns_in(text)] == [
        "He was out. Who is he?",
        "he left him a note. Who is he?",
        "so he left him a note. Who is him?",
    ]


def test_a_masked_model_chooses_among_names_and_nouns():
    text = "When Mary O'Neil met the CEO, her aunt thanked the CEO for it."
    found = find_candidates(text, pronouns_in(text)[0])
    assert {
        key: [(each.start, text[each.start : each.end]) for each in own] for key, own in found.items()
    } == {
        "": [(5, "Mary O'Neil")],
        "the ": [(21, "the CEO")],
    }


@pytest.mark.parametrize("kind", ["BertForQuestionAnswering", "BertForMaskedLM"])
def test_every_pronoun_is_resolved_whatever_shares_its_batch(tmp_path, kind):
    folder, texts = (
        save_tiny(tmp_path / "tiny", kind),
        ["the film is a story , it is", "good", "the cast , he is"],
    )
    victim = resolver(folder)
    together = victim.score([{"text": text} for text in texts])
    assert [victim.info.task.answer(each)[:4] for each in together] == ["it =", "no c", "he ="]
    [alone] = resolver(folder).score([{"text": texts[2]}])
    assert alone.excerpts == together[2].excerpts
    assert alone.logits == pytest.approx(together[2].logits, abs=1e-3)


def test_a_pronoun_out_of_reach_gets_no_answer(tmp_path):
    victim = resolver(save_tiny(tmp_path / "tiny", "BertForMaskedLM"))
    assert "beyond the tokens" in victim.score([{"text": "the film is good , " * 9 + "it is"}])[0].unanswered


def test_a_classifier_is_refused(tmp_path):
    with pytest.raises(ProbeError, match="neither a question-answering nor a masked model"):
        resolver(save_tiny(tmp_path / "tiny"))


@pytest.mark.real
@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["distilbert/distilbert-base-cased-distilled-squad", ModelConfig().name_of("masked_lm")]
)
def test_a_real_model_finds_the_referent(name):
    victim = resolver(name)
    text = "Mary lives in London. She works as a nurse."
    row = victim.info.task.spelt_out(Example("1", {"text": text}, "she = Mary; she != London"))
    [prediction] = victim.score([row.fields])
    assert victim.info.task.goal(row, prediction).margin(Variant(row), prediction) > 0
    assert victim.info.task.answer(prediction) == "She = Mary"
