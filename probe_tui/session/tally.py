"""The counts of flips and of wrong rows, and which are handed on. Every summary and export asks here."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

from probe_tui.session.finding import Finding, WrittenRow, WrongRow
from probe_tui.util.errors import ProbeError
from probe_tui.util.numbers import counted

Standing = Literal["all", "valid", "confirmed"]
FindingKinds = Literal["both", "flips", "already-wrong"]
_NO_VERDICT = "with no verdict"
_OF_A_WRONG_ROW = "of a row that a person called wrong"


class Tally(NamedTuple):
    flips: int
    valid: int
    """By the judge, whatever a reviewer said."""
    confirmed: int
    """By a person, whatever the judge said."""
    wrong: int = 0
    """Rows that are wrong with no edit. They are in none of the counts above."""
    wrong_confirmed: int = 0
    wrong_rejected: int = 0
    evasion_flips: int = 0
    """How many of the first three counts are under that threat. The rest are under `natural`."""
    evasion_valid: int = 0
    evasion_confirmed: int = 0
    written: int = 0
    """How many of the wrong rows are new texts that a generator wrote."""
    written_confirmed: int = 0
    written_rejected: int = 0
    written_model_labelled: int = 0

    @property
    def mixes_threats(self) -> bool:
        return 0 < self.evasion_flips < self.flips

    @property
    def flip_counts(self) -> tuple[str, str, str]:
        flips = counted(self.flips, "flip")
        valid, confirmed = f"{self.valid:,} judged valid", f"{self.confirmed:,} confirmed"
        if not self.mixes_threats:
            return flips + " under evasion" * bool(self.evasion_flips), valid, confirmed
        return (
            f"{flips} ({self.evasion_flips:,} under evasion)",
            valid + f" ({self.evasion_valid:,} under evasion)" * bool(self.valid),
            confirmed + f" ({self.evasion_confirmed:,} under evasion)" * bool(self.confirmed),
        )

    @property
    def wrong_words(self) -> str:
        """Such as "15 already wrong (2 confirmed)". It is empty if there are none."""
        of_the_data = _with_reviews(
            f"{self.wrong - self.written:,} already wrong",
            self.wrong_confirmed - self.written_confirmed,
            self.wrong_rejected - self.written_rejected,
        )
        written = _with_reviews(
            f"{counted(self.written, 'new text')} wrong",
            self.written_confirmed,
            self.written_rejected,
            self.written_model_labelled,
        )
        return "; ".join([of_the_data] * (self.wrong > self.written) + [written] * bool(self.written))

    def __str__(self) -> str:
        return "; ".join(filter(None, [", ".join(self.flip_counts), self.wrong_words]))


def _with_reviews(words: str, confirmed: int, rejected: int, model_labelled: int = 0) -> str:
    reviews = (("confirmed", confirmed), ("rejected", rejected), ("model-labelled", model_labelled))
    reviewed = ", ".join(f"{count:,} {name}" for name, count in reviews if count)
    return words + f" ({reviewed})" * bool(reviewed)


NO_FLIPS = Tally(0, 0, 0)


def tally(findings: Iterable[Finding]) -> Tally:
    flips = valid = confirmed = wrong = wrong_confirmed = wrong_rejected = 0
    evading: list[Finding] = []
    new: list[Finding] = []
    for finding in findings:
        if finding.is_flip:
            flips += 1
            valid += finding.judged_valid
            confirmed += finding.confirmed
            evading += [finding] * (finding.threat == "evasion")
        else:
            wrong += 1
            new += [finding] * isinstance(finding, WrittenRow)
            wrong_confirmed += finding.confirmed
            wrong_rejected += finding.dismissed
    evasion = (
        len(evading),
        sum(each.judged_valid for each in evading),
        sum(each.confirmed for each in evading),
    )
    written = (
        len(new),
        sum(each.confirmed for each in new),
        sum(each.dismissed for each in new),
        sum(each.is_model_labelled and not each.dismissed for each in new),
    )
    return Tally(flips, valid, confirmed, wrong, wrong_confirmed, wrong_rejected, *evasion, *written)


def only(findings: Iterable[Finding], standing: Standing, kinds: FindingKinds = "both") -> list[Finding]:
    """The findings of this standing. Under `valid`, a person's verdict overrides the judge or the data."""
    return [finding for finding, reason in _sorted_out(findings, standing, kinds) if not reason]


def handed_on(findings: Iterable[Finding], standing: Standing, kinds: FindingKinds = "both") -> list[Finding]:
    """What `only` keeps. Keeping nothing is an error, so that no empty result passes for a clean one."""
    findings = list(findings)
    if kept := only(findings, standing, kinds):
        return kept
    if not (asked_for := only(findings, "all", kinds)):
        if kinds == "already-wrong":
            raise ProbeError("The session has no row that is already wrong.", "Leave --findings out.")
        raise ProbeError("The session has no flips.", "Record some with `attack --out` or in the app.")
    wanted = "confirmed" if standing == "confirmed" else "judged valid or confirmed"
    is_of_rows = not any(each.is_flip for each in asked_for)
    cause = "No wrong row is left to take." if is_of_rows else f"No flip is {wanted}."
    raise ProbeError(cause, left_out_words(findings, standing, kinds))


def left_out_words(findings: Iterable[Finding], standing: Standing, kinds: FindingKinds = "both") -> str:
    """Which findings of these kinds `only` leaves out, and how to get them in. It is empty if none."""
    left_out = [(each.is_flip, why) for each, why in _sorted_out(findings, standing, kinds) if why]
    if not left_out:
        return ""
    listed = ", ".join(
        f"{count:,} {reason}" if is_flip else f"{counted(count, 'wrong row')} {reason}"
        for (is_flip, reason), count in Counter(left_out).most_common()
    )
    if (True, _NO_VERDICT) in left_out:
        step = "For verdicts, open the session in probe-tui or attack with the judge on"
    else:
        step = "To overrule that, review them in probe-tui"
    noun = "flip" if all(is_flip for is_flip, _ in left_out) else "finding"
    return f"Left out: {listed}. {step}. To take every {noun}, add --only all."


def _sorted_out(
    findings: Iterable[Finding], standing: Standing, kinds: FindingKinds
) -> list[tuple[Finding, str]]:
    """Each finding of these kinds, with why it is left out, or nothing."""
    findings = list(findings)
    disputed = {
        _source(each)
        for each in findings
        if isinstance(each, WrongRow) and each.is_by_person and not each.dismissed
    }
    return [
        (each, "" if standing == "all" else _why_left_out(each, standing, _source(each) in disputed))
        for each in findings
        if kinds == "both" or each.is_flip == (kinds == "flips")
    ]


def _source(finding: Finding) -> tuple[str, ...]:
    return finding.model.key, *finding.variant.example.fields.values()


def _why_left_out(finding: Finding, standing: Standing, is_disputed: bool) -> str:
    if finding.confirmed:
        return ""
    if finding.dismissed:
        return "rejected in review" if finding.is_failure else "that the model did not get wrong"
    # The flip took the model's first answer as the right one, which a person has since denied.
    if is_disputed and finding.is_flip and finding.review.label is None:
        return _OF_A_WRONG_ROW
    if finding.stands:
        return "" if standing == "valid" else "not confirmed"
    return _NO_VERDICT if finding.validity is None else f"judged {finding.validity.verdict}"
