"""The real page on the real Pyodide. The tests share one browser tab, since each start of Python takes seconds."""

import base64
import io
import shutil
import threading
import zipfile
from pathlib import Path

import pytest

from ordc.base.serving import Host
from support.documents import pdf
from support.sheds import CHAPTER, in_word

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect

STARTER = (Path(__file__).resolve().parents[2] / "site" / "starter.ord").read_text(encoding="utf-8")
PATIENCE = 45_000
DROP = """([name, data, size]) => {
  const dataTransfer = new DataTransfer();
  const bytes = size ? new Uint8Array(size) : Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
  dataTransfer.items.add(new File([bytes], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
# A test cannot work the system's file dialog, so the browser's private file system stands in for the disk.
FILE = """async ([path, text]) => {
  const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle(path[0], { create: true });
  const handle = await folder.getFileHandle(path[1], { create: true });
  window.showOpenFilePicker = async () => [handle];
  window.showDirectoryPicker = async () => folder;
  if (text === null) return (await handle.getFile()).text();
  const stream = await handle.createWritable();
  await stream.write(text);
  await stream.close();
}"""


class Staff:
    """What a person does at the desk."""

    def __init__(self, page):
        self.page = page
        self.text = page.get_by_role("textbox", name="Text of the ordinance")

    def press(self, name, within="body"):
        self.page.locator(within).get_by_role("button", name=name).first.click()

    def answer(self, name):
        self.press(name, "dialog")
        expect(self.page.locator("dialog")).to_have_count(0)

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()

    def drop(self, name, data=b"", size=0):
        self.page.evaluate(DROP, [name, base64.b64encode(data).decode(), size])

    def open(self, name, data):
        self.page.get_by_role("link", name="all drafts").click()
        expect(self.page.locator("#welcome")).to_be_visible()
        self.drop(name, data.encode() if isinstance(data, str) else data)
        self.checked()

    def checked(self):
        expect(self.page.locator("#desk[data-checked=true]")).to_be_visible()

    def type(self, words):
        self.text.press("Control+End")
        self.page.keyboard.insert_text(words)

    def kept(self):
        expect(self.page.locator("#kept")).to_have_attribute("data-state", "kept")

    def download(self, name, within="body"):
        with self.page.expect_download() as download:
            self.press(name, within)
        return Path(download.value.path()).read_bytes()

    def source(self):
        return self.download("Download", ".bar").decode()

    def file(self, path, text=None):
        return self.page.evaluate(FILE, [path.split("/"), text])

    def in_another_tab(self, address):
        """Without Python, which would take seconds to start."""
        other = Staff(self.page.context.new_page())
        other.page.add_init_script("window.Worker = class { postMessage() {} }")
        other.page.goto(address)
        expect(other.text).to_be_visible()
        return other

    def is_accessible(self):
        from axe_playwright_python.sync_playwright import Axe

        for scheme, rules in (("dark", {"runOnly": ["color-contrast"]}), ("light", {})):
            self.page.emulate_media(color_scheme=scheme)
            expect(self.page.locator("html")).to_have_attribute("data-theme", scheme)
            found = (
                Axe()
                .run(self.page, options={"iframes": False, "resultTypes": ["violations"], **rules})
                .response["violations"]
            )
            serious = [each for each in found if each["impact"] in ("serious", "critical")]
            assert [(each["id"], [node["html"] for node in each["nodes"]]) for each in serious] == []


@pytest.fixture(scope="module")
def host(built):
    with Host(built.parents[1], 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def tab(host, tmp_path_factory):
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not program:
        pytest.skip("there is no chromium on the PATH")
    options = {"executable_path": program, "viewport": {"width": 1366, "height": 800}, "reduced_motion": "reduce"}
    with playwright.sync_playwright() as driver:
        context = driver.chromium.launch_persistent_context(tmp_path_factory.mktemp("profile"), **options)
        context.set_default_timeout(PATIENCE)
        expect.set_options(timeout=PATIENCE)
        faults, page = [], context.pages[0]
        own = (f"{host.url}town/desk/", "blob:", "data:")
        context.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        context.on("weberror", lambda error: faults.append(error.error.stack))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.goto(own[0])
        yield page, faults
        expect.set_options(timeout=None)
        context.close()


@pytest.fixture
def staff(tab):
    """The test fails on any error in the page, and on any request outside the desk's folder."""
    page, faults = tab
    yield Staff(page)
    found, faults[:] = list(faults), []
    if page.locator("dialog").count():
        page.keyboard.press("Escape")
    assert found == []


