import json

from referee.language.goals import Goal


def test_typed_text_gives_every_goals_finds(referee):
    text = "\ufeffThe phantom fox.\r\nAn identical wave-floater… A face licker!"
    finds = json.loads(referee("craft", "--json", stdin=text).stdout)
    assert set(finds) == {*Goal, "unconfirmed"}
    assert finds["alliteration"] == [["phantom", "fox"]]
    assert finds["four_syllables"] == [["identical"]]
    assert finds["kennings"] == [["wave", "floater"], ["face", "licker"]]
    assert finds["unconfirmed"] == [["face", "licker"]]
    assert finds["rhyming"] == []


def test_a_recording_is_heard_and_searched(referee, extract):
    shown = referee("craft", extract(4.9, 13.9)).stdout
    (line,) = (line for line in shown.splitlines() if line.startswith("Alliteration"))
    assert "big blue" in line
    assert "tiny teeth" in line


def test_a_missing_file_is_named(referee):
    done = referee("craft", "nowhere.txt")
    assert (done.returncode, done.stderr) == (2, "nowhere.txt: No such file or directory.\n")
