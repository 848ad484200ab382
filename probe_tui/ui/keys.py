"""Every key. The footer, the help, the command palette and docs/keys.md are all made from these lists."""

from textual.binding import Binding, BindingType

Sections = dict[str, list[Binding]]
"""A screen's keys, under the headings that the help gives them."""

NO_KEY = "–"
"""Shown for an action whose keys the user's keymap took."""


def _key(keys: str, action: str, label: str, explanation: str, id: str = "") -> Binding:
    return Binding(keys, action, label, tooltip=explanation, id=id or action)


def _tab(keys: str, name: str, explanation: str, id: str = "") -> Binding:
    return _key(keys, f"go_to('{name}')", name.lower(), explanation, id or name.lower())


EVERYWHERE = [
    _key("ctrl+o", "open", "open", "Open a data file or a session"),
    _key("ctrl+r", "recent", "sessions", "Choose among recent sessions and the demos"),
    _key("f1,question_mark", "help", "help", "List the keys and marks"),
    Binding("ctrl+p", "command_palette", "more", tooltip="Search every command", priority=True),
    Binding("ctrl+q", "quit", "quit", tooltip="Quit", id="quit", priority=True),
]

_TABS = [
    _tab("1", "Probe", "Go to the Probe screen: attack and edit sentences"),
    _tab("2,E,f5", "Explain", "Go to the Explain screen: why the model answers as it does"),
    _tab("3,f6", "Tests", "Go to the Tests screen: suites and stress tests"),
    _tab("4,f7", "Evaluate", "Go to the Evaluate screen: metrics, comparisons and audits"),
    _tab("5,f4", "Review", "Go to the Review screen: give each flip a verdict"),
]
TYPE = _key("i", "type", "type", "Type a sentence")
START_WRITING = _key("i,enter", "start_writing", "write", "Write an example")
_FIND = _key("ctrl+f", "find", "find", "Search the sentences, or filter them by outcome or label")
_SAVE = _key("ctrl+s", "save", "save", "Save the session under a name")
_EXPORT = _key("ctrl+e,f9", "export", "export", "Export a report, or the flips as training rows")
_PIN = _key("P", "pin", "pin", "Show a second model's logits beside the first's")
_VERDICTS = (
    _key("v", "verdict('valid')", "valid", "Confirm the flip: the model is wrong", "valid"),
    _key("x", "verdict('invalid')", "invalid", "Reject the flip: the meaning or grammar changed", "invalid"),
)

SHARED: Sections = {
    "Screens": [*_TABS, _tab("f8", "Challenge", "Go to the Challenge screen", "to_challenge")],
    "Session": [
        _FIND,
        _key("f2", "model", "model", "Choose the model and device", "switch_model"),
        _SAVE,
        _EXPORT,
    ],
}