def words_of(data):
    return zipfile.ZipFile(io.BytesIO(data)).read("word/document.xml").decode()


def test_from_a_dropped_word_file_to_the_packet_and_the_site(staff):
    page = staff.page
    staff.is_accessible()
    staff.open("sheds.docx", in_word())
    expect(page.get_by_role("heading", name="1 error and 2 queries")).to_be_visible()
    page.keyboard.press("F8")
    expect(page.locator(".law-shown").first).to_contain_text("§")
    staff.is_accessible()
    assert "14-3E" in words_of(staff.download("correction list"))
    staff.press('Change to "Town"')
    staff.checked()
    staff.press("Dismiss", "li:has-text('SWALE')")
    page.get_by_role("textbox", name="Reason").fill("The state asks for it.")
    staff.answer("Dismiss")
    expect(page.get_by_role("heading", name="1 error", exact=True)).to_be_visible()

    page.locator(".cm-line", has_text="No shed shall be taller").click()
    page.keyboard.press("End")
    for key in ["ArrowLeft", *["Shift+ArrowLeft"] * len("twelve (12) feet")]:
        page.keyboard.press(key)
    staff.press("Make a rule from this")
    expect(page.locator(".english")).to_contain_text("at most 12 feet")
    staff.is_accessible()
    staff.answer("Add the rule")

    staff.tab("Try a site")
    for height, verdict in (("11 ft", "Complies"), ("tall", "cannot be read"), ("13", "Does not comply")):
        page.get_by_label("What is the shed height?").fill(height)
        expect(page.locator(".verdict h2")).to_contain_text(verdict)
    expect(page.locator(".answers")).to_contain_text("13 feet")
    expect(page.locator(".verdict")).to_contain_text("not encoded")
    staff.is_accessible()
    staff.press("Keep as an example")
    expect(staff.text).to_contain_text("given shed height is 13 feet")
    staff.tab("Test")
    expect(page.get_by_role("heading", name="1 example passed")).to_be_visible()

    page.locator(".cm-line", has_text="require: shed height").click()
    for key in ["End", *["Shift+ArrowLeft"] * len("2 feet")]:
        page.keyboard.press(key)
    page.keyboard.insert_text("5 feet")
    staff.press("Insert")
    page.get_by_role("combobox", name="Provision").last.select_option("14-2A")
    page.get_by_label("Its words").fill("A permit lapses after one year.")
    staff.answer("Insert")
    assert "when it decides under § 14-2E" in staff.source()
    staff.tab("Amend")
    expect(page.locator(".printout ins").filter(has_text="lapses")).to_be_visible()
    staff.is_accessible()
    packet = words_of(staff.download("board's packet"))
    assert "lapses" in packet and "not met" in packet and "no such outcome" not in packet

    staff.drop("newer.docx", in_word(CHAPTER.replace("twelve (12)", "fourteen (14)")))
    staff.press("Update this ordinance")
    expect(page.get_by_role("heading", name="newer.docx is brought in")).to_be_visible()
    staff.answer("Close")
    assert all(words in staff.source() for words in ("fourteen (14)", "at most 15 feet"))
    staff.press("Undo")

    staff.tab("Publish")
    staff.press("Preview")
    expect(page.frame_locator("iframe").locator("body")).to_contain_text("Elmwood")
    staff.answer("Close")
    assert "index.html" in zipfile.ZipFile(io.BytesIO(staff.download("as a zip"))).namelist()


