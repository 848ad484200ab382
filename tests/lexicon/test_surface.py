import subprocess
import sys

import pytest

from probe_tui.lexicon.stopwords import is_stop_word
from probe_tui.lexicon.surface import article_for, match_case


@pytest.mark.parametrize(
    ("model", "expected"),
    [
        ("great", "superb"),
        ("Great", "Superb"),
        ("GREAT", "SUPERB"),
        ("A", "Superb"),
        ("iPhone", "superb"),
        ("42", "superb"),
        ("", "superb"),
    ],
)
def test_a_replacement_takes_the_capitals_of_its_model(model, expected):
    assert match_case(model, "superb") == expected


PHRASES = """
    an apple, a pear, an hour, an honest, an heir, a house, a unique, an unimportant, an uninspired,
    a unanimous, a useful, an utter, an usher, a one-off, an onerous, a European, an élite, an 8, an 11,
    an 18th, an 80s, a 110, a 7, an FBI, an MRI, a UFO, a NASA, an x-ray, a U-turn, a SUPERB, an HONEST,
    an UGLY, an "odd", a 😀
    """


@pytest.mark.parametrize("phrase", PHRASES.split(","), ids=str.strip)
def test_the_article_follows_the_sound(phrase):
    article, word = phrase.split()
    assert article_for(word) == article


def test_empty_words_are_harmless():
    assert article_for("") == "a"
    assert match_case("Great", "") == ""
    assert not is_stop_word("")


def test_grammar_words_and_leftovers_are_stop_words():
    words = "The NOT never was isn't Isn’t we'll it’s n't 's s ca wo ll -LRB- br dont"
    assert [word for word in words.split() if not is_stop_word(word)] == []


def test_content_words_are_not_stop_words():
    words = "good film's well like won o'clock 😀"
    assert [word for word in words.split() if is_stop_word(word)] == []


def test_importing_the_lexicon_loads_nothing_heavy():
    code = (
        "import sys, probe_tui.lexicon.english, probe_tui.lexicon.surface;"
        "print(sorted({'nltk', 'lemminflect', 'numpy'} & set(sys.modules)))"
    )
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert result.stdout.strip() == "[]"
