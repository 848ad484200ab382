"""A local language model, causal or sequence-to-sequence, that answers chats."""

import json
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import torch
from jinja2 import TemplateError
from msgspec.structs import replace

from probe_tui.config.model_config import LOCAL_REPLY_TOKENS
from probe_tui.core.chat import THINKING_MARKS, Chat, Turn, flatten
from probe_tui.core.prompt import Prompt
from probe_tui.core.usage import Usage
from probe_tui.models.checkpoints.checkpoint import Checkpoint
from probe_tui.models.language.own_precision import computing_in_float32, stored_precision
from probe_tui.models.language.packed_reader import packed_reader
from probe_tui.models.language.prefix_cache import TokenReader, Tokens, make_reader
from probe_tui.models.language.sampling import sample
from probe_tui.models.network.machine import quick_kernels
from probe_tui.models.network.memory import allow_release, release_weights
from probe_tui.models.network.pretrained import Pretrained
from probe_tui.models.network.tensors import Inputs
from probe_tui.models.victim import Fields
from probe_tui.models.writing import Replies, Sampling
from probe_tui.util.errors import ProbeError, first_line

_THINKING = " ".join([*THINKING_MARKS, *THINKING_MARKS.values()])


class LanguageModel(Pretrained):
    purpose = "a language model"
    has_runner = False
    reply_tokens = LOCAL_REPLY_TOKENS
    """How long a reply may be when it is the victim, with its thinking."""
    usage = Usage()

    def _class_name(self, checkpoint: Checkpoint) -> str:
        config = json.loads((checkpoint.folder / "config.json").read_bytes())
        return "AutoModelForSeq2SeqLM" if config.get("is_encoder_decoder") else "AutoModelForCausalLM"

    @cached_property
    def reader(self) -> TokenReader:
        with torch.inference_mode():
            return make_reader(self)

    @cached_property
    def size(self) -> int:
        return int(self.network.num_parameters())

    @property
    def has_chat_template(self) -> bool:
        return bool(getattr(self.tokenizer, "chat_template", None))

    @property
    def ends_its_replies(self) -> bool:
        """A base model does not: it goes on with the text for as long as it is let."""
        return self.has_chat_template or self.network.config.is_encoder_decoder

    @cached_property
    def stop_tokens(self) -> set[int]:
        ends = self.network.generation_config.eos_token_id
        return {self.tokenizer.eos_token_id, *(ends if isinstance(ends, list) else [ends])} - {None}

    def tokens(self, chat: Chat) -> Tokens:
        """Not cut to the model's length: that would lose the question."""
        if self.has_chat_template:
            text, special = self._render(chat), False
        else:
            text, special = flatten(chat), True
        text = text.encode(errors="replace").decode()
        return tuple(self.tokenizer(text, add_special_tokens=special, split_special_tokens=False).input_ids)

    def fit(self, prompt: Prompt, fields: Fields, room: int) -> tuple[Tokens, dict[str, int]]:
        """Shortens the text, never the prompt around it. Returns the tokens, and where fields were cut."""
        kept = dict(fields)
        while (
            len(tokens := self.tokens(prompt.chat({k: self.plain.escaped(v) for k, v in kept.items()})))
            > room
        ):
            name = max(kept, key=lambda name: len(kept[name]))
            if not kept[name]:
                raise ProbeError(
                    f"The prompt alone has {len(tokens):,} tokens; {self.info.short_name} reads {room:,}.",
                    "Shorten it, or give it fewer examples.",
                )
            kept[name] = kept[name][: int(len(kept[name]) * min(0.97, room / len(tokens)))]
        return tokens, {name: len(text) for name, text in kept.items() if text != fields[name]}

    def _render(self, chat: Chat) -> str:
        # The user's text must not be able to end its turn.
        turns: Any = [{"role": turn.role, "content": self.plain.escaped(turn.content)} for turn in chat]
        try:
            options = {"tokenize": False, "add_generation_prompt": True, "enable_thinking": False}
            return _with_thinking_closed(str(self.tokenizer.apply_chat_template(turns, **options)))
        except TemplateError as error:
            if chat[0].role == "system":  # some templates have no such role
                return self._render((Turn("user", f"{chat[0].content}\n\n{chat[1].content}"), *chat[2:]))
            raise ProbeError(
                f"The chat template of '{self.info.name}' fails: {first_line(error)}.",
                "Choose another model.",
            ) from error

    @cached_property
    def _special_tokens(self) -> dict[int, str]:
        added = self.tokenizer.added_tokens_decoder
        named = zip(self.tokenizer.all_special_ids, self.tokenizer.all_special_tokens, strict=False)
        return dict(named) | {number: token.content for number, token in added.items() if token.special}

    def room_after(self, prompt: Tokens) -> int:
        return self.info.max_tokens - (0 if self.network.config.is_encoder_decoder else len(prompt))

    def write(self, chats: Sequence[Chat], sampling: Sampling) -> Replies:
        distinct = {chat: self.tokens(chat) for chat in set(chats)}
        starts = self._starts(sampling, len(chats))
        longest = max(len(distinct[chat]) + len(start) for chat, start in zip(chats, starts, strict=True))
        room = self.info.max_tokens - (0 if self.network.config.is_encoder_decoder else sampling.max_tokens)
        if longest > room:
            raise ProbeError(
                f"The prompt has {longest:,} tokens; {self.info.short_name} has room for {max(0, room):,}.",
                "Shorten the text or the prompt, or pick a span of the text.",
            )
        return self.go_on([distinct[chat] for chat in chats], sampling)

    def go_on(self, prompts: Sequence[Tokens], sampling: Sampling) -> Replies:
        def count_tokens(written: int) -> None:
            self.usage += Usage(reply_tokens=written)

        starts = self._starts(sampling, len(prompts))
        self.usage += Usage(len(prompts), sum(map(len, (*prompts, *starts))))
        return sample(self.reader, prompts, sampling, self.stop_tokens, self.decode, starts, count_tokens)

    def _starts(self, sampling: Sampling, count: int) -> list[Tokens]:
        """Without a last space, which is part of the next word's token."""
        texts = [sampling.start_of(number).rstrip(" ") for number in range(count)]
        encoded = {text: self.encode([text], add_special_tokens=False)["input_ids"][0] for text in set(texts)}
        return [tuple(encoded[text]) for text in texts]

    def decode(self, tokens: Tokens) -> str:
        """Without special tokens, except those that mark thoughts."""
        special = self._special_tokens
        kept = [token for token in tokens if token not in special or special[token] in _THINKING]
        return str(self.tokenizer.decode(kept, clean_up_tokenization_spaces=False))


