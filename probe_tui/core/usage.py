"""`Usage`: how many requests a language model has answered, and how many tokens they took."""

from msgspec import Struct

from probe_tui.util.numbers import counted


class Usage(Struct, frozen=True, omit_defaults=True):
    requests: int = 0
    """To a server, with retries. On this machine, each reply is one."""
    prompt_tokens: int = 0
    reply_tokens: int = 0
    """With any thoughts."""
    estimated: bool = False
    """Some of the tokens were not counted by the server, and are estimated from the text."""

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            self.requests + other.requests,
            self.prompt_tokens + other.prompt_tokens,
            self.reply_tokens + other.reply_tokens,
            self.estimated or other.estimated,
        )

    def __sub__(self, earlier: "Usage") -> "Usage":
        return self + Usage(-earlier.requests, -earlier.prompt_tokens, -earlier.reply_tokens)

    def __bool__(self) -> bool:
        return self.requests > 0

    def __str__(self) -> str:
        tokens = f"{'about ' * self.estimated}{self.prompt_tokens:,} tokens in, {self.reply_tokens:,} out"
        return f"{counted(self.requests, 'request')}, {tokens}"
