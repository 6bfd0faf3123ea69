"""The one way for solving to leave the event loop: a queue that keeps small requests prompt."""

from .attempt import Task
from .line import Ticket
from .queue import DEADLINE_SECONDS, Work

__all__ = ["DEADLINE_SECONDS", "Task", "Ticket", "Work"]
