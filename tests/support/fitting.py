"""Finds text and boxes that do not fit their room, in a real browser."""

# The table clips what sticks out of it, so the page's width alone would not tell.
STICKING_OUT = """width => [...document.querySelectorAll("h1, h2, p, td, a, button, input, select")]
  .filter((element) => element.checkVisibility() && !element.closest(".scroller, .visually-hidden"))
  .filter((element) => {
    const box = element.getBoundingClientRect();
    return box.left < -0.5 || box.right > width + 0.5;
  })
  .map((element) => element.outerHTML.slice(0, 100))"""

# Chinese breaks anywhere, German and Dutch headings take a hyphen, and a very long word has to.
BROKEN_WORDS = r"""() => {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const [range, broken] = [new Range(), []];
  while (texts.nextNode()) {
    const text = texts.currentNode;
    const parent = text.parentElement;
    if (parent.closest("code, .visually-hidden") || !parent.checkVisibility()) continue;
    if (getComputedStyle(parent).hyphens === "auto") continue;
    for (const word of text.data.matchAll(/[\p{sc=Latin}\p{sc=Hebrew}\d]{2,}/gu)) {
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const lines = new Set([...range.getClientRects()].map((box) => Math.round(box.top)));
      if (lines.size > 1 && word[0].length < 20) broken.push(word[0]);
    }
  }
  return broken;
}"""


def assert_fits(page):
    width = page.viewport_size["width"]
    assert page.evaluate(STICKING_OUT, width) == [], page.url
    assert page.evaluate("document.documentElement.scrollWidth") == width, page.url


def assert_words_are_whole(page):
    assert page.evaluate(BROKEN_WORDS) == [], page.url
