"""spaCy pipelines as victims: tiny ones with random weights, and the English one."""

from pathlib import Path

import pytest
from msgspec.structs import replace

import probe_tui
from probe_tui import ProbeError
from probe_tui.config.model_choice import choose_victim, name_to_offer
from probe_tui.config.model_config import ModelConfig
from probe_tui.core.tasks.entities import entities
from probe_tui.models.loading import DEFAULT_LOADER, load_object
from probe_tui.session.recorded_models import with_recorded_victim
from probe_tui.util import extras
from support.parsing import conllu, need_english

pytestmark = pytest.mark.slow
spacy = pytest.importorskip("spacy")

TEXTS = ["Ada Lovelace didn't move to New York in 1843.", " Two  spaces,\nand a line. Next one!", "ok"]
LABELS = {
    "textcat": ["good", "bad", "dull"],
    "textcat_multilabel": ["spam", "rude"],
    "tagger": ["NN", "VB", "DT"],
    "morphologizer": ["POS=NOUN", "Number=Plur|POS=NOUN", "POS=VERB"],
    "ner": ["PER", "LOC"],
}


def tiny(*parts):
    """Its weights are random, so that every class and every move occurs."""
    spacy.util.fix_random_seed(0)
    nlp = spacy.blank("en")
    for part in parts:
        pipe = nlp.add_pipe(part)
        for label in LABELS[part]:
            pipe.add_label(label)
    nlp.initialize()
    for _, pipe in nlp.pipeline:
        for layer in pipe.model.walk():
            if layer.has_param("W") and not (weights := layer.get_param("W")).any():
                layer.set_param("W", layer.ops.xp.random.normal(0, 0.3, weights.shape).astype("f"))
    return nlp


def victim_of(model, task=None, notes=None):
    notify = (notes if notes is not None else []).append
    if isinstance(model, str):
        return DEFAULT_LOADER.victim(replace(choose_victim(ModelConfig(), model), task=task), notify)
    return load_object(model, ModelConfig(task=task), notify)


def answers(victim, texts=TEXTS):
    return victim.score([{"text": text} for text in texts])


def entities_of(victim, prediction):
    words, found = prediction.excerpts, entities(victim.info.task.tags(prediction))
    return {(words[first].start, words[last].end, kind) for first, last, kind in found}


@pytest.fixture
def english(monkeypatch):
    return need_english(monkeypatch)


@pytest.mark.parametrize(("part", "kind"), [("textcat", "classes"), ("textcat_multilabel", "multi-label")])
def test_categories_have_spacys_probabilities(part, kind):
    victim = victim_of(nlp := tiny(part))
    assert victim.info.kind == kind
    for text, prediction in zip(TEXTS, answers(victim), strict=True):
        assert victim.info.task.probabilities(prediction) == pytest.approx(nlp(text).cats, abs=1e-4)
    assert answers(victim, ["", "ok"])[0].unanswered


def test_a_threshold_decides_a_category():
    chance = (nlp := tiny("textcat_multilabel"))(TEXTS[0]).cats["spam"]
    for threshold, is_on in ((chance * 0.99, True), ((1 + chance) / 2, False)):
        probe = probe_tui.load(nlp, threshold=f"spam={threshold}")
        assert ("spam" in probe.predict(TEXTS[0]).predicted) == is_on


@pytest.mark.parametrize(("part", "attribute"), [("tagger", "tag_"), ("morphologizer", "pos_")])
def test_tags_are_the_docs(part, attribute):
    victim = victim_of(nlp := tiny(part))
    for text, prediction in zip(TEXTS, answers(victim), strict=True):
        expected = [getattr(token, attribute) for token in nlp(text) if not token.is_space]
        assert victim.info.task.tags(prediction) == expected
    assert len(set(answers(victim)[0].logits)) > 10


def test_a_rule_overrules_the_network():
    nlp = tiny("ner")
    ruler = nlp.add_pipe("entity_ruler", config={"overwrite_ents": True})
    ruler.add_patterns([{"label": "CITY", "pattern": "New York"}])
    victim = victim_of(nlp)
    found = entities_of(victim, answers(victim)[0])
    assert found == {(each.start_char, each.end_char, each.label_) for each in nlp(TEXTS[0]).ents}
    assert (28, 36, "CITY") in found