def test_a_witness_opens_as_a_site_with_its_list(staff):
    source = """ordinance: Signs\n  id: signs\n\n§ 1. Signs over 5 feet pay $10, and those under 9 feet $20.\n
  list: signs, each a sign
  fact: height, a length in feet, for each sign
  outcome: fee, money, for each sign
  rule: fee is $10 when height > 5 feet
  rule: fee is $20 when height < 9 feet
"""
    page = staff.page
    staff.open("signs.ord", source)
    staff.tab("Test")
    staff.press("Run the prover")
    staff.press("Open this site")
    expect(page.locator(".answers")).to_contain_text("conflict")
    staff.press("Add sign")
    page.keyboard.type("road")
    page.locator(".item-facts").last.get_by_label("height").fill("12 feet")
    expect(page.locator(".answer", has_text="road")).to_contain_text("$10")
    staff.is_accessible()


def test_the_keyboard_completes_explains_and_follows(staff):
    page = staff.page
    staff.open("keys.ord", STARTER)
    staff.type("  given fence h")
    page.keyboard.press("Control+Space")
    expect(page.get_by_role("option", name="fence height")).to_be_visible()
    page.wait_for_timeout(200)
    for key in ("ArrowDown", "Enter", "ArrowLeft", "Control+k"):
        page.keyboard.press(key)
    expect(page.locator(".meaning")).to_contain_text("How tall will the fence be?")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#here")).to_have_text("§ 10-1B")
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("tab", name="Rules")).to_be_focused()
    staff.is_accessible()


def test_bad_files_leave_the_open_work_and_markup_stays_text(staff):
    page = staff.page
    markup = "<img src=x onerror=alert(1)>"
    staff.open("odd.ord", f"ordinance: {markup}\n  id: odd\n\n§ 1. {markup}\n\n| {markup} |\n| b |\n\nSee § 1(z).\n")
    expect(page.locator("#outline")).to_contain_text(markup)
    before = staff.source()
    staff.drop("huge.docx", size=51 * 2**20)
    expect(page.get_by_role("alert")).to_contain_text("huge.docx is larger than the limit of 50 MB")
    staff.drop("cut.docx", in_word()[:200])
    staff.answer("Open it separately")
    expect(page.get_by_role("alert")).to_contain_text("cut.docx")
    assert staff.source() == before
    assert page.locator("img[src=x]").count() == 0
    staff.press("Close", "#notices")


def test_a_file_changed_on_disk_is_never_written_over_unasked(staff):
    page = staff.page
    staff.file("disk/fences.ord", STARTER.replace("\n", "\r\n"))
    staff.page.get_by_role("link", name="all drafts").click()
    staff.press("Choose a file")
    expect(page.locator("#kept")).to_have_text("fences.ord · Saved")
    staff.type("# mine")
    page.keyboard.press("Control+s")
    expect(page.locator("#kept")).to_have_text("fences.ord · Saved")
    assert staff.file("disk/fences.ord") == STARTER.replace("\n", "\r\n") + "# mine"

    staff.file("disk/fences.ord", STARTER + "# theirs")
    staff.type(" again")
    staff.press("Save")
    expect(page.get_by_role("heading", name="The file has changed")).to_be_visible()
    assert staff.file("disk/fences.ord").endswith("# theirs")
    staff.answer("Save mine over it")
    expect(page.locator("#kept")).to_have_text("fences.ord · Saved")
    assert staff.file("disk/fences.ord").endswith("# mine again")
    staff.press("Versions")
    page.get_by_label("Found on disk").check()
    staff.is_accessible()
    staff.answer("Go back to it")
    assert staff.source().endswith("# theirs")


def test_a_folder_is_one_code_whose_chapters_are_renumbered_and_saved_together(staff):
    page = staff.page
    own = "ordinance: A\n  id: a\n\n§ 9. Low.\n\nSee § 10-1B.\n\n  define: low is fence height < 3 feet\n"
    staff.file("code/a.ord", own)
    staff.file("code/b.ord", STARTER)
    page.get_by_role("link", name="all drafts").click()
    staff.press("Open a folder")
    expect(page.locator("#kept")).to_contain_text("code/a.ord")
    staff.checked()
    expect(page.locator("#panel-0 .tag.bad")).to_have_count(0)
    page.locator(".cm-line", has_text="See §").get_by_text("10-1B").click(modifiers=["Control"])
    expect(page.locator("#kept")).to_contain_text("code/b.ord")
    expect(page.locator("#here")).to_have_text("§ 10-1B")

    staff.press("Insert")
    page.get_by_role("combobox", name="Place").select_option("before")
    page.get_by_label("Its words").fill("A gate opens inward.")
    staff.answer("Insert")
    for cited in ("§ 10-1C", "§ 10-1B"):
        staff.press("Save")
        expect(page.locator("#notices")).to_contain_text("Saved code/a.ord too")
        assert cited in staff.file("code/a.ord")
        staff.press("Close", "#notices")
        staff.press("Undo")
    page.get_by_label("Source in this folder", exact=True).select_option(label="code/a.ord")
    expect(page.locator("#kept")).to_contain_text("code/a.ord")
    page.get_by_label("Chapters of one code").uncheck()
    expect(page.locator("#panel-0 .tag.bad")).to_have_count(1)


