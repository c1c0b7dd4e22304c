from games.models.career import Career, Rivalry
from games.models.change import Change
from games.models.chat import ChatMessage
from games.models.rating import Rating
from games.models.result import Result
from games.models.seat import Seat
from games.models.table import Status, Table
from games.models.ticket import Ticket

__all__ = [
    "Career",
    "Change",
    "ChatMessage",
    "Rating",
    "Result",
    "Rivalry",
    "Seat",
    "Status",
    "Table",
    "Ticket",
]
