"""Firefox and WebKit behind one interface. Their elements already have the same methods."""

import os
import shutil

from marionette_driver.errors import MarionetteException
from marionette_driver.marionette import Marionette
from selenium.common import WebDriverException
from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService

from tests.support.services import free_port

DRIVER_ERRORS = (MarionetteException, WebDriverException)


class Firefox:
    def __init__(self, folder):
        profile = folder / "profile"
        # Its toolbars would keep the window wider than a phone.
        _write(profile / "chrome/userChrome.css", "* { min-width: 0 !important }")
        self.driver = Marionette(
            bin=_program("firefox-esr", "firefox"),
            app="fxdesktop",
            port=free_port(),
            headless=True,
            profile=str(profile),
            gecko_log=str(folder / "firefox.log"),
            prefs={
                "toolkit.legacyUserProfileCustomizations.stylesheets": True,
                "ui.useOverlayScrollbars": 1,
            },
        )
        self.version = self.driver.start_session()["browserVersion"]
        self.go, self.close = self.driver.navigate, self.driver.cleanup

    def run(self, script, *arguments):
        return self.driver.execute_script(script, arguments, sandbox=None)

    def picture(self):
        return self.driver.screenshot(format="binary", full=False)


class WebKit:
    def __init__(self, folder):
        # As for Firefox.
        _write(folder / "gtk-3.0/gtk.css", "* { min-width: 0; padding: 0 }")
        service = WebKitGTKService(
            _program("WebKitWebDriver"),
            log_output=str(folder / "webkit.log"),
            env=os.environ | {"XDG_CONFIG_HOME": str(folder)},
        )
        self.driver = WebKitGTK(WebKitGTKOptions(), service)
        self.version = self.driver.capabilities["browserVersion"]
        self.go, self.close = self.driver.get, self.driver.quit
        self.run = self.driver.execute_script

    def picture(self):
        return self.driver.get_screenshot_as_png()


def _program(*names):
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    raise SystemExit(f"{names[0]} is not installed.")


def _write(path, text):
    path.parent.mkdir(parents=True)
    path.write_text(text)
