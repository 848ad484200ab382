"""Imports NLTK without SciPy and scikit-learn, which it would load for parts that nothing here uses.

That takes two seconds off each of the many processes that the tests start.
"""

import sys

_HIDDEN = [name for name in ("scipy", "sklearn") if name not in sys.modules]

sys.modules.update(dict.fromkeys(_HIDDEN))
import nltk  # noqa: E402, F401

for name in _HIDDEN:
    del sys.modules[name]
