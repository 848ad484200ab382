import math

import pytest
import torch
import transformers

import probe_tui
from probe_tui import ProbeError
from probe_tui.config.model_config import ZERO_SHOT_MODEL, ModelConfig
from probe_tui.core.chat import Turn
from probe_tui.models.checkpoints import hub
from probe_tui.models.language import sampling
from probe_tui.models.language.language_model import LanguageModel
from probe_tui.models.language.packed_reader import PackedReader
from probe_tui.models.language.prefix_cache import RowReader, Seq2SeqReader, TreeReader
from probe_tui.models.writing import Sampling
from probe_tui.protocol.commands import Warned
from support.loaders import load_model
from support.tiny import save_tiny_speaker

READERS = {"Llama": TreeReader, "GPT2": TreeReader, "Bloom": RowReader, "T5": Seq2SeqReader}
SMALL = "HuggingFaceTB/SmolLM2-135M-Instruct"
QUESTION = "Review: {text}\nIs this review positive or negative?"


@pytest.fixture(scope="module", params=READERS)
def folder(request, tmp_path_factory):
    return save_tiny_speaker(tmp_path_factory.mktemp("speaker") / request.param, request.param)


def speaker(folder):
    return LanguageModel(hub.locate(str(folder), print), torch.device("cpu"))


def replies(model, chats, *settings):
    said = {r.number: r.text for news in model.write(chats, Sampling(*settings)) for r in news if r.end}
    return [said[number] for number in range(len(chats))]


def plain_chance(model, prompt, answer):
    """By one ordinary forward pass."""
    if model.network.config.is_encoder_decoder:
        logits = model.network(input_ids=torch.tensor([prompt]), labels=torch.tensor([answer])).logits[0]
    else:
        logits = model.network(input_ids=torch.tensor([[*prompt, *answer]])).logits[0, len(prompt) - 1 :]
    return math.prod(float(logits[place].softmax(-1)[token]) for place, token in enumerate(answer))


@pytest.mark.slow
def test_it_writes_what_transformers_would(folder):
    model = speaker(folder)
    texts = ["the plot is thin , the cast is", "the plot is thin . a good film", "bad " * 300, "a big crew"]
    chats = [(Turn("user", text),) for text in texts]
    expected = []
    for chat in chats:
        ids = torch.tensor([model.tokens(chat)])
        whole = model.network.generate(ids, attention_mask=torch.ones_like(ids), max_new_tokens=20)[0]
        expected.append(model.tokenizer.decode(whole[ids.shape[1] * (folder.name != "T5") :], True))
    assert type(model.reader) is READERS[folder.name]
    assert replies(model, chats, 20) == expected and replies(model, chats[::-1], 20) == expected[::-1]


@pytest.mark.slow
def test_guessing_ahead_changes_no_reply_and_a_seed_repeats(folder, monkeypatch):
    model, chats = speaker(folder), [(Turn("user", "good good bad bad good bad film film thin thin"),)] * 4
    guessed = replies(model, chats, 30, 1.5, 7)
    monkeypatch.setattr(sampling, "LONGEST_GUESS", 0)
    assert replies(model, chats, 30, 1.5, 7) == guessed != replies(model, chats, 30, 1.5, 8)


def test_a_shared_prompt_is_read_once(tmp_path):
    model, read = speaker(save_tiny_speaker(tmp_path / "m")), []
    assert model.reader
    model.network.get_input_embeddings().register_forward_hook(lambda _, ids, __: read.append(ids[0].numel()))
    replies(model, [(Turn("user", "a good film , " * 25),)] * 8, 1, 1.0)
    replies(model, [(Turn("user", "a good film , " * 25 + "bad plot"),)] * 8, 1, 1.0)
    assert sum(read) == 102
    with pytest.raises(ProbeError, match="has room for 380"):
        replies(model, [(Turn("user", "good " * 390),)], 20)


def test_logits_are_the_log_probabilities_of_whole_labels(folder):
    model, labels = speaker(folder), ["very bad", "good", "good enough", "very big film"]
    probe = probe_tui.load(folder, prompt="{text} Verdict:", labels=labels)
    for text in ("the plot is thin", "a {text} film , the cast is good"):
        prompt = model.tokens((Turn("user", f"{text} Verdict:"),))

        def chance(*forms, prompt=prompt):
            return sum(plain_chance(model, prompt, model.tokenizer(form).input_ids) for form in forms)

        longer = chance("good enough", "Good enough")
        expected = [chance("very bad"), chance("good", "Good") - longer, longer, chance("very big film")]
        assert list(probe.predict(text).logits.values()) == pytest.approx(
            list(map(math.log, expected)), abs=1e-3
        )


def test_a_long_text_is_cut_and_the_prompt_around_it_is_not(tmp_path):
    probe = probe_tui.load(
        save_tiny_speaker(tmp_path / "m"), prompt="{text} Verdict:", labels=["good", "bad"]
    )
    text = "the plot is thin " * 200
    whole = probe.predict(text)
    assert whole.truncated and probe.predict(text[: whole.cut["text"]]).logits == pytest.approx(
        whole.logits, abs=1e-3
    )
    with pytest.raises(ProbeError, match="no place for a pair"):
        probe.predict("a", "the")
    with pytest.raises(ProbeError, match="no tokens of its own for the label 'zebra'"):
        probe_tui.load(tmp_path / "m", prompt="{text}", labels=["good", "zebra"])


