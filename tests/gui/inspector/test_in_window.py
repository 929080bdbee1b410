def test_the_breakdown_is_one_click_away_and_stays_open(app, folders, pile):
    app.drop(folders)
    app.drop(pile)
    breakdown = app.workspace.inspecting.inspector.breakdown
    assert breakdown.isVisible()
    assert not breakdown.table.isVisible()
    app.click(breakdown.heading)
    app.select("new-health.txt")
    assert breakdown.table.isVisible()
    app.restart()
    app.select("new-bank.txt")
    assert app.workspace.inspecting.inspector.breakdown.table.isVisible()
