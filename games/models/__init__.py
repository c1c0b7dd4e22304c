from games.models.change import Change
from games.models.chat import ChatMessage
from games.models.seat import Seat
from games.models.table import Status, Table
from games.models.ticket import Ticket

__all__ = ["Change", "ChatMessage", "Seat", "Status", "Table", "Ticket"]
