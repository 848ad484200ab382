"""The words that carry grammar rather than content, which an attack leaves alone."""

from probe_tui.lexicon.negation import NEGATORS
from probe_tui.lexicon.tables import word_set

_DETERMINERS = """
    a an the this that these those each every either neither another other others such some any all both
    few fewer many much more most less least several enough own same
"""
_PRONOUNS = """
    i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his himself
    she her hers herself it its itself they them their theirs themselves one oneself
    who whom whose which what whoever whomever whichever whatever
    anybody anyone anything everybody everyone everything somebody someone something
"""
_PREPOSITIONS = """
    about above across after against along alongside amid amidst among amongst around as at atop before
    behind below beneath beside besides between beyond by despite down during except for from in inside into
    of off on onto out outside over per since than through throughout till to toward towards under
    underneath unlike until unto up upon versus via with within
"""
_CONJUNCTIONS = """
    and or but so yet if unless because although though while whilst whereas whether
    when whenever where wherever whereby wherein why how however therefore thus hence
"""
_AUXILIARIES = """
    be am is are was were been being have has had having do does did doing
    can could may might must shall should will would ought
"""
_ADVERBS = "again also else even ever here there just now once only then too very"
# Typed without the apostrophe. "cant" and "wont" are words too, but far more rarely.
_BARE_CONTRACTIONS = """
    aint arent cant couldnt didnt doesnt dont hadnt hasnt havent isnt mustnt shouldnt wasnt werent wont
    wouldnt im ive youre youve theyre theyve weve hes shes thats theres whats
"""
# What tokenisers and HTML leave behind: "ca n't", "didn ' t", "-lrb-", "<br />".
_LEFTOVERS = """
    s t d m n ll ve re em nt ca wo sha ai
    ain aren couldn didn doesn hadn hasn isn mustn needn shan shouldn wasn weren wouldn
    lrb rrb lsb rsb lcb rcb br quot nbsp
"""

_CLOSED_CLASSES = (_DETERMINERS, _PRONOUNS, _PREPOSITIONS, _CONJUNCTIONS, _AUXILIARIES, _ADVERBS)
FUNCTION_WORDS = word_set(" ".join(_CLOSED_CLASSES)) | NEGATORS
CLITICS = frozenset({"s", "d", "m", "ll", "ve", "re"})
_STOP_WORDS = FUNCTION_WORDS | frozenset(f"{_BARE_CONTRACTIONS} {_LEFTOVERS} let's y'all".split())


def is_stop_word(word: str) -> bool:
    plain = word.lower().replace("’", "'").strip("'-")
    if plain in _STOP_WORDS or plain.endswith("n't"):
        return True
    host, *clitics = plain.split("'")
    return host in FUNCTION_WORDS and CLITICS.issuperset(clitics)