LIVE: Sections = {
    "Sentences": [
        TYPE,
        _key("escape", "leave", "back", "Go back to the sentence"),
        _key("up,k", "sentence(-1)", "sentence", "Select the previous sentence", "previous_sentence"),
        _key("down,j", "sentence(1)", "sentence", "Select the next sentence", "next_sentence"),
        _key("ctrl+l", "sample", "samples", "Add the sample sentences"),
        _key("ctrl+t", "pair", "pair", "Switch between one text and a pair"),
    ],
    "Attack": [
        _key("enter", "attack", "attack", "Attack the selected sentence"),
        _key("A", "attack_all", "attack all", "Attack every listed sentence that has no result"),
        _key("space", "pause", "pause", "Pause the attack"),
        _key("space", "resume", "resume", "Resume the attack"),
        _key("full_stop", "step", "step", "Take a single step of the attack"),
        _key("s,ctrl+c", "cancel", "stop", "Stop the attack, those that are queued, and a rule being tried"),
        _key("plus,equals_sign", "speed(1)", "faster", "Show attacks faster", "faster"),
        _key("minus", "speed(-1)", "slower", "Show attacks slower", "slower"),
        _key("r,f3", "recipe", "recipe", "Choose the recipe and its budgets"),
        _key("m,f2", "model", "model", "Choose the model and device"),
    ],
    "Edit": [
        _key("left", "word(-1)", "word", "Select the previous word", "previous_word"),
        _key("right", "word(1)", "word", "Select the next word", "next_word"),
        _key("c", "candidates", "candidates", "Go to the word's candidates"),
        _key("n", "neighbours", "neighbours", "Go to the word's neighbours"),
        _key("enter", "take", "apply", "Apply the candidate or neighbour under the cursor"),
        _key("w", "space", "space", "Switch between semantic, victim and synonym neighbours"),
        _key("slash", "look_up", "look up", "Look up the neighbours of any word"),
        _key("e", "own_word", "edit", "Replace the word with your own"),
        _key("l", "lock", "lock", "Lock or unlock the word"),
        _key("u,ctrl+z", "undo", "undo", "Undo a step"),
        _key("U,ctrl+y", "redo", "redo", "Redo a step"),
        _key("y", "copy", "copy", "Copy the text as it stands"),
    ],
    "Follow a flip up": [
        *_VERDICTS,
        _key("a", "try_on_all", "try on all", "Try the edit as a rule on every sentence"),
        _key("T", "keep_rule", "make test", "Add the edit, as a rule, to your own suite"),
    ],
    "Other ways to attack": [
        _key("o", "options", "options", "Set the recipe's budgets and options", "recipe_options"),
        _key(
            "F", "switch('fast')", "fast", "Let a cheaper copy of the model shortlist, or stop that", "fast"
        ),
        _key("S", "switch('strict')", "strict", "Add the strict constraints, or take them off", "strict"),
        _key("G", "goal", "goal", "Choose the goal: a class, a threshold, or the label only"),
        _key("C", "classes", "classes", "List and search all the classes"),
        _key("f", "field", "field", "Attack the pair's other text, and lock this one"),
        _key("R", "race", "race", "Race several recipes on the sentence"),
        _key("g", "generate", "generate", "Have a language model write variants of the sentence"),
        _key("M", "prompted_model", "prompt", "Test a language model with a prompt, or a zero-shot one"),
        _key(
            "I", "instruction", "instruction", "Attack the prompt's instruction, over the labelled sentences"
        ),
        _PIN,
    ],
    "Screens": [
        *_TABS,
        _tab("H,f8", "Challenge", "Go to the Challenge screen: write examples that fool the model"),
    ],
    "Session": [_FIND, _SAVE, _EXPORT],
}

EXPLAIN: Sections = {
    "Explain": [
        _key("up,k", "view(-1)", "view", "Go to the previous view", "previous_view"),
        _key("down,j", "view(1)", "view", "Go to the next view", "next_view"),
        _key("left", "word(-1)", "word", "Select the previous word", "explain_previous_word"),
        _key("right", "word(1)", "word", "Select the next word", "explain_next_word"),
        _key("L", "layer(-1)", "layer", "Go to the layer below", "previous_layer"),
        _key("l", "layer(1)", "layer", "Go to the layer above", "next_layer"),
        _key("H", "head(-1)", "head", "Go to the previous head", "previous_head"),
        _key("h", "head(1)", "head", "Go to the next head", "next_head"),
        _key("H", "neuron(-1)", "neuron", "Paint the previous neuron", "previous_neuron"),
        _key("h", "neuron(1)", "neuron", "Paint the next neuron", "next_neuron"),
        _key("c", "next_class", "class", "Explain the next class", "explain_class"),
        _key("o", "options", "options", "Set the view's options", "explain_options"),
        _key("t", "file", "file", "Choose the training data, or the treebank", "explain_file"),
        _key("enter,r", "again", "run", "Work the view out now", "explain_again"),
        _key("s,ctrl+c", "stop", "stop", "Stop working the view out", "explain_stop"),
        _key("pageup", "scroll(-1)", "scroll", "Scroll the view back", "explain_scroll_back"),
        _key("pagedown,space", "scroll(1)", "scroll", "Scroll the view on", "explain_scroll_on"),
        _key("N", "sentence(-1)", "sentence", "Go to the previous sentence", "explain_previous"),
        _key("n", "sentence(1)", "sentence", "Go to the next sentence", "explain_next"),
        _key("y", "copy", "copy", "Copy the view as text", "explain_copy"),
        _key("escape", "back", "back", "Go back to the Probe screen", "explain_back"),
    ],
    **SHARED,
}