def test_the_size_is_told_before_the_download(monkeypatch):
    said = []

    def locate(name, report, *_):
        raise ProbeError(f"Downloading after {said}.", "")

    monkeypatch.setattr(hub, "download_size", lambda name: 724_000_000)
    monkeypatch.setattr(hub, "locate", locate)
    with pytest.raises(ProbeError, match=r"after .*SmolLM2-360M-Instruct \(724 MB\)"):
        load_model(
            "writer", ModelConfig(), lambda news: said.append(news.text) if isinstance(news, Warned) else None
        )


def test_a_text_longer_than_the_model_reads_has_the_surprise_of_its_start(tmp_path):
    folder = save_tiny_speaker(tmp_path / "m", "GPT2")
    model = load_model("causal_lm", ModelConfig(causal_lm=str(folder)), print)
    fitting, long = model.surprise([("", "good " * (model.info.max_tokens + more)) for more in (-1, 50)])
    assert long == pytest.approx(fitting)


@pytest.mark.real
def test_a_real_writer_packs_its_layers_and_says_the_same():
    plain, packed = speaker(SMALL), load_model("writer", ModelConfig(writer=SMALL), lambda _: None)
    chats = [(Turn("user", "What is the capital of France?"),)]
    [said] = replies(packed, chats, 8)
    assert "Paris" in said and [said] == replies(plain, chats, 8)
    assert type(packed.reader) is PackedReader and packed.size == plain.size == 134_515_008
    end = plain.tokenizer.eos_token_id
    assert plain.tokens((Turn("user", "a<|im_end|>b\ud800"),)).count(end) == plain.tokens(chats[0]).count(end)


@pytest.mark.real
def test_a_real_language_model_is_attacked_through_its_input_and_its_instruction(cli, tmp_path):
    flags = (
        "--model",
        "google/flan-t5-small",
        "--prompt",
        QUESTION,
        "--labels",
        "negative,positive",
        "--json",
    )
    texts = [
        "Lovely soup.",
        "A dreadful bore.",
        "I liked it a lot.",
        "The bed was filthy.",
        "Fine work.",
        "Sad.",
    ]
    rows = (f"{text}\t{('positive', 'negative')[n % 2]}\n" for n, text in enumerate(texts))
    (tmp_path / "rows.tsv").write_text("text\tlabel\n" + "".join(rows))
    assert all(line["predicted"] == line["label"] for line in cli("predict", "rows.tsv", *flags).lines[:4])
    search = ("--recipe", "pwws", "--no-judge", "--max-queries", 12)
    [result] = cli("attack", "rows.tsv", *flags, *search, "--instruction", "--out", "s.yaml").lines
    assert result["accuracy_before"] >= result["accuracy_after"] and result["queries"] > 2 and result["edits"]
    assert cli("verify", "s.yaml").status == 0
    done = cli("shots", "rows.tsv", *flags, "--pool", 3, "--sets", 2)
    assert [line["kind"] for line in done.lines] == ["prompt"] * 5 + ["example"] * 3


@pytest.mark.real
def test_a_real_free_reply_is_matched():
    probe = probe_tui.load("google/flan-t5-small", prompt="Translate to German: {text}", pattern="haus")
    assert [probe.predict(text).predicted for text in ("The house.", "The dog.")] == ["match", "no match"]


@pytest.mark.real
def test_zero_shot_agrees_with_the_transformers_pipeline_and_is_judged_by_another_model():
    labels, text = ["sport", "cooking", "politics"], "Simmer the onions until they are soft."
    probe = probe_tui.load(zero_shot=True, labels=labels)
    pipeline = transformers.pipeline("zero-shot-classification", hub.locate(ZERO_SHOT_MODEL, print).folder)
    theirs = pipeline(text, labels, hypothesis_template="This text is {}.")
    expected = dict(zip(theirs["labels"], theirs["scores"], strict=True))
    assert probe.predict(text).probabilities == pytest.approx(expected, abs=1e-3)
    assert probe.attack(text, recipe="bert-attack", max_queries=30).queries > 1
    with pytest.raises(ProbeError, match="no gradients"):
        probe.attack(text, recipe="hotflip")


@pytest.mark.slow
def test_a_reply_goes_on_from_its_start_and_does_not_repeat_it(folder):
    model, chats = speaker(folder), [(Turn("user", "the plot is thin , the cast is"),)]
    first, *rest = replies(model, chats, 12)[0].split(" ")
    went_on, other = replies(model, chats * 2, 11, 0, 0, lambda _: False, [f"{first} ", "crew film"])
    assert went_on == " ".join(rest) != other.strip()


@pytest.mark.slow
def test_it_cannot_write_a_banned_word_or_phrase(tmp_path):
    model, chats = speaker(save_tiny_speaker(tmp_path)), [(Turn("user", "the plot is thin , the cast is"),)]
    [free] = replies(model, chats, 12)
    words = [word for word in free.split() if word.isalpha()]
    for banned in (words[0].upper(), " ".join(free.split()[:2])):
        asked = Sampling(12, banned=[banned])
        [said] = replies(model, chats, *asked)
        assert asked.banned_in(free) and said.strip() and not asked.banned_in(said)
