"""From one solution to the shortest, for any number of states.

Every solution is one solution plus a sum of quiet patterns. Such a sum is a shift.
"""

from .choice import MAX_LISTED, choose_search
from .counting import NEVER, nth_least
from .group import Group

__all__ = ["MAX_LISTED", "NEVER", "Group", "choose_search", "nth_least"]
