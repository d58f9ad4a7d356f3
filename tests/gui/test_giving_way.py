"""With a large study, new work lets the window finish what it is doing."""

from threading import Event

from langchange_gui.state import jobs


def started_job():
    runner, started = jobs.Runner(), Event()
    runner.gives_way = True
    jobs.Job(runner, runner).request("key", started.set)
    return runner, started


def test_work_waits_for_the_event_loop(qtbot, monkeypatch):
    monkeypatch.setattr(jobs, "_HEAD_START", 20)
    runner, started = started_job()
    assert not started.wait(0.05)
    qtbot.waitUntil(started.is_set)
    runner.close()


def test_work_starts_all_the_same_if_the_window_stays_busy(qtbot):
    runner, started = started_job()
    assert started.wait(5)
    runner.close()
