"""`taught`: a teacher removes their things, and an admin approves or removes a group's."""

from bot.chat import notices
from bot.chat.buttons import command_button, number
from bot.chat.replies import Button, Reply, Rows, Tone, bold, counted, in_pairs, lines, quiet, rows, text
from bot.chat.visit import Visit
from bot.store.lessons import MOST_APPROVED, Taught

PAGE = 10
GONE = Reply(text("That thing is no longer on the list."))
GROUP_FULL = Reply(text(f"A group can approve {MOST_APPROVED} things. Remove one first."))


async def listing(visit: Visit, words: str) -> list[Reply]:
    if visit.here and visit.event.admin and words.split()[:1] != ["mine"]:
        return [await _for_admin(visit, 0)]
    if visit.exposed:
        return [notices.in_private("taught")]
    return [await _own(visit, number(words.rpartition(" ")[2]) or 0, replaces=visit.redraws and bool(words))]


async def forget(visit: Visit, words: str) -> list[Reply]:
    await visit.store.lessons.forget(visit.player.id, number(words) or 0)
    visit.genie.recall.forget_lessons()
    return [await _own(visit, 0, replaces=visit.redraws)]


async def judge(visit: Visit, words: str) -> list[Reply]:
    here, (verdict, _, wanted) = visit.here, words.partition(" ")
    if here is None or not visit.event.admin:
        return [notices.ADMINS_ONLY]
    queue = await _queue(visit)
    position = next((place for place, one in enumerate(queue) if one.lesson.number == number(wanted)), None)
    if position is None:
        return [GONE]
    if verdict == "show":
        return [Reply(text(queue[position].lesson.name))]
    if verdict in ("yes", "no"):
        if not await visit.store.lessons.judge_for_group(here, queue[position].lesson.number, verdict == "yes"):
            return [GROUP_FULL]
        visit.genie.recall.forget_lessons()
        return [await _for_admin(visit, position)]
    return [await _for_admin(visit, position + 1)]


async def _queue(visit: Visit) -> list[Taught]:
    """Those that wait come first."""
    assert visit.here is not None
    return sorted(await visit.store.lessons.of_group(visit.here), key=lambda one: bool(one.approved))


async def _for_admin(visit: Visit, position: int) -> Reply:
    queue, mine = await _queue(visit), None if visit.exposed else command_button("My own", "taught", "mine")
    if not queue:
        nothing = text("📝 Nothing that was taught to me here is waiting or approved.")
        return Reply(nothing, rows([mine]), private=not visit.exposed, replaces=visit.redraws)
    one = queue[position % len(queue)]
    # An unapproved name is not put in front of the group. Show tells the admin alone.
    hidden = visit.exposed and not one.approved

    def button(label: str, verdict: str, tone: Tone = Tone.PLAIN) -> Button:
        return command_button(label, "judge", verdict, one.lesson.number, tone=tone)

    words = lines(
        quiet(f"Taught here: {position % len(queue) + 1} of {len(queue)}"),
        text("📝 ", bold(one.teacher_name), " taught me ", "something" if hidden else bold(one.lesson.name), "."),
        "I guess it for everybody here." if one.approved else "May I guess it for everybody here?",
    )
    buttons = rows(
        [button("Show", "show") if hidden else None, None if one.approved else button("Approve", "yes", Tone.YES)],
        [button("Remove", "no", Tone.NO), button("Next ▶", "next") if len(queue) > 1 else None, mine],
    )
    return Reply(words, buttons, private=not visit.exposed, replaces=visit.redraws)


async def _own(visit: Visit, page: int, *, replaces: bool) -> Reply:
    taught = (await visit.store.lessons.of_teacher(visit.player.id))[::-1]
    if not taught:
        return Reply(text("📝 You have taught me nothing. Stump me in /think, and you can."), replaces=replaces)
    shown = taught[page * PAGE :][:PAGE]
    buttons: Rows = rows(
        *in_pairs([command_button(f"🗑️ {one.lesson.name}", "forget", one.lesson.number) for one in shown]),
        [
            command_button("◀ Previous", "taught", "mine", page - 1) if page else None,
            command_button("Next ▶", "taught", "mine", page + 1) if len(taught) > (page + 1) * PAGE else None,
        ],
    )
    names = ", ".join(one.lesson.name for one in shown)
    words = lines(
        text("📝 ", bold(f"You have taught me {counted(len(taught), 'thing')}")),
        names,
        quiet("Press one to make me forget it."),
    )
    return Reply(words, buttons, replaces=replaces)
