"""Everything that happens in a session. The screen, the file and all output fold this one stream.

These structs are the session file's schema: a field may be added with a default, never renamed.
"""

# Each module ends with the union of its events, so a new one is listed in one place.
# ruff: noqa: F403, F405

from probe_tui.core.events.base import *
from probe_tui.core.events.batches import *
from probe_tui.core.events.boards import *
from probe_tui.core.events.context import *
from probe_tui.core.events.findings import *
from probe_tui.core.events.rounds import *
from probe_tui.core.events.searches import *
from probe_tui.core.events.sentences import *

Event = (
    AboutContext | AboutSentences | AboutFindings | AboutSearches | AboutBatches | AboutBoards | AboutRounds
)