def test_the_task_is_stated_and_can_be_chosen():
    nlp, notes = tiny("tagger", "ner", "textcat"), []
    assert victim_of(nlp, notes=notes).info.kind == "classes"
    assert "tested with --task classes. It also takes --task entities or tags." in notes[0].text
    assert "U-PER" in victim_of(nlp, "entities").info.labels
    assert set(victim_of(nlp, "tags", notes).info.labels) == set(LABELS["tagger"]) and len(notes) == 1
    with pytest.raises(ProbeError, match="Give --task classes or entities or tags"):
        victim_of(nlp, "dependencies")
    with pytest.raises(ProbeError, match="no component that gives"):
        victim_of(spacy.blank("en"))


def test_only_the_user_may_name_a_folder(monkeypatch):
    tiny("textcat").to_disk("mine")
    recorded = with_recorded_victim(ModelConfig(), victim_of("mine").info)
    monkeypatch.setattr(spacy.util, "load_model_from_path", lambda *_: pytest.fail("it was loaded"))
    with pytest.raises(ProbeError, match="name it yourself with --model"):
        DEFAULT_LOADER.victim(recorded, lambda _: None)
    assert name_to_offer(recorded) == ""


def test_a_session_verifies_once_the_user_names_its_folder(cli):
    Path("output").mkdir()
    tiny("textcat", "tagger").to_disk("output/model-best")
    flags = "--model", "output", "--task", "tags", "--recipe", "deepwordbug", "--no-judge"
    assert cli("attack", "--text", TEXTS[0], *flags, "--out", "run.yaml").status == 0
    assert cli("verify", "run.yaml").status == 2
    verified = cli("verify", "run.yaml", "--model", "output")
    assert verified.status == 0 and "as recorded" in verified.out


def test_a_python_file_may_hold_a_pipeline():
    tiny("textcat").to_disk("mine")
    Path("own.py").write_text("import spacy\nnlp = spacy.load('mine')\n")
    assert answers(victim_of("own.py:nlp")) == answers(victim_of("mine"))


def test_what_is_missing_is_named(monkeypatch):
    with pytest.raises(ProbeError, match="python -m spacy download xx_ent_wiki_trf"):
        victim_of("xx_ent_wiki_trf")
    tiny("textcat").to_disk("mine")
    config = Path("mine/config.cfg")
    config.write_text(config.read_text().replace('factory = "textcat"', 'factory = "my_own"'))
    with pytest.raises(ProbeError, match=r"my_own.*FILE\.py:NAME"):
        victim_of("mine")
    monkeypatch.setattr(extras, "is_installed", lambda _: False)
    with pytest.raises(ProbeError, match="needs the extra 'spacy'"):
        victim_of("mine")


@pytest.mark.real
def test_the_english_pipeline_answers_as_spacy_does(english):
    nlp = spacy.load(english)
    finder, tagger, parser = (victim_of(nlp, task) for task in (None, "tags", "dependencies"))
    for text, doc in zip(TEXTS, nlp.pipe(TEXTS), strict=True):
        [found], [tagged], [parse] = (answers(each, [text]) for each in (finder, tagger, parser))
        assert entities_of(finder, found) == {(e.start_char, e.end_char, e.label_) for e in doc.ents}
        assert tagger.info.task.tags(tagged) == [token.tag_ for token in doc if not token.is_space]
        assert [word.text for word in parse.excerpts] == [token.text for token in doc if not token.is_space]
    doc, [parse] = nlp(TEXTS[0]), answers(parser, TEXTS[:1])
    assert [(arc.source, arc.name) for arc in parse.links] == [(t.head.i, t.dep_.lower()) for t in doc]
    assert victim_of(lambda texts: nlp.pipe(texts), "dependencies").score([{"text": doc.text}])[0].links == (
        parse.links
    )


@pytest.mark.real
def test_the_least_sure_arc_is_the_ambiguous_one(english):
    [parse] = answers(victim_of(english, "dependencies"), ["I saw the man with the telescope."])
    assert min(parse.logits) > 0 and parse.excerpts[parse.logits.index(min(parse.logits))].text == "with"


@pytest.mark.real
def test_the_english_parser_is_attacked_against_its_own_parses(english, cli):
    Path("bank.conllu").write_text(conllu())
    flags = (
        "bank.conllu",
        "--model",
        english,
        "--task",
        "dependencies",
        "--recipe",
        "deepwordbug",
        "--no-judge",
    )
    assert "they have dobj, pobj, prep" in cli("attack", *flags).err
    attacked = cli("attack", *flags, "--label-column", "none", "--out", "run.yaml")
    assert attacked.status == 0 and "flipped: " in attacked.out
    assert cli("verify", "run.yaml").status == 0
