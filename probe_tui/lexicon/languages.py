"""Which language a text is in. It is English unless there is good evidence of another."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache

import regex

from probe_tui.lexicon.stopwords import is_stop_word

_WORD = regex.compile(
    r"\p{Han}{1,2}|[\p{Hiragana}\p{Katakana}]{1,3}|[[\p{L}\p{M}]--\p{Han}]+", regex.VERSION1
)
_ASCII_WORD = re.compile(r"[A-Za-z]+")
_HAN, _LATIN = regex.compile(r"\p{Han}"), regex.compile(r"\p{Latin}")
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")
_ELISION = regex.compile(r"\b(?:[cdjlmnst]|qu)['’](?=\p{L})")
_ADDRESS = re.compile(r"(?:https?://|www\.|[@#])[!-~]+")
_LONGEST_READ = 1000


@dataclass(frozen=True, eq=False)
class Language:
    name: str
    function_words: frozenset[str] = field(default=frozenset(), repr=False)
    negators: frozenset[str] = field(default=frozenset(), repr=False)
    numbers: tuple[str, ...] = field(default=(), repr=False)
    """From two upwards. The word for one is mostly an article."""
    commonest: tuple[str, ...] = field(default=(), repr=False)
    """Words that any vocabulary made for the language has in one piece."""

    def is_function_word(self, word: str) -> bool:
        return is_stop_word(word) if self is ENGLISH else word.lower() in self.function_words


def _language(name: str, function_words: str, negators: str, numbers: str = "") -> Language:
    words = frozenset(f"{function_words} {negators}".split())
    commonest = tuple(word for word in sorted(words) if len(word) > 3)
    return Language(name, words, frozenset(negators.split()), tuple(numbers.split()), commonest)


ENGLISH = Language("English")
OTHER = Language("this language")
CHINESE = _language(
    "Chinese",
    """的 地 得 了 着 过 吗 呢 吧 啊 呀 哦 嘛 啦 是 有 在 和 与 及 或 或者 而 而且 并且 但 但是 不过 可是
    因为 所以 如果 虽然 就 就是 都 也 还 还是 又 再 才 很 太 最 更 把 被 给 让 对 从 到 向 为 以 于 比
    跟 之 其 所 我 你 他 她 它 您 我们 你们 他们 她们 它们 自己 这 那 这个 那个 这些
    那些 这样 那样 这里 那里 这么 那么 什么 怎么 哪 谁 个 些 一 一个 一些 会 能 要 可以
    上 下 里 中 等
    這 這個 們 我們 還 與 個 對 從 為 會 過 嗎 給 讓 著""",
    "不 没 没有 不是 不会 不能 不要 无 未 别 沒 沒有 無",
)
RUSSIAN = _language(
    "Russian",
    """и в во на с со к у о об от до из за по для при про над под а но или что как это этот эта эти то тот
    так же бы ли я ты он она оно мы вы они меня мне нас нам его её ее их ему ей им мой наш свой все всё был
    была было были быть есть очень уже ещё еще только если когда где который здесь там тоже""",
    "не нет ни никогда ничего никто нельзя без",
    "два три четыре пять шесть семь восемь девять десять",
)
_IN_LATIN_LETTERS = (
    _language(
        "German",
        """der die das den dem des ein eine einen einem einer eines und oder aber doch dass weil wenn als wie
        ich du er sie es wir ihr mich mir uns sich mein meine dieser diese dieses ist sind war waren bin hat
        habe haben hatte wird werden wurde kann muss mit von zu zum zur für auf aus bei nach über um im in am
        an vom auch noch schon sehr nur so hier man was""",
        "nicht kein keine keinen keinem keiner keines nie niemals nichts niemand ohne kaum",
        "zwei drei vier fünf sechs sieben acht neun zehn",
    ),
    _language(
        "French",
        """le la les un une des du de au aux et ou mais donc que qui je tu il elle on nous vous ils elles me
        se ce cet cette ces mon ma mes son sa ses notre est sont était étaient été suis a ai ont avait avons
        dans sur avec pour par en à chez très trop plus aussi tout y ne c'est j'ai c'était""",
        "pas jamais rien aucun aucune sans non guère",
        "deux trois quatre cinq six sept huit neuf dix",
    ),
    _language(
        "Spanish",
        """el la los las un una unos del de al y o pero que porque como yo él ella me se lo le mi su este esta
        es son era fue está están estaba ha hay en con por para a muy más también todo""",
        "no nunca jamás nada nadie ningún ninguna sin ni tampoco",
        "dos tres cuatro cinco seis siete ocho nueve diez",
    ),
    _language(
        "Italian",
        """il lo la i gli le un una uno di del della dei al alla nel nella e ed o ma che perché come io mi si
        questo questa è sono era stato ha ho in con per da a molto più anche tutto""",
        "non mai niente nulla nessuno senza",
        "due tre quattro cinque sei sette otto nove dieci",
    ),
    _language(
        "Portuguese",
        """o a os as um uma de do da dos das no na ao e ou mas que porque como eu ele ela me se meu este esta
        isso é são era foi está estava tem em com por para muito mais também tudo""",
        "não nunca nada ninguém nenhum sem nem",
        "dois três quatro cinco seis sete oito nove dez",
    ),
    _language(
        "Dutch",
        """de het een en of maar dat die dit deze ik je hij zij ze we wij mijn is zijn was waren heeft heb
        wordt van met voor op in aan naar bij te er ook nog erg heel zeer""",
        "niet geen nooit niets niemand zonder",
        "twee drie vier vijf zes zeven acht negen tien",
    ),
)
# English uses these too, as words or in names and borrowed phrases, so they settle nothing.
_ALSO_ENGLISH = """
    die den war bin hat man pour par plus ma mon son sans non pas ai y e o el al la le les los las de des du
    del van von da di do dos con lo un en et au est era ha ho hay sin come met van op er erg heel dat die um
    em ed se mi si te je sa tu su os na ne ni im tout ya per sur sic yo ella mas nada sem com para dem mit aus
"""
_TELLING = frozenset(
    word for each in _IN_LATIN_LETTERS for word in each.function_words if not is_stop_word(word)
) - frozenset(_ALSO_ENGLISH.split())


