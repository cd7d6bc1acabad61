"""Whose work is whose."""

from datetime import datetime

import pytest

from boardmark.engine.errors import BoardmarkError
from boardmark.grader.assignment import Assignment
from boardmark.grader.course import read_roster, read_sheet
from boardmark.grader.course.seating import seat_class, unlisted_notes
from boardmark.grader.intake import Wanted, read_class
from support import downloads
from support.downloads import Sent, write_zip, zip_of

WORKSHEET = "Identifier,Full name,Status,Group,Grade,Maximum Grade\n"


@pytest.fixture
def seat(tmp_path):
    """Each student's id, with the text of the one file that they are graded on."""

    def seat(files, roster="", sheet=""):
        (tmp_path / "roster.csv").write_text(roster, encoding="utf-8")
        (tmp_path / "sheet.csv").write_text(sheet, encoding="utf-8")
        rosters = [read_sheet(tmp_path / "sheet.csv", Assignment(game="nim")).roster] if sheet else []
        rosters += [read_roster(tmp_path / "roster.csv")] if roster else []
        with read_class(write_zip(tmp_path / "class.zip", files)) as download:
            seat.all = {s.student.id: s for s in seat_class(download, rosters, Wanted())}
            return {
                id: s.submission and b"".join(s.submission.read().files.values()).decode()
                for id, s in seat.all.items()
            }

    return seat


def test_ids_match_without_case_or_zeros_and_by_login(seat):
    roster = "id,email\n0042,a@example.edu\n43,Sb@example.edu\n44,c@example.edu"
    seated = seat({"42.py": "a", "sb.py": "b", "guest.py": "g"}, roster)
    assert seated == {"0042": "a", "43": "b", "44": None, "guest": "g"}
    assert [id for id, each in seat.all.items() if each.unlisted] == ["guest"]


def test_ids_that_differ_only_in_zeros_stay_apart(seat):
    assert seat({"7.py": "a", "007.py": "b"}, "id\n007\n7") == {"7": "a", "007": "b"}


def test_a_name_matches_in_either_order_and_without_accents(seat):
    files = {"decruzsample_11_1_game.py": "a", "bsample_12_2_game.py": "b"}
    assert seat(files, 'id,name\nx,Sample de Crúz\ny,"B, Sample"') == {"x": "a", "y": "b"}


@pytest.mark.parametrize(("sent", "listed"), [(2, 2), (1, 2), (2, 1)])
def test_a_shared_name_is_never_guessed(seat, sent, listed):
    files = downloads.moodle([Sent(n, {"game.py": "work"}, surname="Twin") for n in range(sent)])
    seated = seat(files, "id,name\n" + "".join(f"s{n},Sample Twin\n" for n in range(listed)))
    assert seated == {f"500{n}": "work" for n in range(sent)} | {f"s{n}": "" for n in range(listed)}
    assert "may have sent" in seat.all["s0"].submission.notes[0]


def test_a_namesake_from_another_section_does_not_take_a_row_of_the_sheet(seat):
    sheet = 'Student,ID,Nim (1)\n"Twin, Sample",11,'
    assert seat({"twinsample_12_1_game.py": "work"}, sheet=sheet) == {"11": None, "12": "work"}


def test_moodles_number_is_not_taken_for_another_students_id(seat):
    files = downloads.moodle([Sent(1, {"game.py": "a"}), Sent(2, {"game.py": "b"})])
    assert seat(files, "id,name\n5002,Sample AAA\n5001,Sample BBB") == {"5002": "a", "5001": "b"}


def test_a_moodle_group_is_not_taken_for_the_participant_with_its_number(seat):
    rows = (
        "Participant 1,Sample A,,Red,,10\nParticipant 2,Sample B,,Red,,10\nParticipant 3,Sample C,,Blue,,10"
    )
    assert seat({"Red_3_assignsubmission_file/game.py": "red"}, sheet=WORKSHEET + rows) == {
        "1": "red",
        "2": "red",
        "3": None,
    }


def test_a_team_is_graded_on_its_latest_attempt(seat):
    attempts = [
        Sent(1, {"game.py": "new"}, datetime(2030, 1, 2)),
        Sent(2, {"game.py": "old"}, datetime(2030, 1, 1)),
    ]
    roster = "login,team\nsample_01,Red\nsample_02,red\nsample_03,Red\nsample_04,"
    assert list(seat(downloads.blackboard(attempts), roster).values()) == ["new", "new", "new", None]


