"""A page's scripts as one file and its stylesheets as another, joined when first asked for.

The table has ninety modules, and over HTTP/1.1 each six of them would cost a round trip. A bundler
would be a build step. This knows only `import { a } from`, a bare `import`, and `export` before a
declaration, and refuses any other form.
"""

import posixpath
import re
from collections.abc import Sequence
from functools import cache

from farkelsite.config.assets import STATIC_DIR

_IMPORT = re.compile(r'^import (?:(\{\s*\w+(?:,\s*\w+)*,?\s*\}) from )?"(\.[^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?function|const|class) (\w+|\{[\w,: ]+\})", re.MULTILINE)
_OTHER_FORM = re.compile(r"^(import|export)\b.*|\bimport(\(|\.meta).*", re.MULTILINE)
_CSS_URL = re.compile(r'url\("(\.[^"]+)"\)')
_ADDRESS = re.compile(r"joined/([\w.,]+)\.(css|js)")
_MOST_FILES = 40


def address_of(paths: Sequence[str]) -> str:
    """Under STATIC_URL. `css/home.css` and `css/site/base.css` are `joined/home,site.base.css`."""
    kind = paths[0].partition("/")[0]
    names = (path.removeprefix(f"{kind}/").removesuffix(f".{kind}") for path in paths)
    return f"joined/{','.join(name.replace('/', '.') for name in names)}.{kind}"


def paths_at(address: str) -> tuple[str, ...]:
    """The reverse of `address_of`, or nothing if a file is unknown."""
    if not (found := _ADDRESS.fullmatch(address)):
        return ()
    names, kind = found[1].split(","), found[2]
    paths = tuple(f"{kind}/{name.replace('.', '/')}.{kind}" for name in names)
    return paths if len(paths) <= _MOST_FILES and _known_paths().issuperset(paths) else ()


def joined(paths: Sequence[str]) -> str:
    if paths[0].endswith(".css"):
        return "".join(map(_stylesheet, paths))
    blocks: dict[str, str] = {}
    for path in paths:
        _add_module(path, blocks)
    return "const $exports = {};\n" + "".join(blocks.values())


def _stylesheet(path: str) -> str:
    """With its fonts and pictures addressed from `joined/`, wherever it lies itself."""
    return _CSS_URL.sub(lambda found: f'url("../{_beside(path, found[1])}")', _text_of(path))


def _beside(path: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(path, "..", relative))


def _add_module(path: str, blocks: dict[str, str], importers: tuple[str, ...] = ()) -> None:
    """After all that it imports, which is the order in which a browser would run them."""
    if path in importers:
        raise ValueError(f"{path} imports itself, by way of {importers[-1]}.")
    if path in blocks:
        return

    def take_import(found: re.Match[str]) -> str:
        imported = _beside(path, found[2])
        _add_module(imported, blocks, (*importers, path))
        return f'const {found[1]} = $exports["{imported}"];' if found[1] else ""

    text = _IMPORT.sub(take_import, _text_of(path))
    declared = ", ".join(names.strip("{ }") for _, names in _EXPORT.findall(text))
    exported = re.sub(r"\w+: ", "", declared)  # `const { a: b } =` declares b
    text = _EXPORT.sub(r"\1 \2", text)
    if other := _OTHER_FORM.search(text):
        raise ValueError(f"{path} can't be joined to other modules: {other[0]}")
    blocks[path] = f'{{ // {path}\n{text}$exports["{path}"] = {{ {exported} }};\n}}\n'


def _text_of(path: str) -> str:
    return (STATIC_DIR / path).read_text(encoding="utf-8")


@cache
def _known_paths() -> frozenset[str]:
    paths = frozenset(path.relative_to(STATIC_DIR).as_posix() for path in STATIC_DIR.rglob("*"))
    # That one holds only types.
    return paths - {"js/types.js"}
