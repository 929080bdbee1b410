"""The pictures of the page on sorting documents."""


def take(driver, folder):
    driver.click("Household papers")
    driver.window.notice.clear()
    driver.select("scan0007.txt")
    driver.wait_until(lambda: not driver.window.job_bar.rows)
    driver.window.grab().save(str(folder / "sorting-review.png"))
    driver.click("File documents")
    driver.dialog().grab().save(str(folder / "sorting-plan.png"))
    driver.dialog().reject()