@pytest.mark.parametrize(("second", "doubts"), [("same", 0), ("other", 1)])
def test_teammates_who_send_different_work_with_no_times_go_to_a_person(seat, second, doubts):
    seat({"a/game.py": "same", "b/game.py": second}, "id,team\na,Red\nb,Red")
    assert [len(each.submission.doubts) for each in seat.all.values()] == [doubts, doubts]


def test_a_tutorial_group_is_not_a_team(seat):
    assert seat({"a.py": "a", "c.py": "c"}, "id,group\na,Monday\nb,Monday")["b"] is None


def test_a_roster_gives_teams_to_a_canvas_sheet(seat):
    sheet = "Student,ID,SIS Login ID,Nim (1)\nSample A,11,sa,\nSample B,12,sb,"
    assert seat({"red_11_1_game.py": "red"}, "login,team\nsa,Red\nsb,Red", sheet) == {
        "sa": "red",
        "sb": "red",
    }
    assert [each.in_sheet.id for each in seat.all.values()] == ["11", "12"]


def test_every_student_gets_a_folder_that_any_system_can_make(seat):
    seat({"Sam.py": "", "sam.py": ""}, "id\n../../up\nCON\na:b")
    folders = [each.folder for each in seat.all.values()]
    assert folders == ["_._.._up", "_CON", "Sam", "a_b", "sam~2"]


def doubted(seat):
    return [id for id, each in seat.all.items() if each.submission and each.submission.doubts]


def test_an_exact_address_beats_the_same_login_elsewhere(seat):
    files = {"lee@a.example.org.py": "other", "lee@example.edu.py": "own"}
    assert seat(files, "email\nlee@example.edu")["lee@example.edu"] == "own"
    assert doubted(seat) == []


def test_the_same_login_elsewhere_is_never_final(seat):
    seat({"lee@a.example.org.py": "other", "b.py": ""}, "login,email\nlee,lee@example.edu\nb,b@example.edu")
    assert doubted(seat) == ["lee"]


def test_an_exact_id_beats_one_in_another_case_which_is_reported(seat):
    assert seat({"SAM.py": "other", "sam.py": "own"}, "id\nsam") == {"SAM": "other", "sam": "own"}
    assert doubted(seat) == ["sam"]


def test_a_number_that_two_columns_give_to_two_students_goes_to_a_person(seat):
    seat({"1.py": "", "2.py": ""}, "id,user id\n1,2\n2,1")
    assert doubted(seat) == ["1", "2"]
    assert seat({"1.py": "a", "2.py": "b"}, "id,user id\n9,1\n1,2") == {"9": "a", "1": "b"}
    assert doubted(seat) == []


def test_canvas_number_is_not_taken_for_a_student_number(seat):
    sheet = "Student,ID,SIS User ID,Nim (1)\nSample A,11,12,\nSample B,12,77,"
    seated = seat(
        {"a_11_1_game.py": "a", "b_12_2_game.py": "b", "guest_77_3_game.py": "g"}, "id\n12\n77", sheet
    )
    assert seated == {"12": "a", "77": "b", "77~2": "g"}


def test_moodles_number_alone_does_not_make_a_match_final(seat):
    seat(downloads.moodle([Sent(n, {"game.py": ""}) for n in (1, 2, 3)]), "id\n5002\n8\n9")
    assert doubted(seat) == ["5002"]


@pytest.mark.parametrize("names", [["Sample A,", "Sample B,", "Sample C,"], [""] * 3])
def test_moodles_groups_are_found_under_any_heading_and_a_marker_is_none(seat, names):
    header = f"Identifier,{'Full name,' * bool(names[0])}Status,Ryhmä,Arvioija,Grade,Maximum grade\n"
    rows = [
        f"Participant {n + 1},{names[n]}Sent,{team},M,,10" for n, team in enumerate(["R: 1", "R: 1", "B"])
    ]
    seated = seat({"R 1_3_assignsubmission_file/game.py": "red"}, sheet=header + "\n".join(rows))
    assert (seated, doubted(seat)) == ({"1": "red", "2": "red", "3": None}, [])
    assert all(each.in_sheet.team == "" for each in seat.all.values())


def test_a_group_that_the_sheet_lacks_is_not_final_for_the_participant_with_its_number(seat):
    seat({"Red_3_assignsubmission_file/game.py": "red"}, sheet=WORKSHEET + "Participant 3,Sample C,,,,10")
    assert doubted(seat) == ["3"]


