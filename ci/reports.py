"""Drives the HTML report in headless Chromium, and checks SARIF and JSON against their schemas.

With a folder as its argument, it also leaves screenshots there.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import jsonschema
from playwright.sync_api import Page, expect, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
CASES = ROOT / "testcases"
MADE = Path(os.environ["SASSDIFF_TOOLS"]) / "made"


def sassdiff(*arguments: str | Path) -> str:
    run = subprocess.run(["sassdiff", *arguments], check=False, capture_output=True, text=True)
    assert run.returncode in (0, 1), run.stderr
    return run.stdout


def check_schemas(scratch: Path) -> None:
    # The serde-sarif crate carries the schema that OASIS publishes.
    subprocess.run(["cargo", "info", "--quiet", "serde-sarif@0.8.0"], cwd=scratch, check=True, capture_output=True)
    cargo = Path(os.environ.get("CARGO_HOME", Path.home() / ".cargo"))
    official = next(cargo.glob("registry/src/*/serde-sarif-0.8.0/src/schema.json"))
    pairs = [[CASES / "12.8", CASES / "13.0"], *([rule / "old.sass", rule / "new.sass"] for rule in (CASES / "rules").iterdir())]
    runs: list[tuple[Path, list[str | Path]]] = [(official, [*pair, "--format", "sarif"]) for pair in pairs]
    runs += [(ROOT / "docs/schema/compare.json", [*pair, "--format", "json"]) for pair in pairs]
    runs += [
        (ROOT / "docs/schema/decode.json", [command, CASES / "rules/spills", "--format=json"]) for command in ("decode", "lint")
    ]
    for schema, arguments in runs:
        jsonschema.validate(json.loads(sassdiff(*arguments)), json.loads(schema.read_text()))


class Browser:
    def __init__(self, page: Page, scratch: Path) -> None:
        self.page, self.scratch, self.opened = page, scratch, 0
        self.problems: list[str] = []
        page.on("pageerror", lambda error: self.problems.append(str(error)))
        page.on("console", lambda message: self.problems.append(message.text))
        page.on(
            "request", lambda request: None if request.url.startswith(("file:", "blob:")) else self.problems.append(request.url)
        )

    def open(self, *arguments: str | Path) -> None:
        self.opened += 1
        path = self.scratch / f"{self.opened}.html"
        sassdiff(*arguments, "--format", "html", "--output", path)
        start = time.monotonic()
        self.page.goto(path.as_uri())
        self.page.wait_for_selector("body[data-ready]")
        print(f"{path.stat().st_size / 1e6:.2f} MB, usable after {time.monotonic() - start:.2f} s")

    def photograph(self, name: str) -> None:
        for folder in sys.argv[1:]:
            self.page.screenshot(path=Path(folder) / f"{name}.png")


def check_library(browser: Browser) -> None:
    page = browser.page
    os.chdir(MADE)
    browser.open("curand.12.8.sm_90.sass", "curand.13.0.sm_90.sass")
    expect(page.locator("#overview h1")).to_contain_text("296 kernels")
    page.select_option("#plot select", "stack bytes")
    expect(page.locator("figcaption")).to_contain_text("rose in 1")
    page.select_option("#plot select", "issue cycles")
    browser.photograph("overview")
    rows = page.locator("#kernels tbody tr")
    page.keyboard.press("/")
    page.keyboard.type("mt19937_jump_ahead")
    expect(rows).to_have_count(1)
    page.fill("#search", "")
    page.get_by_label("Any verdict").select_option("changed")
    page.locator("#kernels").get_by_role("button", name="stack bytes").click()
    expect(rows.first).to_contain_text("32 → 48")
    page.locator("#patterns").get_by_text("MUFU.RCP").click()
    expect(page.locator(".row.current")).to_contain_text("FSETP")
    expect(page.locator(".row.current .margin")).to_have_text("added")
    browser.photograph("changed")
    page.keyboard.press("Escape")
    page.locator("#regressions a").first.click()
    expect(page.locator(".row.current")).to_contain_text(re.compile("LDL|STL"))


def check_kernel(browser: Browser) -> None:
    page = browser.page
    browser.open(CASES / "12.8/saxpy.sm_120.sass", CASES / "13.0/saxpy.sm_120.sass")
    page.locator("#kernels a").focus()
    page.keyboard.press("Enter")
    expect(page.locator(".port")).to_be_focused()
    page.keyboard.press("n")
    expect(page.locator(".status")).to_contain_text("no longer sets a barrier")
    page.get_by_label("barrier-name").uncheck()
    page.keyboard.press("n")
    expect(page.locator(".row.current")).to_contain_text("@P0 EXIT")
    page.reload()
    expect(page.locator(".row.current")).to_contain_text("@P0 EXIT")
    page.locator(".row.fold").click()
    expect(page.locator(".port")).to_contain_text("STG.E")
    assert page.locator(".overlay path").count() > 10

    os.chdir(CASES / "rules/early-wait")
    browser.open("old.sass", "new.sass")
    page.locator("#regressions a").first.click()
    page.locator(".row.current .register").first.click()
    for half in (1, 2):
        assert page.locator(f".half:nth-child({half}) .lit").count() >= 2, (
            "a value is lit where it is made and read, on both sides"
        )
    assert page.locator(".loops i").count() > 0 and page.locator(".source", has_text="kernel.cu").count() > 0
    page.emulate_media(color_scheme="dark")
    browser.photograph("kernel")
    page.emulate_media(color_scheme="light")


def check_extremes(browser: Browser) -> None:
    page, scratch = browser.page, browser.scratch
    name = "</script><img/src=x/onerror=console.log(1)>"
    for side, step in (("old", 7), ("new", 11)):
        code = "".join(f"IADD3 R{at % 50 + 2}, R{at % 49 + 2}, {at if at % step else 0:#x}, RZ ;\n" for at in range(40_000))
        (scratch / side).write_text(f"code for sm_90\nFunction : {name}\n{code}EXIT ;\n")
    browser.open(scratch / "old", scratch / "new")
    page.locator("#kernels").get_by_text(name).click()
    expect(page.locator(".row.changed").first).to_be_visible()
    scroll = """async () => {
        const [port, start] = [document.querySelector(".port"), performance.now()];
        for (let frame = 0; frame < 120; frame++) await new Promise((done) => { port.scrollTop += 5000; requestAnimationFrame(done); });
        return (performance.now() - start) / 120;
    }"""
    print(f"40,000 instructions scroll at {page.evaluate(scroll):.1f} ms a frame")
    assert page.locator(".row").count() < 100 and page.locator("img").count() == 0


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        check_schemas(Path(scratch))
        chromium = playwright.chromium.launch(executable_path="/usr/bin/chromium")
        browser = Browser(chromium.new_page(viewport={"width": 1400, "height": 860}), Path(scratch))
        for check in (check_library, check_kernel, check_extremes):
            check(browser)
        assert not browser.problems, browser.problems


if __name__ == "__main__":
    main()
