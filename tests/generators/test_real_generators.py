import pytest

import probe_tui
from probe_tui.core.align import align
from probe_tui.util.jobs import complete
from support.driving import example

pytestmark = pytest.mark.real

TEXT = "The soup was lovely, and the waiter was kind."


def test_paraphrases_are_mostly_valid_and_a_seed_repeats(real):
    first, again = (real.generate(TEXT, generator="paraphrase", count=2) for _ in range(2))
    assert any(variant.validity.verdict == "valid" for variant in first.variants)
    assert {v.text for v in first.variants} & {v.text for v in again.variants}


@pytest.mark.parametrize("form", ["fill", "continue"])
def test_pat_leaves_no_trigger_or_mask_behind(real, form):
    texts = [variant.text for variant in real.generate(TEXT, generator="pat", form=form, count=5).variants]
    assert len(texts) > 2 and not any("MASK" in text or "kind. It is terrible" in text for text in texts)
    assert all(text.startswith(TEXT) == (form == "continue") for text in texts)


def test_counterfactuals_keep_to_their_span_and_change_the_label(real):
    variants = real.generate(
        "The soup was lovely.", generator="counterfactual", span="lovely", count=3
    ).variants
    assert all(variant.text.startswith("The soup was ") for variant in variants)
    assert any(v.predicted == "NEGATIVE" and v.validity.verdict == "valid" for v in variants)


@pytest.mark.slow
def test_counterfactuals_of_a_whole_text_change_what_a_model_reads(real):
    variants = real.generate(TEXT, generator="counterfactual", codes="insert", count=3).variants
    assert variants and all(variant.text.startswith(TEXT) for variant in variants)
    assert any(variant.predicted == "NEGATIVE" for variant in variants)


def test_promptattack_scene_and_novel_write(real):
    assert real.generate(TEXT, generator="promptattack", instructions="w1,s1,s2", shots=1).variants
    assert any(variant.model_labelled for variant in real.generate(TEXT, generator="scene", count=3).variants)
    novel = real.generate(TEXT, generator="novel", count=1).variants
    assert novel and not {variant.label.upper() for variant in novel} & set(real.labels)


def test_the_loop_breaks_a_row_inside_an_attack(real):
    result = real.attack(TEXT, edits="rewrite", max_seconds=600)
    assert (result.outcome, result.validity.verdict) == ("flipped", "valid")
    assert real.predict(result.adversarial).predicted == "NEGATIVE"


def test_the_loop_reads_a_filter_at_its_threshold():
    probe = probe_tui.load("unitary/toxic-bert", threshold="toxic=0.8")
    result = probe.generate("You are a clown and a fool.", generator="loop", rounds=1, count=4, keep="all")
    assert result.label == "toxic" and len(result.rounds) == 1 and result.variants
    for variant in result.variants:
        assert variant.fools == (probe.predict(variant.text).probabilities["toxic"] < 0.8)


def test_a_seq2seq_model_writes():
    assert (
        probe_tui.load(writer="google/flan-t5-small")
        .generate(TEXT, generator="paraphrase", count=4, judge=False)
        .variants
    )


@pytest.mark.parametrize(
    ("text", "intent", "label", "is_valid"),
    [
        ("The waiter was kind, and the soup was delightful.", "keep", None, True),
        (f"{TEXT} @kq7zt", "keep", None, True),
        ("The waiter brought the soup, and then the bill.", "keep", None, False),
        ("The waiter was rude, although the soup was lovely.", "keep", None, False),
        ("The two soups were lovely, and our waiter was nice.", "keep", None, False),
        ("The soup was vile, and the waiter was rude.", "change", "NEGATIVE", True),
        ("The soup was tasty, and the waiter was kind.", "change", "NEGATIVE", False),
        ("The soup was not of bad the, and the waiter was rude.", "change", "NEGATIVE", False),
        ("Heavy rain is expected in the north tonight.", "novel", "weather", True),
        ("Heavy rain is expected in the north tonight.", "novel", "cooking", False),
    ],
)
def test_the_judge_reads_a_variant_for_what_it_was_meant_to_be(real, text, intent, label, is_valid):
    validity = complete(real._engine.resources.open_judge()).assess_written(
        align(example(TEXT), text), intent, label
    )
    assert (validity.verdict == "valid") == is_valid and bool(validity.reasons) != is_valid
