import json
import math
import subprocess
import sys
from pathlib import Path

import pytest

import probe_tui
from probe_tui import ProbeError
from probe_tui.config.model_choice import choose_victim, limit_requests
from probe_tui.config.model_config import ModelConfig
from probe_tui.core.chat import Turn
from probe_tui.models.writing import Sampling
from support.driving import example, settle
from support.loaders import load_model
from support.stubs import ROWS, STORY

PROMPT = "Classify this: {text}"
KEY = "sk-very-secret-0123456789"


def write(server, count=1, timeout=None, concurrency=None):
    models = ModelConfig(writer_server=server.url, requests=limit_requests(None, timeout, concurrency))
    stream = load_model("writer", models, lambda _: None).write([(Turn("user", "Go"),)] * count, Sampling(50))
    return [reply for replies in stream for reply in replies]


def served(server, labels=("negative", "positive"), **choices):
    return probe_tui.load(prompt=PROMPT, labels=labels, server=server.url, **choices)


def flags(server):
    return "--server", server.url, "--prompt", PROMPT, "--labels", "negative,positive"


@pytest.fixture
def rows(tmp_path):
    (tmp_path / "rows.txt").write_text("\n".join(text for text, _ in ROWS))
    return "rows.txt"


def test_a_reply_streams_in_a_word_at_a_time(server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)  # which is not this server's
    texts = list(dict.fromkeys(reply.text.strip() for reply in write(server)))
    assert texts[:3] == ["The", "The plot", "The plot is"] and texts[-1] == server.reply
    assert server.requests[0]["model"] == "scripted" and server.requests[0]["key"] is None


@pytest.mark.parametrize("fault", [500, 503, 429, "silence", "cut", "error", "empty", "html"])
def test_a_passing_fault_costs_one_more_request(server, fault):
    server.faults = [fault]
    [last] = [reply for reply in write(server, timeout=0.5 if fault == "silence" else 60) if reply.end]
    assert last.text.strip() == server.reply and len(server.requests) == 2


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "message", "requests"),
    [
        (502, "answered 502 .*4 times over", 4),
        ((429, {"retry-after": 3600}), "wait 3,600 s", 1),
        ((429, {"retry-after": "Fri, 01 Jan 2100 00:00:00 GMT"}), "asks you to wait", 1),
        ("cut", "cut its reply short", 4),
        ("silence", "within 0.5 s.*--timeout", 2),
        ("html", "not an OpenAI-style reply", 4),
        (401, "PROBE_TUI_WRITER_KEY", 1),
        (404, "ends in /v1", 1),
        ((307, {"location": "/elsewhere"}), "answered 307", 1),
    ],
)
def test_a_lasting_fault_ends_in_a_clear_error_without_the_key(server, monkeypatch, fault, message, requests):
    monkeypatch.setenv("PROBE_TUI_WRITER_KEY", KEY)
    server.faults = [fault] * 9
    with pytest.raises(ProbeError, match=message) as caught:
        write(server, timeout=0.5 if fault == "silence" else 60)
    assert len(server.requests) == requests and KEY not in str(caught.value)


@pytest.mark.slow
def test_retry_after_is_waited_out(server):
    server.faults = [(429, {"retry-after": 1})]
    write(server)
    assert server.requests[1]["at"] - server.requests[0]["at"] >= 1


def test_a_reply_that_stays_empty_is_taken_as_the_answer(server):
    server.faults = ["empty"] * 9
    assert [reply.text for reply in write(server) if reply.end] == [""] and len(server.requests) == 2


def test_concurrency_is_bounded(server):
    server.delay = 0.1
    ended = [reply.number for reply in write(server, count=9, concurrency=3) if reply.end]
    assert sorted(ended) == list(range(9)) and 1 < server.busiest <= 3


def test_a_parameter_that_the_server_refuses_is_left_out_or_renamed(server):
    server.refuses = ("max_tokens", "seed")
    assert write(server)[-1].end == "stop" and server.requests[-1]["max_completion_tokens"] >= 50


def test_bad_addresses_keys_and_names(server, monkeypatch):
    with pytest.raises(ProbeError, match="Write it like"):
        probe_tui.load(prompt=PROMPT, labels="ab", server="localhost:80")
    server.models = ["one", "two"]
    with pytest.raises(ProbeError, match=r"offers one, two.*--model"):
        served(server)
    monkeypatch.setenv("PROBE_TUI_SERVER_KEY", f"{KEY}\nX")
    with pytest.raises(ProbeError, match="PROBE_TUI_SERVER_KEY") as caught:
        served(server, model="one")
    assert KEY not in str(caught.value)
    monkeypatch.delenv("PROBE_TUI_SERVER_KEY")
    server.__exit__()
    with pytest.raises(ProbeError, match="cannot be reached"):
        served(server, model="one")


