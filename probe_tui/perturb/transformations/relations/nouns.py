"""Other words for an entity that is a common noun, and so has no type. A table of kinds stands in for one."""

from probe_tui.lexicon import tables
from probe_tui.lexicon.english import Lexicon
from probe_tui.lexicon.noun_classes import nearest_class
from probe_tui.lexicon.surface import match_case
from probe_tui.perturb.transformations.relations.arguments import Argument
from probe_tui.perturb.transformations.sentence import Sentence, Token

_TABLE = "transformations/relations"
_MODIFIERS = {kind: tuple(lines) for kind, lines in tables.keyed_lines(_TABLE, "modifiers").items()}
_KINDS = {
    noun: (everyday.split(), rare.split())
    for everyday, _, rare in (line.partition(" | ") for line in tables.lines(_TABLE, "kinds"))
    for noun in everyday.split()
}
_CLEAR_SENSE = 0.75
"""Of a noun's uses."""


def _tokens(argument: Argument, sentence: Sentence) -> list[Token]:
    """Its words, if they end in a common noun that ends its phrase."""
    tokens = [each for each in sentence if argument.start <= each.word.start < argument.end]
    is_noun = (
        tokens and tokens[-1].tag in ("NN", "NNS") and sentence.after(tokens[-1]).tag[:2] not in ("NN", "JJ")
    )
    return tokens if is_noun else []


def _lemma(noun: Token, lexicon: Lexicon) -> str:
    return next((each.lemma for each in lexicon.readings(noun.plain) if each.tag == noun.tag), noun.plain)


def of_its_kind(argument: Argument, sentence: Sentence, rare: bool = False) -> list[str]:
    """None for a noun that another narrows down, as in "a fuse box"."""
    if len(tokens := _tokens(argument, sentence)) != 1 or sentence.before(tokens[0]).tag.startswith("NN"):
        return []
    noun, lexicon = tokens[0], sentence.lexicon
    if noun.word.text != argument.words or (lemma := _lemma(noun, lexicon)) not in _KINDS:
        return []
    forms = (lexicon.inflect(other, noun.tag) for other in _KINDS[lemma][rare] if other != lemma)
    return [match_case(argument.words, form) for form in forms if form]


def with_modifiers(argument: Argument, sentence: Sentence) -> list[str]:
    """The same thing in more words."""
    tokens, lexicon = _tokens(argument, sentence), sentence.lexicon
    if not tokens or not argument.words.islower() or sentence.text.count(argument.words) > 1:
        return []
    if (article := sentence.before(tokens[0]).plain) not in ("a", "an", "the"):
        return []
    shares = lexicon.wordnet.sense_shares(_lemma(tokens[-1], lexicon), "noun").values()
    is_clear = max(shares, default=0) >= _CLEAR_SENSE
    kind = nearest_class(tokens[-1].plain, tuple(_MODIFIERS), lexicon) if is_clear else None
    modifiers = _MODIFIERS.get(kind or "", ()) + (_MODIFIERS["the"] if article == "the" else ())
    return [f"{modifier} {argument.words}" for modifier in modifiers]
