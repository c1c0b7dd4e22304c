"""The rows, a file for each subject. Other code imports them from here."""

from games.models.block import Block
from games.models.career import Career, Rivalry
from games.models.change import Change
from games.models.chat import ChatMessage
from games.models.daily import DailyGame, Day
from games.models.group import Bar, Device, Group, Member, Tally
from games.models.job import Job, JobLane
from games.models.notification import Look, MailSubscription, PushDevice, PushKey
from games.models.practice import Answer, Card, Question, SearchedGame
from games.models.rating import Rating
from games.models.result import Result
from games.models.review import Review
from games.models.saved_rules import SavedRuleSet
from games.models.seat import HeldSeat, Seat, SeatRequest
from games.models.solution import Solution
from games.models.table import DeadlineLane, Status, Table
from games.models.ticket import Ticket
from games.models.tournament import Entrant, Placing, Tournament
from games.models.uptime import Uptime

__all__ = [
    "Answer",
    "Bar",
    "Block",
    "Card",
    "Career",
    "Change",
    "ChatMessage",
    "DailyGame",
    "Day",
    "DeadlineLane",
    "Device",
    "Entrant",
    "Group",
    "HeldSeat",
    "Job",
    "JobLane",
    "Look",
    "MailSubscription",
    "Member",
    "Placing",
    "PushDevice",
    "PushKey",
    "Question",
    "Rating",
    "Result",
    "Review",
    "Rivalry",
    "SavedRuleSet",
    "SearchedGame",
    "Seat",
    "SeatRequest",
    "Solution",
    "Status",
    "Table",
    "Tally",
    "Ticket",
    "Tournament",
    "Uptime",
]
