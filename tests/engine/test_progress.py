import threading

from shelver_engine.progress import Progress, right_of_way


def test_work_waits_at_its_check_while_the_main_thread_has_the_right_of_way(monkeypatch):
    monkeypatch.setattr("shelver_engine.progress._LONGEST_PAUSE", 60)
    worker = threading.Thread(target=Progress().check)
    with right_of_way():
        worker.start()
        Progress().check()  # The main thread itself goes on.
        worker.join(0.05)
        assert worker.is_alive()
    worker.join(30)
    assert not worker.is_alive()
