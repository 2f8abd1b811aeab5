import pytest

from kb import agree

TUNING, HELD_OUT = (
    next(text for count in range(30) if agree.is_held_out(text := f"is it zork {count}") is held)
    for held in (False, True)
)


def report(reader, tmp_path, text):
    path = tmp_path / "answers.tsv"
    path.write_text(text, encoding="utf-8")
    return list(agree.report(reader, agree.read_rows(path), 10))


def figures(lines, part):
    return next(line for line in lines if line.startswith(part)).removeprefix(part).split()


def test_ratings_count_only_clear_cells_of_known_subjects(reader, tmp_path):
    rows = ["subject\tquestion\tvalue", "dog\tIs it alive?\t1", "toaster\tIs it alive?\t1.0", "dog\tCan it fly?\t0"]
    rows += [f"dog\t{TUNING}\t0", "dog\tIs it big?\t0.5", "zorkmid\tIs it alive?\t0"]
    lines = report(reader, tmp_path, "\n".join(rows))
    assert lines[0] == "2 of 3 subjects are known"
    assert figures(lines, "answers, all") == ["4", "3", "75.0%", "75.0%", "66.7%", "50.0%"]


def test_sources_are_apart_and_held_out_failures_stay_unseen(reader, tmp_path):
    lines = report(
        reader, tmp_path, f"dog\t{TUNING}\tyes\tpets\ndog\t{HELD_OUT}\tno\tpets\ntoaster\ttoaster\tyes\thome\n"
    )
    assert figures(lines, "home, all")[-1] == "100.0%"
    assert figures(lines, "pets, held out")[:3] == ["1", "1", "0.0%"]
    assert [line.split(maxsplit=1)[1] for line in lines if "zork" in line] == [TUNING]


def test_the_split_ignores_case_and_punctuation():
    assert agree.is_held_out(f"  {HELD_OUT.upper()}?!") and not agree.is_held_out(f"{TUNING.title()}?")


@pytest.mark.parametrize("text", ["", "dog\tIs it alive?", "dog\tIs it alive?\tperhaps", "dog\tIs it alive?\t7"])
def test_a_bad_file_is_refused(reader, tmp_path, text):
    with pytest.raises(ValueError, match=r"answers\.tsv"):
        report(reader, tmp_path, text)
