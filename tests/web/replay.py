"""Runs the trace replayer with `--via web`, but in one browser tab for all the traces.

    replay.py PATH/TO/tools/replay [its options]

By itself the tool starts Chromium for each trace, which takes longer than the playing.
"""

import runpy
import shutil
import sys

from playwright.sync_api import sync_playwright

main = runpy.run_path(sys.argv.pop(1))["main"]
tool = main.__globals__

with sync_playwright() as driver:
    browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
    tab = browser.new_page(viewport={"width": 360, "height": 240})

    def play_page(page, typed):
        tab.goto(page.as_uri())
        return tab.evaluate(tool["TYPE_LINES"], typed.splitlines())

    tool["play_page"] = play_page
    sys.argv += ["--via", "web"]
    sys.exit(main())