TESTS: Sections = {
    "Tests": [
        _key("enter", "start", "run", "Run the suite, or the stress test", "tests_start"),
        _key("r", "run", "run again", "Run it again", "tests_run"),
        _key("s,ctrl+c", "cancel", "stop", "Stop it", "tests_stop"),
        _key("up,k", "move(-1, 0)", "row", "Go up a row, or to the previous failure", "tests_up"),
        _key("down,j", "move(1, 0)", "row", "Go down a row, or to the next failure", "tests_down"),
        _key("left", "move(0, -1)", "cell", "Go to the cell on the left", "tests_left"),
        _key("right", "move(0, 1)", "cell", "Go to the cell on the right", "tests_right"),
        _key("enter", "open_cell", "failures", "Open its failures"),
        _key("escape", "close_cell", "close", "Close the failures"),
        _key("p", "probe_failure", "probe it", "Take the failure to the Probe screen"),
        _key("w", "page('stress')", "stress", "Switch to the stress test", "to_stress"),
        _key("w", "page('suite')", "suite", "Switch to the suite", "to_suite"),
        _key("o,c", "choose_suite", "other suite", "Choose a suite, and run it"),
        _key("o,c", "stress_options", "options", "Choose transformations, slices and filters"),
        _key("m", "mask_words", "mask words", "Tick the words that fill a test's {mask}"),
        _key("T", "keep_findings", "make test", "Add the confirmed flips to your own suite"),
        _key("pageup", "scroll(-1)", "scroll", "Scroll the details back", "tests_scroll_back"),
        _key("pagedown", "scroll(1)", "scroll", "Scroll the details on", "tests_scroll_on"),
        _key("y", "copy", "copy", "Copy the failure's text", "tests_copy"),
        _key("escape", "back", "back", "Go back to the Probe screen", "tests_back"),
    ],
    **SHARED,
}

EVALUATE: Sections = {
    "Evaluate": [
        _key("enter", "start", "run", "Evaluate, compare or audit, on the open files", "evaluate_start"),
        _key("r", "run", "run again", "Run it again", "evaluate_run"),
        _key("s,ctrl+c", "cancel", "stop", "Stop it", "evaluate_stop"),
        _key("up,k", "move(-1, 0)", "line", "Go up a line", "evaluate_up"),
        _key("down,j", "move(1, 0)", "line", "Go down a line", "evaluate_down"),
        _key("left", "move(0, -1)", "section", "Go to the previous cell or section", "evaluate_left"),
        _key("right", "move(0, 1)", "section", "Go to the next cell or section", "evaluate_right"),
        _key("enter,p", "open_rows", "its rows", "List its rows on the Probe screen"),
        _key(
            "plus,equals_sign", "weigh(1)", "heavier", "Give the metric more weight in Dynascore", "heavier"
        ),
        _key("minus", "weigh(-1)", "lighter", "Give the metric less weight in Dynascore", "lighter"),
        _key("w", "page", "switch", "Switch between evaluate, compare and audit", "evaluate_page"),
        _key("o,c", "options", "options", "Give training data, or metrics of your own", "evaluate_options"),
        _PIN,
        _key("pageup", "scroll(-1)", "scroll", "Scroll the details back", "evaluate_scroll_back"),
        _key("pagedown", "scroll(1)", "scroll", "Scroll the details on", "evaluate_scroll_on"),
        _key("y", "copy", "copy", "Copy the table, for a spreadsheet", "evaluate_copy"),
        _key("escape", "back", "back", "Go back to the Probe screen", "evaluate_back"),
    ],
    **SHARED,
}

REVIEW: Sections = {
    "Review": [
        *_VERDICTS,
        _key("d", "verdict('unsure')", "unsure", "Mark the flip as unsure", "unsure"),
        _key("up,k", "move(-1)", "flip", "Go to the previous flip", "previous_flip"),
        _key("down,j", "move(1)", "flip", "Go to the next flip", "next_flip"),
        _key("home", "move(-1000000000)", "first", "Go to the first flip", "first_flip"),
        _key("end", "move(1000000000)", "last", "Go to the last flip", "last_flip"),
        _key("left", "scroll_judge(-3)", "reasons", "Scroll the judge's reasons back", "reasons_back"),
        _key("right", "scroll_judge(3)", "reasons", "Scroll the judge's reasons on", "reasons_on"),
        _key(
            "p", "rate('plausibility')", "plausibility", "Rate its plausibility from 1 to 5", "plausibility"
        ),
        _key("g", "rate('grammar')", "grammar", "Rate its grammar from 1 to 5", "grammar"),
        _key("l", "label", "label", "Correct the label"),
        _key("e", "mend", "mend", "Mend the wording"),
        _key("n,t", "note", "note", "Add a note or tags"),
        _key("u,ctrl+z", "undo", "undo", "Undo the last change to a review", "review_undo"),
        _key("a", "try_on_all", "try on all", "Try the cause as a rule on every sentence"),
        _key("s,ctrl+c", "cancel", "stop", "Stop the attacks, and a rule being tried", "review_cancel"),
        _key("y", "copy", "copy", "Copy the changed text"),
        _key("enter", "open_sentence", "sentence", "Go to its sentence on the Probe screen"),
        _key("T", "keep_findings", "make test", "Add the confirmed flips to your own suite"),
        _key(
            "R", "keep_rule", "rule test", "Add the cause, as a rule, to your own suite", "review_keep_rule"
        ),
        _key("escape,f4", "back", "back", "Go back to the Probe screen", "review_back"),
    ],
    **SHARED,
}

