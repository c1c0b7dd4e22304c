import re

import pytest
from django.conf import settings

from farkelsite.config.assets import STATIC_DIR
from farkelsite.http import joined_files
from farkelsite.http.joined_files import address_of, joined, paths_at

MODULES = sorted(p.relative_to(STATIC_DIR).as_posix() for p in STATIC_DIR.glob("js/**/*.js"))
MODULES.remove("js/types.js")


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.setattr(joined_files, "STATIC_DIR", tmp_path)

    def write(**modules):
        for name, text in modules.items():
            (tmp_path / f"{name}.js").write_text(text)

    return write


def test_every_module_can_be_joined_and_comes_once():
    assert sorted(re.findall(r"^\{ // (.+)", joined(MODULES), re.MULTILINE)) == MODULES


def test_every_file_has_an_address_that_leads_back_to_it():
    sheets = [p.relative_to(STATIC_DIR).as_posix() for p in STATIC_DIR.glob("css/**/*.css")]
    for path in MODULES + sheets:
        assert paths_at(address_of([path, path])) == (path, path)


def test_a_joined_stylesheet_still_finds_its_fonts_and_pictures():
    sheets = [p.relative_to(STATIC_DIR).as_posix() for p in STATIC_DIR.glob("css/**/*.css")]
    wanted = re.findall(r'url\("\.\./(.+?)"\)', joined(sheets))
    assert "fonts/bitter.woff2" in wanted
    assert [path for path in wanted if not (STATIC_DIR / path).is_file()] == []


def test_a_module_follows_what_it_imports_and_keeps_its_other_names_to_itself(write):
    write(
        a='import "./c.js";\nimport {\n  one,\n} from "./b.js";\nconst own = one;\n',
        b="export const { first: one, two } = {};\nexport async function three() {}\n",
        c="",
    )
    assert joined(["a.js", "b.js"]).splitlines() == [
        "const $exports = {};",
        *["{ // c.js", '$exports["c.js"] = {  };', "}"],
        *["{ // b.js", "const { first: one, two } = {};", "async function three() {}"],
        *['$exports["b.js"] = { one, two, three };', "}"],
        *["{ // a.js", "", "const {", "  one,", '} = $exports["b.js"];', "const own = one;"],
        *['$exports["a.js"] = {  };', "}"],
    ]


@pytest.mark.parametrize(
    "line",
    [
        "export let changing = 1;",
        "export default 1;",
        "export { one };",
        'import * as b from "./b.js";',
        'import { one as two } from "./b.js";',
        'const later = import("./b.js");',
        'import "./a.js";',
    ],
)
def test_what_would_mean_something_else_once_joined_is_refused(write, line):
    write(a=f"{line}\n", b="")
    with pytest.raises(ValueError, match=r"a\.js"):
        joined(["a.js"])


@pytest.mark.parametrize(
    "name", ["nothing.js", "knock,.js", "...manage.js", "home.js", "knock," * 40 + "knock.js"]
)
@pytest.mark.django_db
def test_only_the_sites_own_files_are_joined(client, name):
    assert client.get(f"{settings.STATIC_URL}joined/{name}").status_code == 404


def test_joined_files_are_only_for_reading(client):
    address = f"{settings.STATIC_URL}joined/page.main.js"
    assert [ask(address).status_code for ask in (client.head, client.post)] == [200, 405]


@pytest.mark.django_db
def test_under_runserver_the_files_stay_apart(client, settings):
    settings.SERVESTATIC_AUTOREFRESH = False
    assert client.get("/rules").text.count('type="module"') == 1
    settings.SERVESTATIC_AUTOREFRESH = True
    assert "js/rules/picker.js" in client.get("/rules").text
    assert "joined/" not in client.get("/").text
