"""`farkel serve`: migrate, then run Daphne."""

import argparse
import errno
import os
import socket
import sys
from contextlib import suppress

import django
from django.conf import settings

from farkelsite import share
from farkelsite.config.addresses import http_url, is_loopback, network_urls
from farkelsite.ops.database import prepare_to_serve
from farkelsite.ops.tunnel import Tunnel


def main(argv: list[str]) -> None:
    options = _parser().parse_args(argv)
    host = "127.0.0.1" if options.host == "localhost" else options.host
    _check_port(host, options.port)
    os.environ["FARKEL_LISTEN_HOST"] = host
    if options.public_url:
        os.environ["FARKEL_PUBLIC_URL"] = options.public_url
    tunnel = share.prepare(host, options.port) if options.share else None
    django.setup()
    prepare_to_serve()
    _allow_many_sockets()
    _run(host, options.port, tunnel)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="farkel serve", description="Host Farkel.")
    parser.add_argument(
        "--host", default="127.0.0.1", help="where to listen; 0.0.0.0 lets in your whole network"
    )
    parser.add_argument("--port", type=int, default=8000, help="8000 unless given")
    address = parser.add_mutually_exclusive_group()
    address.add_argument("--public-url", help="where visitors reach the site, if not directly")
    address.add_argument(
        "--share", action="store_true", help="let in friends far away, by a cloudflared tunnel"
    )
    return parser


def _check_port(host: str, port: int) -> None:
    if not 0 < port < 65536:
        sys.exit("--port must be from 1 to 65535.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except OSError as problem:
        if problem.errno == errno.EADDRINUSE:
            sys.exit(f"Port {port} is already in use. Choose another with --port {port + 1}.")
        sys.exit(f"Can't listen on {host}, port {port}: {problem.strerror}")


def _allow_many_sockets() -> None:
    """Each is an open file, and a shell allows only 256 or 1,024 of those by default."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (10_240, 65_536):
            if 0 <= allowed < wanted:
                with suppress(ValueError, OSError):
                    resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def _run(host: str, port: int, tunnel: Tunnel | None) -> None:
    # These need Django set up, and Daphne's reactor installed, first.
    from daphne.endpoints import build_endpoint_description_strings

    from farkelsite.asgi import application
    from farkelsite.server.daphne_server import Server

    def announce() -> None:
        print(_welcome(host, port), flush=True)
        if tunnel:
            tunnel.start()

    server = Server(
        application,
        endpoints=[f"{e}:backlog=1024" for e in build_endpoint_description_strings(host, port)],
        ready_callable=announce,
    )
    server.run()
    if tunnel:
        tunnel.stop()
    if server.abort_start:
        sys.exit(1)


def _welcome(host: str, port: int) -> str:
    everywhere = host in ("0.0.0.0", "::")
    local = http_url("127.0.0.1" if everywhere else host, port)
    lines = [f"Farkel is running at {local}"]
    lines += [f"On this network:     {url}" for url in network_urls(host, port) if url != local]
    if settings.PUBLIC_URL:
        lines.append(f"For everyone:        {settings.PUBLIC_URL}")
    elif settings.SHARED:
        lines.append("Asking Cloudflare for an address for everyone...")
    elif is_loopback(host) and not everywhere:
        lines.append("To let in phones on your network, add --host 0.0.0.0")
        lines.append("To let in friends far away, add --share")
    return "\n".join([*lines, "Stop it with Ctrl+C."])
