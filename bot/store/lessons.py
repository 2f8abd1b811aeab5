"""Things that players have taught, and who may see each."""

from dataclasses import dataclass
from typing import Any

import msgspec
from sqlalchemy import ColumnElement, Connection, Row, bindparam, delete, func, insert, select, update

from bot.store import groups
from bot.store.prepared import Prepared
from bot.store.queries import Queries, insert_if_new, looks_up, reads, writes
from bot.store.records import Home
from bot.store.tables import lesson_groups, lessons, players
from engine.memory import Lesson
from engine.words import fold

# How many things one player may teach, and one group approve.
MOST_TAUGHT, MOST_APPROVED = 50, 200
Answers = tuple[tuple[str, float], ...]
_TAUGHT = (
    select(lessons, players.c.name.label("teacher"), lessons.c.approved.label("word"))
    .join(players)
    .order_by(lessons.c.id)
)
_OF_TEACHER = Prepared(_TAUGHT.where(lessons.c.player_id == bindparam("player")))


@dataclass(frozen=True, slots=True)
class Taught:
    lesson: Lesson
    teacher: int
    teacher_name: str
    # The word of the admin or the operator that was asked for; None until it is given.
    approved: bool | None


class Lessons(Queries):
    @looks_up
    def of_teacher(self, connection: Connection, player: int) -> list[Taught]:
        return [_one(row) for row in _OF_TEACHER.all(connection, player=player)]

    @reads
    def of_group(self, connection: Connection, home: Home) -> list[Taught]:
        """Those that were taught in this group, and that no admin has turned down."""
        query = select(lessons, players.c.name.label("teacher"), lesson_groups.c.approved.label("word"))
        query = query.select_from(lessons.join(players).join(lesson_groups)).where(*groups.of(lesson_groups, home))
        rows = connection.execute(query.where(lesson_groups.c.approved.is_not(False)).order_by(lessons.c.id))
        return [_one(row) for row in rows]

    @reads
    def by_approval(self, connection: Connection, approved: bool | None) -> list[Taught]:
        return _taught(connection, lessons.c.approved.is_(approved))

    @writes
    def teach(
        self, connection: Connection, player: int, name: str, like: str, answers: Answers, home: Home | None
    ) -> Lesson | None:
        """Teaching a name again adds to its answers. None means that the teacher has no room for another."""
        theirs = lessons.c.player_id == player
        if known := _taught(connection, theirs, lessons.c.folded == fold(name)):
            lesson = _add_answers(connection, known[0].lesson, answers)
        elif connection.execute(select(func.count()).where(theirs)).scalar_one() >= MOST_TAUGHT:
            return None
        else:
            values = {"name": name, "folded": fold(name), "like_thing": like, "answers": encode(answers)}
            made = insert(lessons).values(player_id=player, **values).returning(lessons.c.id)
            lesson = Lesson(connection.execute(made).scalar_one(), name, like, answers)
        if home:
            insert_if_new(
                connection, lesson_groups, platform=home.platform, group_id=home.group, lesson_id=lesson.number
            )
        return lesson

    @writes
    def refine(self, connection: Connection, player: int, number: int, answers: Answers) -> Lesson | None:
        known = _taught(connection, lessons.c.player_id == player, lessons.c.id == number)
        return _add_answers(connection, known[0].lesson, answers) if known else None

    @writes
    def forget(self, connection: Connection, player: int, number: int) -> bool:
        theirs = delete(lessons).where(lessons.c.player_id == player, lessons.c.id == number)
        return bool(connection.execute(theirs).rowcount)

    @writes
    def judge_for_group(self, connection: Connection, home: Home, number: int, approved: bool) -> bool:
        """False means that the group has no room for another."""
        here = groups.of(lesson_groups, home)
        count = connection.execute(select(func.count()).where(*here, lesson_groups.c.approved)).scalar_one()
        if approved and count >= MOST_APPROVED:
            return False
        connection.execute(update(lesson_groups).where(*here).filter_by(lesson_id=number).values(approved=approved))
        return True

    @writes
    def judge_for_all(self, connection: Connection, number: int, approved: bool) -> bool:
        return bool(connection.execute(update(lessons).filter_by(id=number).values(approved=approved)).rowcount)


def encode(answers: Answers) -> str:
    return msgspec.json.encode(answers).decode()


def decode(answers: str) -> Answers:
    return msgspec.json.decode(answers, type=Answers)


def _add_answers(connection: Connection, lesson: Lesson, answers: Answers) -> Lesson:
    merged = tuple((dict(lesson.answers) | dict(answers)).items())
    connection.execute(update(lessons).where(lessons.c.id == lesson.number).values(answers=encode(merged)))
    return Lesson(lesson.number, lesson.name, lesson.like, merged)


def _taught(connection: Connection, *conditions: ColumnElement[bool]) -> list[Taught]:
    return [_one(row) for row in connection.execute(_TAUGHT.where(*conditions))]


def _one(row: Row[Any]) -> Taught:
    return Taught(Lesson(row.id, row.name, row.like_thing, decode(row.answers)), row.player_id, row.teacher, row.word)
