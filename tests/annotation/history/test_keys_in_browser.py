import pytest
from playwright.sync_api import expect

SET_UP = """async () => {
  const frame = document.querySelector("script[src$='core/frame.js']").src;
  const { bindKey } = await import(new URL("keys.js", frame));
  window.pressed = [];
  const note = (event, key) => { pressed.push(key) };
  bindKey("n", "Passed on", () => false);
  bindKey(["n", "Shift+n", "/"], "Move", note);
  bindKey("Mod+Enter", "Send", note, { whileTyping: true });
  bindKey("x", "Switched off", note, { when: () => false });
  main.innerHTML = `<input data-key="f" data-key-label="Find"><button data-key="b">Press <kbd>b</kbd></button>`;
  main.querySelector("button").addEventListener("click", () => pressed.push("button"));
}"""


@pytest.fixture
def page(page_of, assessor, note_url):
    page = page_of(assessor)
    page.goto(note_url.replace("/note/", "/keys/"))
    page.evaluate(SET_UP)
    return page


def test_keys_act_except_while_typing_and_are_listed(page):
    for key in ["n", "Shift+N", "Alt+n", "x", "b", "f", "n", "Control+Enter", "Escape", "/", "?", "n"]:
        page.keyboard.press(key)
    assert page.evaluate("pressed") == ["n", "Shift+n", "button", "Mod+Enter", "/"]
    expect(page.locator("main input")).to_have_value("n")
    expect(page.locator("#keys dd")).to_have_text(["List the keys", "Passed on", "Move", "Send", "Find", "Press"])


def test_other_keyboards_reach_the_same_keys(page):
    cyrillic = {"key": "т", "code": "KeyN"}
    dvorak = {"key": "n", "code": "KeyL"}
    brazilian = {"key": "/", "code": "KeyQ", "ctrlKey": True, "altKey": True, "modifierAltGraph": True}
    for press in (cyrillic, dvorak, brazilian):
        page.evaluate("(press) => main.dispatchEvent(new KeyboardEvent('keydown', { ...press, bubbles: true }))", press)
    assert page.evaluate("pressed") == ["n", "n", "/"]