def has_han(text: str) -> bool:
    return not text.isascii() and bool(_HAN.search(text))


@lru_cache(maxsize=64)
def language_of(text: str, is_english_word: Callable[[str], bool] | None = None) -> Language:
    """With the dictionary it also notices a language in Latin letters for which it has no list."""
    text = _ADDRESS.sub("", text[:_LONGEST_READ])
    words = (_ASCII_WORD if text.isascii() else _WORD).findall(text)
    if not text.isascii() and (language := _by_script(text, words)):
        return language
    lower = [word.lower() for word in words]
    is_accented = not text.isascii() and not all(map(str.isascii, lower))
    if (is_accented or not _TELLING.isdisjoint(lower) or "'est" in text) and (
        language := _by_function_words(text, lower)
    ):
        return language
    if is_english_word is None or len(words) < 4:
        return ENGLISH
    # Names, codes and single letters are in no dictionary, and say nothing.
    plain = [word for word in words if word.islower() and len(word) > 2]
    is_strange = len(plain) >= 3 and 4 * sum(map(is_english_word, plain)) <= len(plain)
    has_grammar = any(is_stop_word(word) for word in lower if len(word) > 2)
    return OTHER if is_strange and not has_grammar and (is_accented or len(plain) >= 5) else ENGLISH


def _by_script(text: str, words: list[str]) -> Language | None:
    others = [word for word in words if not _LATIN.search(word)]
    if 2 * len(others) <= len(words):
        return None
    if 2 * sum(map(has_han, others)) > len(others) and 10 * len(_KANA.findall(text)) < len(
        _HAN.findall(text)
    ):
        return CHINESE
    is_russian = all(regex.fullmatch(r"[а-яё]+", word.lower()) for word in others)
    return RUSSIAN if is_russian else OTHER


def _by_function_words(text: str, words: list[str]) -> Language | None:
    seen = set(words)
    best = max(_IN_LATIN_LETTERS, key=lambda each: len(seen & each.function_words))
    own = seen & best.function_words
    elisions = len(_ELISION.findall(text.lower())) if best.name == "French" else 0
    english = sum(is_stop_word(word) for word in seen - own if len(word) > 1)
    is_plain = any(len(word) > 3 for word in own & _TELLING) and len(words) <= 4
    evidence = len(own) + elisions
    is_told = bool(own & _TELLING) or elisions > 0 or evidence > 2
    return best if is_told and evidence > 2 * english and (evidence > 1 or is_plain) else None
