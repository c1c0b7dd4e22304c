from contextlib import contextmanager
from types import SimpleNamespace

from tests.support.mail import MailServer
from tests.support.push_service import PushService


@contextmanager
def outside_world():
    """A push service and a mail server, and the settings that lead a site to them."""
    with PushService() as push, MailServer() as mail:
        settings = {
            "FARKEL_PUSH_ORIGINS": push.origin,
            "FARKEL_EMAIL_URL": f"smtp://127.0.0.1:{mail.server_address[1]}",
        }
        yield SimpleNamespace(push=push, mail=mail, settings=settings)
