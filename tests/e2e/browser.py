"""Headless Chromium, and the few things that tests do with it."""

import os
import shutil

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE = float(os.environ.get("BROWSER_PATIENCE", 150))


def chromium():
    if not (shutil.which("chromium") and shutil.which("chromedriver")):
        pytest.skip("needs chromium and chromedriver")
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in ("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync",
                 "disable-background-networking", "disable-component-update",
                 "window-size=1360,1000"):
        options.add_argument(f"--{flag}")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


class Tab:
    """Each method waits for what it needs."""

    def __init__(self, driver, link):
        self.driver = driver
        driver.get(link)
        self.find("main > *")

    def until(self, condition, what=""):
        wait = WebDriverWait(self.driver, PATIENCE, 0.02, [StaleElementReferenceException])
        return wait.until(lambda _: condition(), what)

    def all(self, selector):
        return [each for each in self.driver.find_elements(By.CSS_SELECTOR, selector)
                if each.is_displayed()]

    def find(self, selector, text=""):
        return self.until(lambda: [each for each in self.all(selector) if text in each.text],
                          f"{selector} with '{text}'")[0]

    def click(self, selector, text=""):
        def press():
            element = self.find(selector, text)
            self.script("arguments[0].scrollIntoView({block: 'center'})", element)
            element.click()
            return True
        self.until(press)

    def script(self, code, *arguments):
        return self.driver.execute_script(code, *arguments)

    def code(self, panel, text=None):
        """Reads or replaces an editor's text."""
        editor = f"document.querySelector('#{panel} .CodeMirror').CodeMirror"
        if text is not None:
            self.script(f"{editor}.setValue(arguments[0])", text)
        return self.script(f"return {editor}.getValue()")

    def paste(self, selector, kinds):
        self.script("""const clipboardData = new DataTransfer();
            for (const [kind, text] of Object.entries(arguments[1]))
              clipboardData.setData(kind, text);
            arguments[0].dispatchEvent(new ClipboardEvent('paste', {clipboardData}));""",
                    self.find(selector), kinds)

    def drop(self, selector, name, content):
        self.script("""const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([new Uint8Array(arguments[2])], arguments[1]));
            arguments[0].dispatchEvent(new DragEvent('drop', {dataTransfer}));""",
                    self.find(selector), name, list(content))

    def reload(self):
        self.driver.refresh()
        self.find("main > *")

    def emulate(self, scheme="light", width=None):
        command = self.driver.execute_cdp_cmd
        command("Emulation.setEmulatedMedia",
                {"features": [{"name": "prefers-color-scheme", "value": scheme}]})
        if width is None:
            return command("Emulation.clearDeviceMetricsOverride", {})
        return command("Emulation.setDeviceMetricsOverride",
                       {"width": width, "height": 720, "deviceScaleFactor": 1, "mobile": True})

    def complaints(self):
        """Script errors, failed loads and breaches of the content security policy."""
        return [entry["message"] for entry in self.driver.get_log("browser")]
