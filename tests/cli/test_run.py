def test_results_are_aligned_and_causes_have_their_own_lines(curious):
    done = curious("run", "-", stdin="# Café\ntea: 2 * €3\ncake = €4.50\ntotal\n\nx = cak + 1\n")
    assert done.stdout.splitlines() == [
        "# Café",
        "tea: 2 * €3        €6",
        "cake = €4.50    €4.50",
        "               ──────",
        "total          €10.50",
        "",
        "x = cak + 1         ✗",
        "  ↳ cak is not defined; did you mean cake?",
    ]
    assert done.returncode == 1


def test_json_has_line_numbers_and_the_highest_code_is_the_exit_code(curious, tmp_path):
    path, content = tmp_path / "notes.txt", b"\xef\xbb\xbf# Sums\r\n\r\n1/0\r\n03/04/2027\r\n6 * 7"
    path.write_bytes(content)
    done = curious("run", path, "--json")
    assert [(reply["line"], reply["status"]) for reply in done.replies] == [(3, "error"), (4, "unsure"), (5, "answer")]
    assert (done.returncode, path.read_bytes()) == (3, content)


def test_a_missing_file_is_named(curious, tmp_path):
    done = curious("run", tmp_path / "none.txt")
    assert done.returncode == 1 and "none.txt" in done.stderr
