"""What is kept from each release, in a folder named for its version.

sqlite/data/     a site's whole data folder
postgres/data/   the data folder of a second site, whose database is postgres/dump.sql
*/answers.json   who played on that site, and what the release told them
farkel.backup    of the first site
records/         a finished game's record in each form that 0.1.0 lacked
record.json      a finished game's record, as downloaded
bot.py           the release's examples/bot.py
interface.md     what it offered as public

All but the last three are compressed: read them with `xz -dc`.
"""

import json
import lzma
from pathlib import Path

HERE = Path(__file__).parent
RELEASES = sorted(path for path in HERE.glob("[0-9]*") if path.is_dir())
FIRST, *LATER = RELEASES


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    Path(f"{path}.xz").write_bytes(lzma.compress(content))


def read(path):
    return lzma.decompress(Path(f"{path}.xz").read_bytes())


def answers(release, site):
    return json.loads(read(release / site / "answers.json"))


def pack(folder, kept):
    for file in folder.rglob("*"):
        if file.is_file():
            write(kept / file.relative_to(folder), file.read_bytes())


def unpack(kept, folder):
    for packed in kept.rglob("*.xz"):
        file = folder / packed.relative_to(kept).with_suffix("")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(lzma.decompress(packed.read_bytes()))