def test_neither_key_nor_address_reaches_a_file_or_the_output(stubs, server, cli, monkeypatch, tmp_path):
    monkeypatch.setenv("PROBE_TUI_SERVER_KEY", KEY)
    monkeypatch.setenv("PROBE_TUI_WRITER_KEY", KEY)
    server.reply = f"The cast is {KEY} amazing."
    done = cli("generate", "--text", STORY, *flags(server), "--writer-server", server.url, "--out", "s.yaml")
    saved = (tmp_path / "s.yaml").read_text()
    assert done.status == 0 and "[key] amazing" in saved and server.requests[-1]["key"] == f"Bearer {KEY}"
    assert KEY[:12] not in saved + done.out + done.err and "127.0.0.1" not in saved
    sent = len(server.requests)
    assert "Give it with --server" in cli("verify", "s.yaml").err and len(server.requests) == sent
    assert cli("verify", "s.yaml", "--server", server.url).status == 0


SHARED_START = {
    "": {"very": 0.5, "Very": 0.1, "fine": 0.3, "oh": 0.1},
    "very": {" good": 0.7, " bad": 0.2, " odd": 0.1},
    "Very": {" bad": 0.9, " good": 0.1},
    "fine": {".": 0.4, " art": 0.6},
}


def test_labels_of_several_tokens_get_their_whole_probability(server):
    server.model = lambda _: SHARED_START
    logits = served(server, ["very good", "very bad", "fine", "fine art"]).predict("Tea.").logits
    assert [math.exp(logit) for logit in logits.values()] == pytest.approx([0.36, 0.19, 0.12, 0.18], abs=1e-4)


def test_a_server_that_cannot_continue_a_reply_is_found_out(server):
    server.model, server.continues = lambda _: SHARED_START, False
    logits = served(server, ["very good", "very bad", "never listed"]).predict("Tea.").logits
    assert [math.exp(logit) for logit in logits.values()][:2] == pytest.approx([0.40, 0.15], abs=1e-4)
    assert logits["never listed"] < math.log(0.1)


@pytest.mark.parametrize("how", [{"logprobs": False}, {"refuses": ("logprobs",)}])
def test_without_log_probabilities_it_is_a_label_only_victim(stubs, server, how):
    vars(server).update(how)
    with pytest.warns(UserWarning, match="only the label"):
        probe = served(server)
    result = probe.attack("A wonderful film.", recipe="pwws")
    assert (result.outcome, result.reply_before, result.reply_after) == ("flipped", "positive", "negative")
    server.model = lambda _: {"": {"<think>negative?</think>Nonnegative, I'd say": 1.0}}
    assert probe.predict("Tea.").predicted == "(no answer)"


def test_a_free_reply_must_go_on_matching_its_pattern(stubs, server):
    probe = probe_tui.load(prompt=PROMPT, pattern="^POS", server=server.url)
    result = probe.attack("A wonderful film.", label="anything", recipe="pwws")
    assert (result.outcome, result.label, result.predicted) == ("flipped", "match", "no match")
    assert probe.attack("A dull film.").outcome == "already_wrong"


def test_the_cap_holds_for_a_whole_run_and_it_can_be_resumed(stubs, server, cli, rows):
    server.faults = [None, 500]
    run = ("attack", rows, *flags(server), "--json", "--out", "s.yaml", "--recipe", "pwws")
    capped = cli(*run, "--max-requests", 12)
    assert len(server.requests) == 12 and capped.lines[-1]["outcome"] == "cancelled"
    assert "--max-requests" in capped.lines[-1]["reason"]
    assert "cancelled" not in {line["outcome"] for line in cli(*run, "--resume").lines}


def test_the_victim_and_the_writer_share_the_cap(stubs, server, cli, rows):
    done = cli(
        "generate", rows, *flags(server), "--writer-server", server.url, "--max-requests", 14, "--json"
    )
    assert len(server.requests) == 14
    assert (done.lines[0]["outcome"], done.lines[-1]["outcome"]) == ("done", "cancelled")


@pytest.fixture
def labelled(tmp_path):
    texts = [
        "A wonderful film.",
        "A dull plot.",
        "A good cast.",
        "A bad story.",
        "A nice view.",
        "Awful tea.",
    ]
    texts += [text.replace(".", "!") for text in texts]
    lines = (json.dumps({"text": t, "label": ("positive", "negative")[n % 2]}) for n, t in enumerate(texts))
    (tmp_path / "rows.jsonl").write_text("\n".join(lines))
    return "rows.jsonl"


def test_an_instruction_is_attacked_over_the_rows_with_its_scaffolding_locked(stubs, server, cli, labelled):
    prompt = "Classify the {labels} review as positive or negative. Review: {text}"
    wording = (*flags(server), "--prompt", prompt, "--lock", "review", "--max-change", 1, "--recipe", "pwws")
    [result] = cli("attack", labelled, *wording, "--instruction", "--json", "--out", "s.yaml").lines
    assert (result["accuracy_before"], result["accuracy_after"], result["drop_rate"]) == (1.0, 0.5, 0.5)
    assert [edit["old"] for edit in result["edits"]] == ["Classify"] and result["outcome"] == "flipped"
    asked = [request["messages"][-1]["content"] for request in server.requests[1:]]
    assert all("negative, positive review as positive or negative. Review: A" in each for each in asked)
    assert cli("verify", "s.yaml", "--server", server.url, "--rerun").status == 0
    assert cli("export", "s.yaml", "--out", "r.md").status == 0 and "Drop rate" in Path("r.md").read_text()
    assert (
        "accuracy 100.0% → 50.0%, drop rate 50.0%" in cli("attack", labelled, *wording, "--instruction").out
    )


