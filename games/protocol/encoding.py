"""Messages as the text that is sent."""

from django.core.serializers.json import DjangoJSONEncoder
from django.utils import translation

from games.protocol.messages import ServerMessage

# Django's encoder words a lazy string, in the language that is active.
_compact = DjangoJSONEncoder(separators=(",", ":")).encode


def encode(message: ServerMessage) -> str:
    return _compact(message)


def encode_in(language: str, message: ServerMessage) -> str:
    if language == translation.get_language():
        return encode(message)
    with translation.override(language):
        return encode(message)
