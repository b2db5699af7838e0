"""A window of a browser that only WebDriver can drive, with the steps that a player takes."""

from selenium.common.exceptions import StaleElementReferenceException, TimeoutException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE = 15  # seconds

# WebKit's driver keeps no log of the page's faults, so the page keeps its own.
WATCH = """
window.faults = [];
addEventListener("error", ({ message }) => faults.push(message));
addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));
addEventListener("securitypolicyviolation", ({ blockedURI }) => faults.push(blockedURI));
console.error = (error) => faults.push(String(error));
"""
CONTROL = """
const scope = document.querySelector("dialog[open]") ?? document;
return [...scope.querySelectorAll("button:enabled, a, [data-start]")].find(
  (control) => `${control.ariaLabel} ${control.textContent}`.includes(arguments[0]),
);
"""


class Window:
    def __init__(self, driver):
        self.driver = driver

    def open(self, url):
        self.driver.get(url)
        self.watch()

    def watch(self):
        self.run(WATCH)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def wait(self, condition, seconds=PATIENCE):
        waiting = WebDriverWait(self.driver, seconds, 0.1, [StaleElementReferenceException])
        try:
            return waiting.until(lambda _: condition())
        except TimeoutException:
            raise AssertionError(f"The page stayed at:\n{self.text}\n{self.faults}") from None

    @property
    def text(self):
        return self.run("return document.body.innerText")

    @property
    def faults(self):
        return self.run("return window.faults")

    def shows(self, words, seconds=PATIENCE):
        self.wait(lambda: words in self.text, seconds)

    def find(self, selector, seconds=PATIENCE):
        return self.wait(lambda: self.driver.find_elements(By.CSS_SELECTOR, selector), seconds)

    def press(self, name):
        def click():
            if control := self.run(CONTROL, name):
                self.run("arguments[0].scrollIntoView({ block: 'center' })", control)
                control.click()
            return control

        self.wait(click)

    def player(self):
        """Where the page's audio has got to, and whether it is playing."""
        return self.run(
            "const { currentTime, paused } = document.querySelector('audio');"
            "return [currentTime, !paused];"
        )

    def fits(self):
        """Whether the page needs no scrolling sideways."""
        return self.run("return document.documentElement.scrollWidth <= innerWidth")