def test_the_api_attacks_an_instruction_and_still_answers_texts_afterwards(stubs, server, labelled):
    rows = [json.loads(line) for line in Path(labelled).read_text().splitlines()]
    texts, labels = ([row[name] for row in rows] for name in ("text", "label"))
    prompt = "Classify the {labels} review as positive or negative. Review: {text}"
    probe = probe_tui.load(prompt=prompt, labels=("negative", "positive"), server=server.url)
    result = probe.attack_instruction(texts, labels, recipe="pwws", lock="review", max_change=1)
    assert (result.outcome, result.accuracy_before, result.drop_rate) == ("flipped", 1.0, 0.5)
    assert [edit.old for edit in result.edits] == ["Classify"]
    assert probe.predict(texts[0]).predicted == labels[0]
    with pytest.raises(ProbeError, match="labelled texts"):
        probe.attack_instruction(texts)
    with pytest.raises(ProbeError, match="no instruction"):
        probe_tui.load().attack_instruction(texts, labels)


def test_an_instruction_needs_a_prompt_and_labels(stubs, server, cli, rows, labelled):
    assert "no instruction" in cli("attack", labelled, "--instruction").err
    assert "labelled texts" in cli("attack", rows, *flags(server), "--instruction").err


def test_a_run_whose_rows_all_fail_stops_and_spoils_no_file(stubs, server, cli, rows, tmp_path):
    server.faults = [401] * 99
    (tmp_path / "kept.csv").write_text("mine")
    for out in ("kept.csv", "s.yaml"):
        done = cli("generate", rows, "--writer-server", server.url, "--count", 1, "--out", out, "--force")
        assert done.status == 2 and "refused the key" in done.err
    assert (tmp_path / "kept.csv").read_text() == "mine" and len(server.requests) == 6
    assert "127.0.0.1" not in (tmp_path / "s.yaml").read_text()


def test_a_served_writer_is_not_swapped_for_a_local_one_on_resuming(stubs, server, cli, rows):
    first = ("--edits", "rewrite", "--writer-server", server.url, "--max-requests", 9)
    cli("attack", rows, *first, "--out", "s.yaml")
    assert "--writer-server" in cli("attack", rows, "--out", "s.yaml", "--resume").err


def test_a_reply_with_no_label_near_it_is_not_taken_for_the_first(server):
    probe = served(server)
    server.model = lambda _: {"": {"Well": 0.9, "Hm": 0.1}, "Well": {", 这是正面的": 1.0}}
    assert probe.predict("Tea.").unanswered == "Its reply gives none of the labels."
    assert served(server, ["负面", "正面"], label_only=True).predict("Tea.").predicted == "正面"


def test_replies_that_were_paid_for_are_shown_though_they_cannot_be_scored(stubs, server, cli):
    capped = ("--writer-server", server.url, "--count", 2, "--max-requests", 4, "--json")
    [line] = cli("generate", "--text", STORY, *flags(server), *capped).lines
    assert [each["reason"] for each in line["dropped"]] == ["could not be scored"] * 2


def test_a_served_model_does_not_wait_for_torch():
    modules = "probe_tui.models.prompted.served_labels, probe_tui.models.prompted.replying"
    subprocess.run(
        [sys.executable, "-c", f"import sys, {modules}; sys.exit('torch' in sys.modules)"], check=True
    )


def test_a_stop_does_not_wait_out_a_server(stubs, server, open_bench):
    bench = open_bench(
        models=choose_victim(ModelConfig(), None, ["negative", "positive"], PROMPT, server=server.url)
    )
    settle(bench)
    server.faults = [(429, {"retry-after": 59})]
    bench.sentences.add([example(STORY)])
    bench.attacker.attack()
    settle(bench, lambda: len(server.requests) == 2)
    bench.cancel()
    settle(bench)
    assert bench.history.outcome == "cancelled" and len(server.requests) == 2


def test_a_resumed_run_takes_the_served_writers_name_from_the_user(stubs, server, cli, rows):
    server.models, served = ["one", "two"], ("--writer-server", server.url)
    cli(
        "attack",
        rows,
        "--edits",
        "rewrite",
        *served,
        "--writer",
        "two",
        "--max-requests",
        3,
        "--out",
        "s.yaml",
    )
    server.requests.clear()
    done = cli("attack", rows, "--out", "s.yaml", "--resume", *served, "--writer", "two")
    assert done.status != 2 and {request["model"] for request in server.requests} == {"two"}
