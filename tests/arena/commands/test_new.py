import pytest


@pytest.mark.slow
def test_new_writes_a_sound_bot_and_never_overwrites(desk):
    desk.arena("new", "mine")
    report = desk.arena("check", "mine.py", "--games", 8).stdout
    assert report.startswith("mine is ready")
    assert "It leaves to house: after_explosion" in report
    assert "\nrandom " in report
    desk.write("mine.py", "my work")
    assert "left alone" in desk.arena("new", "mine.py", status=1).stderr
    assert (desk.folder / "mine.py").read_text() == "my work"
