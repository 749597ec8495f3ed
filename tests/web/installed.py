"""Make a move on the page of an installed copy: python -m tests.web.installed PROGRAM"""

import os
import sys
import tempfile
from contextlib import chdir

from tests.server.table import Table
from tests.web.browser import chromium
from tests.web.phone import Phone


def main(program):
    with tempfile.TemporaryDirectory() as home, chdir(home), chromium() as browser:
        os.environ["KCORNER_HOME"] = home
        with Table("--players", "2", "--seed", "1", program=[program]) as table:
            phone = Phone(browser, table.facts["seats"][0]["link"])
            phone.page.get_by_label("What is your name?").fill("Ann")
            phone.tap("Sit down").tap("I'm ready").wait_for("Your turn").tap("Pass, pay 1 chip")
            phone.page.wait_for_selector("text=You pass", state="attached")
            assert "p1 end" in table.moves and not phone.errors
            assert phone.page.locator(".held .card").first.bounding_box()["width"] > 44
            print(phone.page.locator("#page").aria_snapshot())


if __name__ == "__main__":
    main(sys.argv[1])
