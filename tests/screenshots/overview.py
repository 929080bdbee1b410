"""The pictures of the README, the page on the window, and the page on quality."""

from shelver_gui.session.frame import Page


def take(driver, folder):
    def save(name):
        driver.wait_until(lambda: not driver.window.job_bar.rows)
        driver.settle()
        driver.window.grab().save(str(folder / f"{name}.png"))

    driver.window.resize(1200, 780)
    driver.click(driver.window.welcome.sample_buttons[0])
    driver.window.notice.clear()
    save("window")
    driver.go_to(Page.QUALITY)
    save("quality")
