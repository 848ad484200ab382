"""Real Transformers checkpoints, small enough to build in a test."""

from itertools import permutations

from support.stubs import WORDS

VOCABULARY = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ".", ",", "the", "is", "a", "##s", "##ly", *WORDS]

TEXT = "the plot is thin , the cast is wonderful ."
LONG = "the film is good , the story is bad , " * 4 + "the cast is superb ."
TAGS = {"id2label": {0: "O", 1: "B-X", 2: "I-X"}}
# For each head, what save_tiny needs, and texts that it can read.
HEADS = {
    "multi-label": ({"num_labels": 3, "problem_type": "multi_label_classification"}, [TEXT]),
    "one logit": ({"num_labels": 1}, [TEXT]),
    "regression": ({"num_labels": 1, "problem_type": "regression"}, [TEXT]),
    "tags": ({"kind": "BertForTokenClassification", **TAGS}, [TEXT]),
    "answers": ({"kind": "BertForQuestionAnswering"}, ["the film is good", LONG]),
    "choices": (
        {"kind": "BertForMultipleChoice"},
        [TEXT, " | ".join(map(" ".join, permutations(["good", "bad", "nice"])))],
    ),
}


def save_tiny(folder, kind="BertForSequenceClassification", **config):
    import torch
    import transformers

    torch.manual_seed(0)
    size = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    settings = transformers.BertConfig(
        vocab_size=len(VOCABULARY), max_position_embeddings=24, initializer_range=0.3, **size | config
    )
    getattr(transformers, kind)(settings).save_pretrained(folder)
    transformers.BertTokenizer(vocab={word: i for i, word in enumerate(VOCABULARY)}).save_pretrained(folder)
    return folder


SPOKEN = ["<pad>", "</s>", "<unk>", "very", "enough", "Good", "Verdict", ":", *VOCABULARY[5:10], *WORDS]


def save_tiny_speaker(folder, family="Llama"):
    """A language model with random weights and no chat template."""
    import tokenizers
    import torch
    import transformers

    torch.manual_seed(0)
    shared = {"vocab_size": len(SPOKEN), "pad_token_id": 0, "eos_token_id": 1, "bos_token_id": 1}
    size = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2, "initializer_range": 0.5}
    if family == "T5":
        config = transformers.T5Config(**shared, d_model=16, d_kv=8, d_ff=32, num_layers=2, num_heads=2)
        config.decoder_start_token_id = 0
        network = transformers.T5ForConditionalGeneration(config)
    else:
        own = {"Llama": {"intermediate_size": 32, "max_position_embeddings": 400}}.get(family, {})
        config = getattr(transformers, f"{family}Config")(**shared, **size, **own)
        network = transformers.AutoModelForCausalLM.from_config(config)
    network.save_pretrained(folder)
    words = tokenizers.Tokenizer(tokenizers.models.WordLevel({w: i for i, w in enumerate(SPOKEN)}, "<unk>"))
    words.pre_tokenizer = tokenizers.pre_tokenizers.Whitespace()
    special = {"pad_token": "<pad>", "eos_token": "</s>", "unk_token": "<unk>"}
    transformers.PreTrainedTokenizerFast(tokenizer_object=words, **special).save_pretrained(folder)
    return folder
