import os

import pexpect
import pytest

from curious.cli.editor.file import TextFile
from curious.engine import CuriousError

SAVE, QUIT, FIND, UNDO = "\x13", "\x11", "\x06", "\x1a"
SEMIPRIME = (2**521 - 1) * (2**607 - 1)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "notes.txt"


@pytest.fixture
def open_editor(command, path):
    opened = []

    def start(text):
        path.write_text(text)
        environment = {**os.environ, "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1", "NO_COLOR": "1"}
        editor = pexpect.spawn(command, ["edit", str(path)], env=environment, encoding="utf-8", timeout=60)
        opened.append(editor)
        editor.expect("save")
        return editor

    yield start
    for editor in opened:
        editor.close(force=True)


def press(editor, keys, expected):
    editor.send(keys)
    editor.expect_exact(expected)


def test_results_follow_an_edit_and_it_is_saved(open_editor, path):
    editor = open_editor("a = 1\nb = 2\nc = a * b * 111\n")
    editor.expect("222")
    press(editor, f"{FIND}2\r\x1b[3~7", "777")
    press(editor, SAVE, "Saved")
    press(editor, QUIT, pexpect.EOF)
    assert (editor.wait(), path.read_text()) == (0, "a = 1\nb = 7\nc = a * b * 111\n")


def test_it_asks_before_losing_text_or_overwriting_a_change(open_editor, path):
    editor = open_editor("1\n")
    press(editor, f"2{QUIT}", "leaving")
    path.write_text("changed elsewhere")
    press(editor, "y", "Overwrite")
    press(editor, f"n{UNDO}{QUIT}", pexpect.EOF)
    assert path.read_text() == "changed elsewhere"


def test_typing_does_not_wait_for_long_work(open_editor, path):
    editor = open_editor(f"\n6 * 7\nprime_factors({SEMIPRIME})\n")
    editor.expect("42")
    editor.timeout = 5
    press(editor, f"# typed{SAVE}", "Saved")
    assert path.read_text().startswith("# typed\n")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (b"a\r\nb\r\n", b"new\r\na\r\nb\r\n"),
        (b"\xef\xbb\xbfa\nb", b"\xef\xbb\xbfnew\na\nb"),
        (b"a\nb\r\nc\n", b"new\na\nb\r\nc\n"),
    ],
)
def test_saving_keeps_line_ends_and_the_byte_order_mark(path, before, after):
    path.write_bytes(before)
    file = TextFile(path)
    file.save("new\n" + file.text)
    assert path.read_bytes() == after


@pytest.mark.parametrize("link", ["symlink_to", "hardlink_to"])
def test_saving_keeps_links_and_permissions(path, link):
    path.write_text("old")
    path.chmod(0o640)
    other = path.with_name("link.txt")
    getattr(other, link)(path)
    TextFile(other).save("new")
    assert (path.read_text(), path.stat().st_mode & 0o777, other.samefile(path)) == ("new", 0o640, True)
    assert sorted(path.parent.glob("*txt*")) == [other, path]


def test_a_failed_save_leaves_the_file_as_it_was(path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(CuriousError, match="No space left"):
        TextFile(path).save("new")
    assert (path.read_text(), list(path.parent.glob("*txt*"))) == ("old", [path])


def test_other_encodings_are_refused(path):
    path.write_bytes("café: 3".encode("cp1252"))
    with pytest.raises(CuriousError, match="UTF-8"):
        TextFile(path)
