"""Serving static files: compressed, joined, and cached for good."""

import asyncio
import gzip
import re
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseNotAllowed
from django.utils.cache import patch_cache_control
from servestatic.middleware import ServeStaticMiddleware

from farkelsite.http.joined_files import joined, paths_at

_A_YEAR = 365 * 24 * 60 * 60
_READING = ("GET", "HEAD")
_HASHED_FOLDERS = ("css/", "js/", "img/", "fonts/")
_TEXT = (".css", ".js", ".json", ".map", ".svg", ".txt")
_ACCEPTS_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))")


class StaticFilesMiddleware(ServeStaticMiddleware):  # type: ignore[misc]
    """Lets browsers keep our own files for good, since STATIC_URL changes when any of them does.

    ServeStatic compresses only in a build step, so this does it on a file's first use.
    """

    async def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if paths := paths_at(request.path_info.removeprefix(self.static_prefix)):
            return await _serve_joined(paths, request)
        response: HttpResponseBase = await super().__call__(request)
        return response

    # The middleware ignores SERVESTATIC_IMMUTABLE_FILE_TEST.
    def immutable_file_test(self, path: str, url: str) -> bool:
        name = url.removeprefix(self.static_prefix)
        return name.startswith(_HASHED_FOLDERS) and not settings.SERVESTATIC_AUTOREFRESH

    async def aserve(self, static_file: Any, request: HttpRequest) -> HttpResponseBase:
        response: HttpResponseBase
        if _wants_whole_text_gzipped(request) and not static_file.is_not_modified(request.META):
            path, headers = static_file.get_path_and_headers({})
            body = await asyncio.to_thread(_gzipped, path)
            encoded = {"Content-Encoding": "gzip", "Content-Length": len(body)}
            response = HttpResponse(body, headers=dict(headers) | encoded)
        else:
            response = await super().aserve(static_file, request)
        response["Vary"] = "Accept-Encoding"
        return response


async def _serve_joined(paths: tuple[str, ...], request: HttpRequest) -> HttpResponse:
    if request.method not in _READING:
        return HttpResponseNotAllowed(_READING)
    compressed = _accepts_gzip(request)
    body = await asyncio.to_thread(_joined_bytes, paths, compressed)
    kind = "css" if paths[0].endswith(".css") else "javascript"
    headers = {"Content-Length": len(body), "Vary": "Accept-Encoding"}
    headers |= {"Content-Encoding": "gzip"} if compressed else {}
    response = HttpResponse(body, f"text/{kind}; charset=utf-8", headers=headers)
    patch_cache_control(response, public=True, max_age=_A_YEAR, immutable=True)
    return response


@lru_cache(maxsize=200)
def _joined_bytes(paths: tuple[str, ...], compressed: bool) -> bytes:
    body = joined(paths).encode()
    return gzip.compress(body, compresslevel=6, mtime=0) if compressed else body


def _accepts_gzip(request: HttpRequest) -> bool:
    return bool(_ACCEPTS_GZIP.search(request.headers.get("Accept-Encoding", "")))


def _wants_whole_text_gzipped(request: HttpRequest) -> bool:
    return (
        not settings.SERVESTATIC_AUTOREFRESH
        and request.method == "GET"
        and request.path.endswith(_TEXT)
        and "Range" not in request.headers
        and _accepts_gzip(request)
    )


@cache
def _gzipped(path: str) -> bytes:
    return gzip.compress(Path(path).read_bytes(), mtime=0)
