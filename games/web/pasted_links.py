"""Addresses as people pass them on: with the end of a sentence, a slash, or in capitals."""

from urllib.parse import quote, unquote_plus

import regex
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.urls import is_valid_path
from django.utils.encoding import escape_uri_path

from farkelsite.http.handlers import Handler

# Punctuation, emoji and spaces, but not what a token or a query can end in.
_MARK = r"[[\p{P}\p{S}\p{Cf}\s\N{VARIATION SELECTOR-16}]--[-_=]]"
_MARKS_AT_END = regex.compile(rf"(?rV1){_MARK}*\Z")
# "/t/CODE's", or the end of _italics_. A token or a name may end so, so these go only after a 404.
_SUFFIX = regex.compile(r"(?ri)(['’]s|[-_=]+)\Z")
# A browser gives up after about twenty redirects.
_MOST_MARKS_IN_A_NAME = 12
_NOT_FOR_PEOPLE = regex.compile(r"/admin/|/api/(?!docs)")
# The site's own links and forms put any text in these.
_FREE_TEXT = ("next=", "code=")


def forgive_pasted_links(get_response: Handler) -> Handler:
    """Middleware that redirects to the page that was meant, and only ever to one of the site's."""

    def forgiving(request: HttpRequest) -> HttpResponseBase:
        if request.method not in ("GET", "HEAD") or _NOT_FOR_PEOPLE.match(request.path):
            return get_response(request)
        path, query = request.path, request.META.get("QUERY_STRING", "")
        meant_path, meant_query = _path_meant(path), _query_meant(query)
        if meant_path and (meant_path, meant_query) != (path, query):
            return _redirect(meant_path, meant_query)
        response = get_response(request)
        if response.status_code != 404:
            return response
        # Only a name still has its marks. Some may be its own, so they go one at a time.
        if meant_path and path != _unmarked(path):
            return _redirect(path[:-1][: len(_unmarked(path)) + _MOST_MARKS_IN_A_NAME], query)
        shorter = _path_meant(_SUFFIX.sub("", _unmarked(path)))
        if shorter and shorter != path:
            return _redirect(shorter, query)
        return response

    return forgiving


def _path_meant(path: str) -> str | None:
    """Parts go into lower case from the left only until a page is found: a token keeps its case."""
    path = regex.sub("/{2,}", "/", path)
    bare = _unmarked(path) or "/"
    parts = bare.split("/", 4)
    for lowered in range(1, len(parts) + 1):
        reading = "/".join([*map(str.lower, parts[:lowered]), *parts[lowered:]])
        if page := is_valid_path(reading):
            return reading + path[len(bare) :] if page.url_name == "profile" else reading
    return None


def _query_meant(query: str) -> str:
    # As copied out of a page's or a mail's source.
    query = regex.sub("&(amp(;|%3[Bb]))+", "&", query)
    others, joint, last = query.rpartition("&")
    text = unquote_plus(last)
    if text.startswith(_FREE_TEXT) or text == _unmarked(text):
        return query
    return others + joint + quote(_unmarked(text), safe="=")


def _unmarked(text: str) -> str:
    marks = _MARKS_AT_END.match(text)
    return text[: marks.start()] if marks else text


def _redirect(path: str, query: str) -> HttpResponseRedirect:
    return HttpResponseRedirect(escape_uri_path(path) + (query and f"?{query}"))
