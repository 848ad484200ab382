"""Starts a real llama-server on loopback, with a Llama checkpoint converted to GGUF.

As a script, it only converts: `python tests/support/llama_cpp.py HUB_ID OUT.gguf`.
"""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import httpx2

from probe_tui.models.checkpoints import hub

NORMAL, CONTROL = 1, 3


def find_server():
    """The one that `.ci/run` installs, or else any on the PATH."""
    own = Path(__file__).parents[2] / ".venv" / "llama.cpp" / "bin"
    return shutil.which("llama-server", path=os.pathsep.join([str(own), os.environ["PATH"]]))


def convert(name, target):
    """For the SmolLM2 models, in eight bits."""
    import gguf
    from safetensors.torch import load_file

    folder = hub.locate(name, lambda *_: None).folder
    config, tokenizer, chat = (
        json.loads((folder / f"{each}.json").read_bytes())
        for each in ("config", "tokenizer", "tokenizer_config")
    )
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    out = gguf.GGUFWriter(target, "llama")
    out.add_block_count(config["num_hidden_layers"])
    out.add_context_length(config["max_position_embeddings"])
    out.add_embedding_length(config["hidden_size"])
    out.add_feed_forward_length(config["intermediate_size"])
    out.add_head_count(heads["q_proj"])
    out.add_head_count_kv(heads["k_proj"])
    out.add_rope_freq_base(config["rope_theta"])
    out.add_layer_norm_rms_eps(config["rms_norm_eps"])

    vocabulary, special = tokenizer["model"]["vocab"], {each["id"] for each in tokenizer["added_tokens"]}
    merges = [pair if isinstance(pair, str) else " ".join(pair) for pair in tokenizer["model"]["merges"]]
    out.add_tokenizer_model("gpt2")
    out.add_tokenizer_pre("smollm")
    out.add_token_list(sorted(vocabulary, key=vocabulary.get))
    out.add_token_types([CONTROL if number in special else NORMAL for number in range(len(vocabulary))])
    out.add_token_merges(merges)
    out.add_bos_token_id(config["bos_token_id"])
    out.add_eos_token_id(config["eos_token_id"])
    out.add_add_bos_token(False)
    out.add_chat_template(chat["chat_template"])

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for key, weight in load_file(folder / "model.safetensors").items():
        if found := re.search("[qk]_proj", key):  # llama.cpp rotates neighbouring pairs, not halves
            weight = weight.unflatten(0, (heads[found[0]], 2, -1)).transpose(1, 2).reshape(weight.shape)
        kind = gguf.GGMLQuantizationType.Q8_0 if weight.dim() == 2 else gguf.GGMLQuantizationType.F32
        stored = gguf.quantize(weight.float().numpy(), kind)
        out.add_tensor(names.get_name(key, try_suffixes=(".weight",)), stored, raw_dtype=kind)
    out.write_header_to_file()
    out.write_kv_data_to_file()
    out.write_tensors_to_file()
    out.close()
    return target


@contextmanager
def serving(model, *flags):
    """Yields its address."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    address, log = f"http://127.0.0.1:{port}", model.with_suffix(f".{port}.log")
    command = [find_server(), "-m", model, "--host", "127.0.0.1", "--port", port, "-c", 8192, "-t", 1, *flags]
    with log.open("w") as said, subprocess.Popen(list(map(str, command)), stdout=said, stderr=said) as server:
        try:
            while not _is_up(address):
                assert server.poll() is None, log.read_text()
                time.sleep(0.1)
            yield f"{address}/v1"
        finally:
            server.kill()


def _is_up(address):
    try:
        return httpx2.get(f"{address}/health", trust_env=False).is_success
    except httpx2.TransportError:
        return False


if __name__ == "__main__":
    convert(*sys.argv[1:])
