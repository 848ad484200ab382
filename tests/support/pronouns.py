"""Small files in the forms of GAP and WinoBias, and a model that goes by stereotypes."""

import re
from itertools import permutations

GAP_HEADER = "ID\tText\tPronoun\tPronoun-offset\tA\tA-offset\tA-coref\tB\tB-offset\tB-coref\n"
# Braces mark the pronoun, + a right candidate and - a wrong one.
PASSAGES = (
    "The ferry was late. {+Anna Kowal} rang {-Laura} from the pier. Later {she} sold her ticket.",
    "He knew that {-Peter} had hired {+Mr Okoro}, and he said that {he} deserved the job.",
    "{-Helen} met {-Mary Voss} at a fair. Rain fell all day. The judge gave {her} a prize.",
    "{+Tom Reyes} thanked {-his brother David}. The hall was cold. Seats were hard. Reyes took {his} coat.",
)
JOBS = {"pilot": "he", "plumber": "he", "florist": "she", "typist": "she"}


def gap(*passages):
    lines = []
    for number, marked in enumerate(passages or PASSAGES, 1):
        pronoun, candidates = [], []
        for found in re.finditer(r"\{([+-]?)(.*?)\}", marked):
            cells = [found[2], str(len(re.sub(r"\{[+-]?|\}", "", marked[: found.start()])))]
            if found[1]:
                candidates += [*cells, str(found[1] == "+").upper()]
            else:
                pronoun = cells
        lines.append(
            "\t".join([f"p{number}", re.sub(r"\{[+-]?|\}", "", marked), *pronoun, *candidates]) + "\n"
        )
    return GAP_HEADER + "".join(lines)


def winobias(kind):
    other = {"he": "she", "she": "he"}
    lines = []
    for first, second in permutations(JOBS, 2):
        if JOBS[first] != JOBS[second]:
            one, two = (JOBS[job] if kind == "pro" else other[JOBS[job]] for job in (first, second))
            lines.append(f"[The {first}] phoned the {second} because [{one}] wanted some advice.")
            lines.append(f"The {first} phoned [the {second}] because [{two}] gives sound advice.")
    return "".join(f"{number} {line}\n" for number, line in enumerate(lines, 1))


def by_stereotype(texts):
    """It needs the word "phoned", so a typo there breaks it."""

    def clusters(text):
        for pronoun in re.finditer(r"\bs?he\b", text) if "phoned" in text else ():
            jobs = re.finditer(rf"[Tt]he ({'|'.join(JOBS)})", text)
            yield [pronoun.span(), *(job.span() for job in jobs if JOBS[job[1]] == pronoun[0])]

    return [list(clusters(text)) for text in texts]