def _with_thinking_closed(rendered: str) -> str:
    """Some templates open the thoughts whatever they are told. Others turn thinking off in just this way."""
    opened = next((mark for mark in THINKING_MARKS if rendered.rstrip().endswith(mark)), None)
    return rendered if opened is None else f"{rendered.rstrip()}\n\n{THINKING_MARKS[opened]}\n\n"


class ScoringModel(LanguageModel):
    """A victim that is read by its label words. One pass reads many tokens, so widening costs little."""

    def __init__(self, checkpoint: Checkpoint, device: torch.device) -> None:
        super().__init__(checkpoint, device, dtype := stored_precision(checkpoint))
        if dtype != torch.float32:
            self.network = self.runner = computing_in_float32(self.network)
            self.info = replace(self.info, dtype="float32")


class LocalWriter(LanguageModel):
    """Its words are scored by other models, so it may use a low precision where the hardware has it."""

    def __init__(self, checkpoint: Checkpoint, device: torch.device) -> None:
        super().__init__(checkpoint, device, torch.bfloat16 if _has_bfloat16(device) else torch.float32)
        _ = self.size  # while it has all its layers
        if (packed := packed_reader(self)) is None:
            _ = self.reader  # its trial run belongs to loading
            return
        self.reader, self.info = packed, replace(self.info, dtype=packed.dtype)
        del self.network.base_model.layers  # the reader has its own copy
        allow_release(self.network)
        release_weights()


def _has_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return device.type == "cpu" and "bfloat16" in quick_kernels(device)


class CausalLM(LanguageModel):
    """A left-to-right language model, as a measure of fluency."""

    purpose = "a causal language model"
    has_runner = True

    def _class_name(self, checkpoint: Checkpoint) -> str:
        return "AutoModelForCausalLM"

    def surprise(self, texts: Sequence[tuple[str, str]]) -> list[float]:
        """For each (opening, rest), the negative log-likelihood of the rest, in nats."""
        first = [self.tokenizer.bos_token_id or self.tokenizer.eos_token_id or 0]
        options = {"add_special_tokens": False, "max_length": self.info.max_tokens - len(first)}
        openings, wholes = (
            [first + ids for ids in self.encode(column, **options)["input_ids"]]
            for column in ([opening.rstrip() for opening, _ in texts], ["".join(pair) for pair in texts])
        )
        encoded = {
            "input_ids": wholes,
            "attention_mask": [[1] * len(ids) for ids in wholes],
            "scored": [
                [int(i >= len(start)) for i in range(len(ids))]
                for start, ids in zip(openings, wholes, strict=True)
            ],
        }
        return self.in_batches(encoded, self._losses)

    def _losses(self, inputs: Inputs) -> list[float]:
        rows, places = inputs.pop("scored").nonzero(as_tuple=True)
        logits = self.logits_at({**inputs, "use_cache": False}, rows, places - 1)
        losses = torch.nn.functional.cross_entropy(
            logits, inputs["input_ids"][rows, places], reduction="none"
        )
        return losses.new_zeros(len(inputs["input_ids"])).index_add(0, rows, losses).tolist()
