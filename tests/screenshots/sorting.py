"""The pictures of the page on sorting documents."""


def take(driver, folder):
    driver.click("Household papers")
    driver.window.notice.clear()
    driver.select("scan0042.pdf")
    page = driver.workspace.inspecting.inspector.first_page.view
    driver.wait_until(lambda: not (driver.window.job_bar.rows or page.image.isNull()))
    driver.window.grab().save(str(folder / "sorting-review.png"))
    driver.click("File documents")
    plan = driver.dialog()
    plan.names.alike.click()
    driver.settle()
    driver.select("scan0043.pdf", plan.table)
    driver.wait_until(lambda: not plan.details.page.image.isNull())
    plan.grab().save(str(folder / "sorting-plan.png"))
    plan.reject()
    driver.settle()
