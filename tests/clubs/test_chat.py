"""Where a remark goes in the log, who reads which wording, and the limit on chat."""

import pytest

from kcorner.clubs.chat import Chat, LogPosition, Wording, about
from kcorner.clubs.club import Member
from kcorner.core.errors import Illegal

ANN = Member(1, "Ann")


def places(chat, hand):
    return [remark.after for remark in chat.remarks_for(None, hand)]


def test_only_its_subject_reads_a_remarks_second_wording():
    chat = Chat()
    chat.add(LogPosition(1, 0), about(ANN, "be", "here"))
    chat.add(LogPosition(1, 0), Wording("The disk is full."))
    read = {viewer: [r.text for r in chat.remarks_for(viewer, 1)] for viewer in (1, 2, None)}
    assert read[1] == ["You are here.", "The disk is full."]
    assert read[2] == read[None] == ["Ann is here.", "The disk is full."]


def test_remarks_stay_in_order_when_the_log_shrinks_or_a_new_hand_begins():
    chat = Chat()
    for lines in (2, 5, 4):
        chat.add(LogPosition(hand=1, lines=lines), Wording("hi"))
    assert places(chat, hand=1) == [2, 4, 4]
    chat.add(LogPosition(hand=2, lines=3), Wording("hi"))
    assert places(chat, hand=2) == [0, 0, 0, 3]


def test_only_the_latest_remarks_are_kept():
    chat = Chat()
    for _ in range(60):
        chat.add(LogPosition(1, 0), Wording("hi"))
    assert [remark.number for remark in chat.remarks_for(None, 1)] == list(range(10, 60))


def test_each_member_has_its_own_limit_and_an_empty_line_is_free():
    chat = Chat()
    for second in range(5):
        assert chat.accept_line(ANN, " ", second) is None
        assert chat.accept_line(ANN, " good  game ", second).text == "Ann: “good game”"
    with pytest.raises(Illegal, match="5 lines in 10 seconds"):
        chat.accept_line(ANN, "more", 9.9)
    assert chat.accept_line(Member(2, "Ben"), "hi", 9.9) and chat.accept_line(ANN, "hi", 10)