def test_anonymous_work_goes_by_its_number(seat):
    sheet = "Identifier,Status,Grade,Maximum grade\nParticipant 3,Submitted for grading,,10"
    assert seat({"Participant_3_assignsubmission_file/game.py": "a"}, sheet=sheet) == {"3": "a"}
    assert doubted(seat) == []


def test_moodles_default_group_goes_to_a_person(seat):
    rows = "Participant 1,Sample A,,Default group,,10\nParticipant 2,Sample B,,Default group,,10"
    seat({"Default group_assignsubmission_file/game.py": "a"}, sheet=WORKSHEET + rows)
    assert doubted(seat) == ["1", "2"]


@pytest.mark.parametrize(
    ("one", "other", "shared"),
    [(word, word, False) for word in ("N/A", "#N/A", "none", "-", "?", "TBD", "Solo", "no team")]
    + [("1-11", "11-1", False), ("1 11", "11 1", False), ("C", "C++", False), ("Team 1", "team1", True)]
    + [("🎲", "🎲", True), ("🎲", "🐍", False)],
)
def test_only_the_same_real_name_makes_a_team(seat, one, other, shared):
    assert bool(seat({"a.py": "a", "c.py": "c"}, f"id,team\na,{one}\nb,{other}")["b"]) == shared


@pytest.mark.parametrize(("name", "size"), [("0", 2), ("not yet", 2), ("ei mitään", 5)])
def test_a_team_that_may_mean_no_team_goes_to_a_person(seat, name, size):
    rows = "".join(f"\ns{n},{name}" for n in range(size))
    seat({"s0.py": "", "a.py": ""}, f"id,team\na,Red\nb,Red{rows}")
    assert doubted(seat) == [f"s{n}" for n in range(size)]


def test_work_may_be_named_for_its_team_unless_that_is_an_id_too(seat):
    assert seat({"1-11.py": "a", "11-1.py": "b"}, "id,team\na,1-11\nb,11-1") == {"a": "a", "b": "b"}
    seat({"1.py": "", "2.py": ""}, "id,team\n1,1\n2,1\n3,2")
    assert doubted(seat) == ["1", "2"]


@pytest.mark.parametrize("name", ["0042_nim.py", "nim (42).zip", "lab3-sa/game.py", "Sample Middle A.py"])
def test_work_named_roughly_for_a_student_is_theirs_until_a_person_has_looked(seat, name):
    files = {name: zip_of({"game.py": "a"}) if name.endswith("zip") else "a", "43.py": "b"}
    roster = "id,name,email\n0042,Sample A,sa@example.edu\n43,Sample B,sb@example.edu"
    assert (seat(files, roster), doubted(seat)) == ({"0042": "a", "43": "b"}, ["0042"])


@pytest.mark.parametrize(
    ("stray", "row", "note"),
    [("42.pdf", "42,", "42.pdf"), ("nim_42.docx", "42,", "nim_42"), ("x.pdf", "42,2030-10-21", "no files")],
)
def test_a_student_who_may_have_sent_something_is_not_left_with_nothing(seat, stray, row, note):
    assert seat({stray: "", "43.py": "b"}, f"id,submitted\n{row}\n43,\n44,") == {
        "42": "",
        "43": "b",
        "44": None,
    }
    assert note in seat.all["42"].submission.notes[0]


def test_work_added_for_one_member_is_the_teams(seat):
    files = downloads.blackboard([Sent(1, {"game.py": "a"}), Sent(4, {"game.py": "d"})]) | {"b.py": "red"}
    assert seat(files, "id,team\nsample_01,\nb,Red\nc,Red")["c"] == "red"


def test_a_team_past_the_limit_is_refused(seat):
    with pytest.raises(BoardmarkError, match='row 202: the team "A" has more than 200'):
        seat({"a.py": ""}, "id,team" + "".join(f"\ns{n},A" for n in range(300)))


def test_a_note_names_only_the_list_that_lacks_the_student(seat):
    sheet = "Student,ID,SIS User ID,Section,Nim (7)\nSample A,41,,1,\nSample B,42,,1,"
    seat({"41.py": "a", "42.py": "b", "guest.py": "g"}, "id\n41", sheet)
    assert unlisted_notes(seat.all.values(), "Graded") == [
        "Graded, but matched to no row of roster.csv: 42 (Sample B).",
        "Graded, but matched to no row of sheet.csv or roster.csv: guest.",
    ]
