import json
from pathlib import Path

import pytest

from probe_tui.config.model_config import ModelConfig
from probe_tui.core.chat import make_chat
from probe_tui.core.usage import Usage
from probe_tui.models.remote.served_writer import size_of
from probe_tui.models.remote.structured import plain_text
from probe_tui.models.writing import LINES, Sampling
from support.loaders import load_model

CHAT = make_chat("You rewrite.", [("Say: cold soup", "chilly broth")], "Say: thin plot")


def writer_on(server):
    return load_model("writer", ModelConfig(writer_server=server.url), lambda _: None)


def stream(writer, **settings):
    return [reply for news in writer.write([CHAT], Sampling(50, **settings)) for reply in news]


def answer_with(server, respond):
    """`respond` gives a status and a message for a refusal, or the reply's text."""

    def classify(body):
        if isinstance(said := respond(body), tuple):
            return said[0], {"error": {"message": said[1]}}
        usage = {"prompt_tokens": 31, "completion_tokens": 7}
        return 200, {"choices": [{"message": {"content": said}, "finish_reason": "stop"}], "usage": usage}

    server.classify = classify


def test_a_structured_reply_streams_as_plain_text(server):
    server.reply = json.dumps({"reply": 'A "weak" café story 🙂'})
    replies = stream(writer_on(server))
    assert [each.text for each in replies][:3] == ["", "A ", 'A "weak" ']
    assert replies[-1][1:] == ('A "weak" café story 🙂', "stop")
    [request] = server.requests
    assert request["response_format"]["json_schema"]["schema"]["properties"] == {"reply": {"type": "string"}}
    assert request["messages"][2]["content"] == '{"reply": "chilly broth"}'
    assert request["reasoning_effort"] == "none" and not request["chat_template_kwargs"]["enable_thinking"]


@pytest.mark.parametrize("value", ['a "b" \\ c: {d} 🙂 é\ne', ["one]", 'two": ', "three"]])
@pytest.mark.parametrize("around", ["{}", "```json\n{}\n```"])
def test_no_part_of_a_reply_shows_its_json(value, around):
    reply = around.format(json.dumps({"reply": value}, indent=1))
    wanted = value if isinstance(value, str) else "\n".join(value)
    assert plain_text(reply) == (wanted, True)
    assert all(wanted.startswith(plain_text(reply[:end])[0]) for end in range(len(reply)))


def test_a_list_comes_as_lines_and_thoughts_are_left_out(server):
    server.reply = '<think>{"reply": "no"}</think> {"reply": ["thin story", "weak plot"]}'
    assert stream(writer_on(server), schema=LINES)[-1].text == "thin story\nweak plot"


def test_what_a_server_refuses_is_left_out_from_then_on(server):
    server.refuses = ("response_format", "stream_options", "reasoning_effort", "chat_template_kwargs")
    writer = writer_on(server)
    assert stream(writer)[-1].text.strip() == server.reply and len(server.requests) == 5
    stream(writer)
    assert len(server.requests) == 6 and "JSON" not in json.dumps(server.requests[-1])


@pytest.mark.parametrize(
    ("complaint", "effort", "is_structured"),
    [
        ("'reasoning_effort' does not support 'none'. Supported values are: 'low', 'high'.", "low", True),
        ("this model does not support thinking", None, True),
        ("Bad request", None, False),
    ],
)
def test_a_model_that_cannot_stop_thinking_still_writes(server, complaint, effort, is_structured):
    answer_with(server, lambda body: (400, complaint) if body.get("reasoning_effort") == "none" else "Fine.")
    assert stream(writer_on(server))[-1].text == "Fine."
    _, last = server.requests
    assert (last.get("reasoning_effort"), "response_format" in last) == (effort, is_structured)


@pytest.mark.parametrize("repeats", [False, True])
def test_a_server_that_can_goes_on_from_the_start(server, repeats):
    answer_with(server, lambda body: body["messages"][-1]["content"] * repeats + ", sadly")
    assert stream(writer_on(server), start="It is thin")[-1][1:] == (", sadly", "stop")
    assert server.requests[-1]["messages"][-1] == {"role": "assistant", "content": "It is thin"}


@pytest.mark.parametrize(
    ("said", "last"), [('{"reply": "The  plot is weak."}', ("weak.", "stop")), ("Weak.", ("Weak.", "length"))]
)
def test_any_other_server_is_asked_for_the_start_and_the_bans(server, said, last):
    answer_with(server, lambda _: said)
    assert stream(writer_on(server), start="the plot is ", banned=["thin"])[-1][1:] == last
    asked = server.requests[-1]["messages"][-1]["content"]
    assert "these words: thin." in asked and asked.endswith("go on from them: the plot is")


def test_tokens_are_the_servers_count_or_else_marked_as_an_estimate(server):
    writer, server.faults = writer_on(server), [500]
    answer_with(server, lambda _: "Fine.")
    stream(writer)
    assert writer.usage == Usage(2, 31, 7) and str(writer.usage) == "2 requests, 31 tokens in, 7 out"
    server.classify = None
    stream(writer)
    assert writer.usage.reply_tokens == 7 + 11 and "3 requests, about " in str(writer.usage)


def test_a_command_ends_by_saying_what_each_server_took(stubs, server, cli):
    verdict = json.dumps({"reason": "Alike.", "verdict": "valid"})
    answer_with(server, lambda body: verdict if "CASE" in str(body) else "A fine plot.")
    Path("pairs.csv").write_text("original,changed\nA good film.,A fine film.\n")
    done = cli("judge", "pairs.csv", "--judge-server", server.url)
    assert "The judge's server: 1 request, 31 tokens in, 7 out." in done.err
    server.requests.clear()
    done = cli("generate", "--text", "A good plot.", "--writer-server", server.url, "--count", 2)
    count = len(server.requests)
    assert f"The writer's server: {count} requests, {31 * count} tokens in, {7 * count} out." in done.err


@pytest.mark.parametrize(
    ("name", "size"),
    [("qwen3:0.6b", 6e8), ("SmolLM2-360M-Instruct", 3.6e8), ("Qwen3-30B-A3B", 3e10), ("gpt-4.1-1m", None)],
)
def test_a_models_size_is_read_from_its_name(name, size):
    assert size_of(name, {}) == size and size_of(name, {"meta": {"n_params": 5}}) == 5
