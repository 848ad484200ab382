"""Real Transformers checkpoints, small enough to build in a test."""

from support.stubs import WORDS

VOCABULARY = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ".", ",", "the", "is", "a", "##s", "##ly", *WORDS]


def save_tiny(folder, kind="BertForSequenceClassification", **config):
    import torch
    import transformers

    torch.manual_seed(0)
    size = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    settings = transformers.BertConfig(
        vocab_size=len(VOCABULARY), max_position_embeddings=24, initializer_range=0.3, **size, **config
    )
    getattr(transformers, kind)(settings).save_pretrained(folder)
    transformers.BertTokenizer(vocab={word: i for i, word in enumerate(VOCABULARY)}).save_pretrained(folder)
    return folder