GENERATE: Sections = {
    "Generate": [
        _key("enter,r", "write", "write", "Write variants of the sentence, or of the picked span"),
        _key("s,ctrl+c", "cancel", "stop", "Stop writing", "generate_stop"),
        _key("g", "generator", "generator", "Choose the generator"),
        _key(
            "o,c", "options", "options", "Set the generator's options and control codes", "generator_options"
        ),
        _key("t", "template", "prompt", "Edit the prompt template, or the trigger"),
        _key("m", "writer", "writer", "Choose the model that writes"),
        _key("left", "span(-1)", "span", "Pick the previous word as the span", "previous_span"),
        _key(
            "right", "span(1)", "span", "Pick the next word; past the last, the whole sentence", "next_span"
        ),
        _key("shift+left,less_than_sign", "span(-1, True)", "widen", "Move the span's end left", "span_left"),
        _key(
            "shift+right,greater_than_sign",
            "span(1, True)",
            "widen",
            "Move the span's end right",
            "span_right",
        ),
        _key("up,k", "move(-1)", "variant", "Go to the previous variant", "previous_variant"),
        _key("down,j", "move(1)", "variant", "Go to the next variant", "next_variant"),
        _key("O", "order", "order", "Order by most fooling, most uncertain or most natural"),
        _key("v", "decide('valid')", "accept", "Accept the variant with its label; again to undo", "accept"),
        _key("x", "decide('invalid')", "reject", "Reject the variant; again to undo", "reject"),
        _key("e", "reword", "edit", "Edit the variant"),
        _key("l", "relabel", "label", "Correct the variant's label"),
        _key(
            "p",
            "take",
            "take it",
            "Take the variant to the Probe screen, or to the challenge",
            "take_variant",
        ),
        _key(
            "left_square_bracket",
            "turn(-1)",
            "earlier",
            "Show the sentence's earlier variants",
            "earlier_batch",
        ),
        _key("right_square_bracket", "turn(1)", "later", "Show the sentence's later variants", "later_batch"),
        _key("N", "sentence(-1)", "sentence", "Go to the previous sentence", "generate_previous"),
        _key("n", "sentence(1)", "sentence", "Go to the next sentence", "generate_next"),
        _key("pageup", "scroll_prompt(-1)", "prompt", "Scroll the prompt back", "prompt_back"),
        _key("pagedown", "scroll_prompt(1)", "prompt", "Scroll the prompt on", "prompt_on"),
        _key("y", "copy", "copy", "Copy the variant"),
        _key("escape", "back", "back", "Go back to the Probe screen", "generate_back"),
    ],
    **SHARED,
}

RACE: Sections = {
    "Race": [
        _key("s,ctrl+c", "cancel", "stop", "Stop the race", "race_stop"),
        _key("up,k", "move(-1)", "recipe", "Go to the previous recipe", "previous_lane"),
        _key("down,j", "move(1)", "recipe", "Go to the next recipe", "next_lane"),
        _key("enter", "use", "use it", "Make this recipe the current one", "race_use"),
        _key("y", "copy", "copy", "Copy its text"),
        _key("escape", "back", "back", "Go back to the Probe screen", "race_back"),
    ],
    **SHARED,
}

