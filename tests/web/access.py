"""A visitor with no mouse, who has axe check each kind of screen that they come to."""

from pathlib import Path

from playwright.sync_api import expect

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
MOST_TABS = 150

# Screens that are made of the same kinds of element need only one check.
KIND = """() => {
  const all = (document.querySelector("dialog[open]") ?? document.body).querySelectorAll("*");
  return [...new Set([...all].map((each) => `${each.localName}.${each.className}`))].sort().join();
}"""
# axe passes over text on a gradient, so each is flattened to its last solid colour meanwhile.
FAULTS = r"""async () => {
  document.getAnimations().forEach((animation) => animation.cancel());
  const shaded = [...document.querySelectorAll("body, body *")].filter(
    (each) => getComputedStyle(each).backgroundImage.includes("gradient"),
  );
  for (const each of shaded) {
    const { backgroundImage, backgroundColor } = getComputedStyle(each);
    const solid = `${backgroundImage} ${backgroundColor}`.match(/rgb\(.*?\)/g)?.at(-1);
    Object.assign(each.style, { backgroundImage: "none", backgroundColor: solid });
  }
  const { violations } = await axe.run({ preload: false, resultTypes: ["violations"] });
  for (const { style } of shaded) style.backgroundImage = style.backgroundColor = "";
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
  );
}"""
HAS_FOCUS = "(control) => control === document.activeElement"
SHOWS_FOCUS = """(control) => {
  const shown = control.closest("label.button") ?? control;
  const { x, y, width, height } = shown.getBoundingClientRect();
  const top = document.elementFromPoint(x + width / 2, Math.min(y + height / 2, innerHeight - 1));
  return getComputedStyle(shown).outlineStyle !== "none" && shown.contains(top);
}"""


class Visitor:
    def __init__(self, page):
        self.page, self.faults, self._seen = page, [], set()

    def sees(self, words):
        expect(self.page.get_by_text(words).locator("visible=true").first).to_be_attached()
        self.check()

    def check(self):
        while (kind := self._kind()) not in self._seen:
            if not self.page.evaluate("'axe' in window"):
                self.page.evaluate(AXE.read_text(encoding="utf-8") + "; null")
            faults = self.page.evaluate(FAULTS)
            if self._kind() == kind:  # or else axe read parts of two screens
                self._seen.add(kind)
                self.faults += faults

    def key(self, key, then):
        """Press a key that is printed on the screen, and wait for these words."""
        self.page.keyboard.press(key)
        self.sees(then)

    def press(self, name, then=None):
        scope = self._scope()
        buttons, links = (scope.get_by_role(role, name=name) for role in ("button", "link"))
        self.tab_to(buttons.or_(links).and_(scope.locator(":not(:disabled)")).first)
        self.page.keyboard.press("Enter")
        if then:
            self.sees(then)

    def type(self, label, text):
        self.tab_to(self._scope().get_by_label(label).first)
        self.page.keyboard.type(text)

    def tab_to(self, control):
        expect(control).to_be_attached()
        self.check()
        for _ in range(MOST_TABS):
            if control.evaluate(HAS_FOCUS):
                assert control.evaluate(SHOWS_FOCUS), f"the focus cannot be seen on {control}"
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never comes to {control}")

    def _kind(self):
        """Waits for the screen to load, which its heading shows."""
        return self.page.locator("body:has(h1)").evaluate(KIND)

    def _scope(self):
        return self.page.locator("dialog[open], body:not(:has(dialog[open]))")
