"""Verdicts on texts that a generator wrote, whose edits cannot be judged one at a time. See docs/judge.md.

grammar.py asks whether a text is sound English, meaning.py measures it against its original, and verdicts.py
joins the two. benchmarks/written_judge.py fits their weights.
"""
