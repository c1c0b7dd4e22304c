"""Messages as the text that is sent."""

from django.core.serializers.json import DjangoJSONEncoder

from farkelsite.http.reader_language import in_language
from games.protocol.messages import ServerMessage

# Django's encoder words a lazy string, in the language that is active.
_compact = DjangoJSONEncoder(separators=(",", ":")).encode


def encode(message: ServerMessage) -> str:
    return _compact(message)


def encode_in(language: str, message: ServerMessage) -> str:
    return in_language(language, lambda: encode(message))