def test_a_second_tab_follows_and_a_crash_loses_nothing(staff):
    staff.open("tabs.ord", STARTER)
    other = staff.in_another_tab(staff.page.url)
    other.type("# from the second")
    other.kept()
    expect(staff.page.locator("#kept")).to_contain_text("not yet saved")
    assert staff.source().endswith("# from the second")

    # A tab that was asleep has missed the news, and writes over the other's text.
    staff.page.evaluate("() => { window.post = BroadcastChannel.prototype.postMessage }")
    staff.page.evaluate("() => { BroadcastChannel.prototype.postMessage = () => {} }")
    staff.type(", unheard")
    staff.kept()
    staff.page.evaluate("() => { BroadcastChannel.prototype.postMessage = window.post }")
    other.type(", again")
    expect(other.page.locator("#notices")).to_contain_text("changed in another tab")
    # Nothing in the page is told of this, as in a crash.
    other.page.close(run_before_unload=False)
    assert staff.source().endswith("# from the second, again")
    staff.press("Versions")
    staff.page.get_by_label("From another tab").check()
    assert staff.download("Download it").decode().endswith(", unheard")


def test_an_edit_that_the_store_never_took_outlasts_its_tab(staff):
    staff.open("crash.ord", STARTER)
    address = staff.page.url
    staff.page.get_by_role("link", name="all drafts").click()
    other = staff.in_another_tab(address)
    other.page.evaluate("() => { IDBObjectStore.prototype.get = () => { throw new Error('stopped') } }")
    other.type("# the last")
    other.page.keyboard.type(" words")
    other.page.close(run_before_unload=False)
    staff.page.goto(address)
    expect(staff.page.locator("#desk")).to_be_visible()
    staff.kept()
    assert staff.source() == STARTER + "# the last words"


def test_full_storage_is_told_and_the_edits_are_kept_once_there_is_room(staff, host):
    page = staff.page
    staff.open("full.ord", STARTER)
    browser = page.context.new_cdp_session(page)
    origin = {"origin": host.url.rstrip("/")}
    browser.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1})
    try:
        # Chromium goes by its last measure of the free room for half a minute.
        for _ in range(40):
            if page.get_by_role("alert").count():
                break
            staff.type("#")
            page.wait_for_timeout(1500)
        expect(page.get_by_role("alert")).to_contain_text("storage is full")
        staff.type(" last words")
        assert staff.download("Download a copy").decode().endswith(" last words")
    finally:
        browser.send("Storage.overrideQuotaForOrigin", origin)
    staff.type(", kept")
    staff.kept()
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_reload_with_no_network_keeps_the_text_and_work_can_be_stopped(staff, host, monkeypatch):
    page = staff.page
    staff.open("offline.ord", STARTER)
    expect(page.locator("body")).to_have_attribute("data-offline", "ready")
    staff.type("# before the reload")
    staff.kept()
    monkeypatch.setattr(host, "verify_request", lambda *_: False)
    page.reload()
    # Python has not started yet, and typing does not wait for it.
    staff.type(", and after")
    assert staff.source().endswith("# before the reload, and after")
    staff.tab("Test")
    staff.press("Run the prover")
    staff.press("Stop")
    expect(page.get_by_text("Proving")).to_have_count(0)
    staff.checked()
    staff.open("fees.pdf", pdf([(72, 700, "Section 1. Fees."), (72, 670, "The fee is $75.")]))
    expect(staff.text).to_contain_text("The fee is $75.")
