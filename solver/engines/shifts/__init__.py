"""From one solution to the shortest, for any number of states.

Every solution is one solution plus a sum of quiet patterns. Such a sum is a shift.
"""

from .choice import MAX_LISTED, choose_search
from .group import Group

__all__ = ["MAX_LISTED", "Group", "choose_search"]
