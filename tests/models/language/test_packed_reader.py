import pytest
import torch
import transformers

from probe_tui.core.chat import Turn
from probe_tui.models.checkpoints import hub
from probe_tui.models.language import packed_reader
from probe_tui.models.language.language_model import LanguageModel, LocalWriter
from probe_tui.models.language.packed_reader import PackedReader
from probe_tui.models.language.prefix_cache import TreeReader
from probe_tui.models.writing import Sampling
from support.tiny import SPOKEN, save_tiny_speaker

CPU = torch.device("cpu")
FAMILIES = {
    "Llama": {"attention_bias": True},
    "Mistral": {"sliding_window": None},
    "Qwen2": {},
    "Qwen3": {"head_dim": 16},
    "SmolLM3": {"no_rope_layer_interval": 2},
}


def checkpoint(folder, family="Llama"):
    save_tiny_speaker(folder)
    config = getattr(transformers, f"{family}Config")(
        vocab_size=len(SPOKEN), pad_token_id=0, eos_token_id=1, bos_token_id=1, hidden_size=32,
        intermediate_size=64, num_hidden_layers=2, num_attention_heads=4, num_key_value_heads=2,
        initializer_range=0.5, **FAMILIES[family],
    )  # fmt: skip
    network = transformers.AutoModelForCausalLM.from_config(config)
    for weight in (weight for weight in network.parameters() if weight.dim() == 1):
        torch.nn.init.uniform_(weight, 0.5, 1.5)
    network.save_pretrained(folder)
    return hub.locate(str(folder), print)


def packed(found):
    model = LanguageModel(found, CPU)
    model.reader = PackedReader(model, "torch")
    return model


def replies(model, *texts, tokens=12):
    chats = [(Turn("user", text),) for text in texts]
    said = {r.number: r.text for news in model.write(chats, Sampling(tokens)) for r in news if r.end}
    return [said[number] for number in range(len(chats))]


def count_reading(model):
    read = []
    model.network.get_input_embeddings().register_forward_hook(lambda _, ids, __: read.append(ids[0].numel()))
    return read


@pytest.mark.parametrize("family", FAMILIES)
def test_it_writes_what_the_network_itself_would(tmp_path, family):
    found = checkpoint(tmp_path, family)
    plain, quick = LanguageModel(found, CPU), packed(found)
    texts = ["the plot is thin , the cast is", "the plot is thin . a good film", "bad film " * 150, "a crew"]
    expected = [replies(plain, text)[0] for text in texts]
    assert replies(quick, *texts) == expected and replies(quick, *texts[::-1]) == expected[::-1]


def test_a_prompts_start_is_not_read_again_after_other_prompts(tmp_path, monkeypatch):
    found, opening = checkpoint(tmp_path), "a good film , " * 25
    plain, quick = LanguageModel(found, CPU), packed(found)
    replies(quick, opening + "bad plot")
    replies(quick, "the thin crew . " * 30)
    read = count_reading(quick)
    assert replies(quick, opening + "big cast") == replies(plain, opening + "big cast") and read[0] == 2
    monkeypatch.setattr(packed_reader, "REMEMBERED_BYTES", 70_000)
    replies(quick, "the big cast , " * 60)
    read.clear()
    replies(quick, opening + "big cast")
    assert read[0] == 102


def test_the_first_reply_begins_before_the_other_prompts_are_read(tmp_path):
    model = packed(checkpoint(tmp_path))
    read, chats = count_reading(model), [(Turn("user", f"{word} " * 100),) for word in ("good", "bad", "big")]
    first = next(news for news in model.write(chats, Sampling(9)) if news)
    assert [reply.number for reply in first] == [0] and sum(read) == 100


def test_a_writer_takes_no_precision_that_strays_from_its_network(tmp_path, monkeypatch):
    found = checkpoint(tmp_path)
    monkeypatch.setattr(packed_reader, "quick_kernels", lambda _: ["torch", "int8"])
    monkeypatch.setattr(packed_reader, "MOST_DIVERGENCE", 100)
    assert LocalWriter(found, CPU).info.dtype == "int8"
    monkeypatch.setattr(packed_reader, "MOST_DIVERGENCE", -1)
    writer = LocalWriter(found, CPU)
    assert type(writer.reader) is TreeReader and replies(writer, "a good film")
