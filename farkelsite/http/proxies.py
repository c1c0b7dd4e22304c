"""Seeing through a proxy or a tunnel to the visitor, for pages and sockets alike."""

from ipaddress import IPv4Address, IPv6Address, ip_address

from django.conf import settings

from farkelsite.http.bare_asgi import Scope, header


def as_the_visitor_sent_it(scope: Scope) -> Scope:
    """The scope with the visitor's own address and scheme."""
    if not settings.PUBLIC_URL and not settings.TRUSTED_PROXIES:
        return scope
    client, scheme = scope.get("client"), ""
    if client and _is_trusted(_address(client[0])):
        client = (_visitor(header(scope, b"x-forwarded-for")) or client[0], client[1])
        scheme = header(scope, b"x-forwarded-proto").split(",")[0].strip().lower()
    # Unless a proxy says otherwise, whoever asks for the public address has used its scheme.
    asked_for = f"https://{header(scope, b'host').lower().removesuffix(':443')}"
    secure = scheme in ("https", "wss") if scheme else asked_for == settings.PUBLIC_URL
    plain = "ws" if scope["type"] == "websocket" else "http"
    return scope | {"client": client, "scheme": f"{plain}s" if secure else plain}


def _visitor(forwarded_for: str) -> str | None:
    """Each proxy adds its caller at the end. What comes before a stranger may be made up."""
    visitor = None
    for hop in reversed(forwarded_for.split(",")):
        if (address := _address(hop.strip())) is None:
            break
        visitor = str(address)
        if not _is_trusted(address):
            break
    return visitor


def _address(text: str) -> IPv4Address | IPv6Address | None:
    # Some proxies add the port.
    if text.startswith("["):
        text = text[1:].partition("]")[0]
    elif text.count(":") == 1:
        text = text.partition(":")[0]
    try:
        address = ip_address(text.partition("%")[0])
    except ValueError:
        return None
    return (isinstance(address, IPv6Address) and address.ipv4_mapped) or address


def _is_trusted(address: IPv4Address | IPv6Address | None) -> bool:
    return address is not None and any(address in network for network in settings.TRUSTED_PROXIES)