CHALLENGE: Sections = {
    "Challenge": [
        START_WRITING,
        _key("escape", "stop_writing", "more keys", "Leave the input"),
        _key("n,ctrl+n", "next_challenge", "next", "Take the next context, with a new target"),
        _key("l,ctrl+l", "next_label", "label", "Aim at another class"),
        _key("g,ctrl+g", "ask_generator", "generate", "Have a generator suggest wordings"),
        _key("x", "retract", "retract", "Retract your example; again to undo"),
        _key("v", "vote('correct')", "right", "Vote that the example has its label", "vote_correct"),
        _key("x", "vote('incorrect')", "wrong", "Vote that it does not", "vote_incorrect"),
        _key("f", "vote('flagged')", "flag", "Flag it as unfit: nonsense, abuse or cheating", "vote_flagged"),
        _key("up,k", "move(-1)", "example", "Go to the previous example", "previous_attempt"),
        _key("down,j", "move(1)", "example", "Go to the next example", "next_attempt"),
        _key("pageup", "scroll(-1)", "scroll", "Scroll the context back", "challenge_scroll_back"),
        _key("pagedown", "scroll(1)", "scroll", "Scroll the context on", "challenge_scroll_on"),
        _key("y", "copy", "copy", "Copy the example", "challenge_copy"),
        _key("w", "page('validate')", "validate", "Validate other people's examples", "to_validate"),
        _key("w", "page('write')", "write", "Write examples of your own", "to_write"),
        _key("N", "name", "name", "Choose the name that goes with your examples and votes"),
        _key("escape", "back", "back", "Go back to the Probe screen", "challenge_back"),
    ],
    **SHARED,
}

SUBMIT_EXAMPLE: list[BindingType] = [Binding("enter", "submit", "try it")]

REPLAY: Sections = {
    "Replay": [
        _key("space,s", "pause", "pause", "Pause the replay", "replay_pause"),
        _key("space", "play", "play", "Play the replay", "replay_play"),
        _key("left,comma", "step(-1)", "back", "Go one step back", "replay_back"),
        _key("right,full_stop", "step(1)", "step", "Go one step on", "replay_step"),
        _key(
            "up,k",
            "jump(-1, 'sentence')",
            "sentence",
            "Go to the previous sentence",
            "replay_previous_sentence",
        ),
        _key("down,j", "jump(1, 'sentence')", "sentence", "Go to the next sentence", "replay_next_sentence"),
        _key("F", "jump(-1, 'flip')", "flip", "Go to the previous flip", "replay_previous_flip"),
        _key("f", "jump(1, 'flip')", "flip", "Go to the next flip", "replay_next_flip"),
        _key("pageup", "skip(-0.1)", "seek", "Go back a tenth of the session", "replay_rewind"),
        _key("pagedown", "skip(0.1)", "seek", "Go on a tenth of the session", "replay_forward"),
        _key("home,g", "skip(-1)", "start", "Go to the start", "replay_start"),
        _key("end,G", "skip(1)", "end", "Go to the end", "replay_end"),
        _key("plus,equals_sign", "speed(1)", "faster", "Play faster", "faster"),
        _key("minus", "speed(-1)", "slower", "Play slower", "slower"),
        _key("o", "loop", "loop", "Start again at the end, or stop there", "replay_loop"),
        _key("t", "take_over", "take over", "Go on live from this step, in a new session"),
        _key("y", "copy", "copy", "Copy the text as it stands"),
        _key("q", "app.quit", "quit", "Quit the replay", "replay_quit"),
    ],
    "Screens": [
        _TABS[0],
        _tab("2,E,f5", "Explain", "Go to the next explanation", "replay_explain"),
        _tab("3,f6", "Tests", "Go to the next results of tests", "replay_tests"),
        _tab("4,f7", "Evaluate", "Go to the next evaluation, or its next section", "replay_evaluate"),
        _key("5,f4", "review", "review", "Switch between the Probe and Review screens"),
    ],
}

SCREENS = {
    "Probe": LIVE, "Explain": EXPLAIN, "Tests": TESTS, "Evaluate": EVALUATE, "Review": REVIEW,
    "Generate": GENERATE, "Race": RACE, "Challenge": CHALLENGE, "Replay": REPLAY,
}  # fmt: skip

BASIC = {each.id for each in (*EVERYWHERE, *LIVE["Sentences"], *LIVE["Attack"], *LIVE["Edit"], _SAVE)}
"""Actions whose first key a keymap may not take without giving them another."""


def listed(sections: Sections) -> list[Binding]:
    return [binding for section in sections.values() for binding in section]
