"""Decides whether a changed text still means the same. It never consults the victim.

A variant is cut into changes (change.py). Each gets a grade, from a rule (rules.py) if one applies, or else
from the helper models (signals.py). The grades add up to a verdict (grades.py). english.py runs these
steps for English, written/ grades texts that were written anew, and multilingual.py judges other
languages.
"""
