"""Hands that answer the published interview, and what they read off its page."""

import json
from datetime import date

AT = "(stage) => stage.querySelector('[data-path]')?.dataset.path ?? stage.querySelector('[id]:not(#carried)')?.id"


class Mouse:
    def __init__(self, page):
        self.page = page
        page.locator("#stage > *, #compared > *").first.wait_for()

    @property
    def at(self):
        """The path being asked for, or else the id of what is on the stage."""
        return self.page.locator("#stage").evaluate(AT)

    def press(self, selector):
        self.page.locator(f"#stage {selector}").click()

    def write(self, text):
        self.page.locator("#stage input").fill(text)
        self.page.keyboard.press("Enter")

    def name_items(self, names):
        for place, name in enumerate(names):
            if place >= self.page.locator(".names input").count():
                self.press("[name=another]")
            self.page.locator(".names input").nth(place).fill(name)
        self.press(".primary")

    def answer(self, value):
        """A value as a facts file has it; a tuple names a list's items, and `None` is "I don't know"."""
        value = {True: "yes", False: "no"}[value] if isinstance(value, bool) else value
        if value is None:
            self.press("[name=unknown]")
        elif isinstance(value, tuple):
            self.name_items(value)
        elif isinstance(value, list):
            for choice in value or [""]:
                self.press(f"input[value={json.dumps(choice)}]")
            self.press(".primary")
        elif self.page.locator(button := f"#stage button[value={json.dumps(str(value))}]").count():
            self.press(button.removeprefix("#stage "))
        else:
            self.write(str(value))

    def finish(self, facts):
        """Answers by path or else by key, and confirms every assumption. Returns the paths that were asked."""
        asked = []
        while (path := self.at) not in ("verdict", None):
            assert asked.count(path) < self.page.evaluate("published.guides.length")
            if path == "confirm":
                self.press(".primary")
            else:
                self.answer(facts.get(path, facts.get(path.rpartition(".")[2])))
                asked.append(path)
        return asked


class Keyboard(Mouse):
    def press(self, selector):
        target = self.page.locator(f"#stage {selector}").element_handle()
        for _ in range(30):
            if target.evaluate("(target) => target === document.activeElement"):
                return self.page.keyboard.press("Space")
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab does not reach {selector}")

    def write(self, text):
        if self.page.locator("#stage [type=date]").count():
            text = date.fromisoformat(text).strftime("%m%d%Y")
        self.page.keyboard.type(text)
        self.page.keyboard.press("Enter")


def words(page, selector):
    return " ".join(" ".join(page.locator(selector).all_inner_texts()).split())


def unfold(page, within="#results"):
    """Opens every group, and so draws the results in it."""
    page.locator(f"{within} > *").first.wait_for()
    while (closed := page.locator(f"{within} details.group:not([open]) > summary")).count():
        closed.evaluate_all("(all) => all.forEach((summary) => summary.click())")


def results(page, within="#results"):
    """Each result on the page, as its outcome's key and its kind."""
    unfold(page, within)
    script = "(all) => all.map(({ dataset }) => [dataset.outcome, dataset.kind])"
    return {tuple(each) for each in page.locator(f"{within} .result").evaluate_all(script)}


def saved_facts(page, folder):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save a facts file").click()
    download.value.save_as(folder / "saved.toml")
    return folder / "saved.toml"


def load_facts(page, file):
    page.locator("#stage > *").first.wait_for()
    page.evaluate("document.getElementById('stage').firstChild.id = 'before'; unread.replaceChildren()")
    page.set_input_files("#file", file)
    page.wait_for_function("!document.getElementById('before') || unread.textContent")
