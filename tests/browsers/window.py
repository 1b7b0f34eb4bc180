"""A page, worked through WebDriver."""

from selenium.common import exceptions
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

# WebKit's driver has no log to read, so every page's script notes the errors itself.
NOTE_ERRORS = (
    b"window.note = (error) => (sessionStorage.errors = (sessionStorage.errors ?? '') + error + '|');"
    b"addEventListener('error', (event) => note(event.message));"
    b"addEventListener('unhandledrejection', (event) => note(event.reason));"
    b"addEventListener('securitypolicyviolation', (event) => note(event.violatedDirective));"
)
# It comes before any of a page's modules.
FIRST_STATEMENT = b"const $modules ="
NOT_YET = (
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
    exceptions.JavascriptException,
    exceptions.StaleElementReferenceException,
)


def reporting_errors(_, body):
    return body.replace(FIRST_STATEMENT, NOTE_ERRORS + FIRST_STATEMENT)


class Window:
    def __init__(self, driver, url):
        self.driver, self.url = driver, url

    def open(self, link):
        self.driver.get(self.url + link)

    def reload(self):
        """Firefox's driver would force its reload, which goes round a service worker."""
        self.run("(window.isOld = true), location.reload()")
        self.until(lambda: self.run("!window.isOld && document.readyState === 'complete'"), "reload")

    def run(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def errors(self):
        assert self.run("typeof note") == "function", "This page is not noting its errors."
        return self.run("sessionStorage.errors ?? ''").split("|")[:-1]

    def tap(self, selector, by=By.CSS_SELECTOR):
        def tapped():
            element = self.driver.find_element(by, selector)
            # As a player would, or it may lie under the header.
            self.driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", element)
            return element.is_enabled() and element.click() is None

        self.until(tapped, f"tap {selector}")

    def press(self, words):
        self.tap(f"//button[normalize-space()='{words}']", By.XPATH)

    def type(self, selector, words):
        self.tap(selector)
        self.driver.find_element(By.CSS_SELECTOR, selector).send_keys(words)

    def sees(self, words, within="body"):
        self.until(lambda: words in self.text(within), f"see {words!r} in {within}")

    def text(self, selector):
        return self.run(f"document.querySelector({selector!r})?.innerText ?? ''")

    def count(self, selector):
        return len(self.driver.find_elements(By.CSS_SELECTOR, selector))

    def until(self, holds, aim):
        try:
            WebDriverWait(self.driver, 20, 0.05, NOT_YET).until(lambda _: holds())
        except exceptions.TimeoutException:
            raise AssertionError(f"Could not {aim}. The page says: {self.text('body')}") from None
