"""`hunch kb review`: judge what players have flagged, taught and contradicted."""

import argparse
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from bot.config import Settings
from bot.operator.errors import OperatorError
from bot.store.database import open_database
from bot.store.lessons import Taught
from bot.store.reports import Flagged
from bot.store.store import Store
from engine.facts import Fact
from engine.knowledge import Knowledge
from engine.testimony import credible_answers
from kb import exporting
from kb.cache import load

# A fact is listed once this many players have answered it, and this share of them against it.
CONTRADICTING_PLAYERS, CONTRADICTING_SHARE = 3, 0.75
Verdict = Callable[[], Awaitable[object]]


@dataclass(frozen=True, slots=True)
class Item:
    id: str
    summary: str
    # None where there is nothing that approving could change.
    approve: Verdict | None
    reject: Verdict
    waiting: bool = True


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "verdict", nargs="?", choices=["approve", "reject", "export"], help="with none, list what waits"
    )
    parser.add_argument("ids", nargs="*", metavar="ID", help="as listed, such as flag:3")
    parser.add_argument("--all", action="store_true", help="list what was approved too")


async def review(settings: Settings, options: argparse.Namespace) -> None:
    knowledge = load()
    async with open_database(settings.database_url) as database:
        store = Store(database)
        if options.verdict == "export":
            lessons = [taught.lesson for taught in await store.lessons.by_approval(True)]
            print(exporting.export(knowledge, await store.reports.corrections(), lessons), end="")
            return
        items = await list_items(knowledge, store)
        if options.verdict:
            await judge(items, options.ids, approve=options.verdict == "approve")
        else:
            listed = [f"{item.id}\t{item.summary}" for item in items if item.waiting or options.all]
            print(*listed or ["Nothing is waiting."], sep="\n")


async def judge(items: list[Item], ids: list[str], *, approve: bool) -> None:
    """Every id is checked before any verdict is stored."""
    by_id = {item.id: item.approve if approve else item.reject for item in items}
    if unknown := [id_ for id_ in ids if id_ not in by_id] or ([] if ids else ["(none)"]):
        raise OperatorError(f"No such item: {' '.join(unknown)}. `hunch kb review --all` lists them")
    verdicts = {id_: verdict for id_ in ids if (verdict := by_id[id_])}
    if stuck := [id_ for id_ in ids if id_ not in verdicts]:
        raise OperatorError(f"{' '.join(stuck)} names no one fact. Mend the data files, and then reject it")
    for id_, verdict in verdicts.items():
        await verdict()
        print(f"{'Approved' if approve else 'Rejected'} {id_}")


async def list_items(knowledge: Knowledge, store: Store) -> list[Item]:
    ruled = await store.reports.corrections()
    facts = [
        *(_fact(knowledge, store, *case) for case in await _contradicted(knowledge, store) if case[:2] not in ruled),
        *(
            _fact(knowledge, store, thing, trait, fact, "approved", waiting=False)
            for (thing, trait), fact in ruled.items()
            if fact is not None and thing in knowledge.thing_index and trait in knowledge.trait_index
        ),
    ]
    taught = [*await store.lessons.by_approval(None), *await store.lessons.by_approval(True)]
    flags = [_flag(knowledge, store, flagged) for flagged in await store.reports.flagged()]
    return [*flags, *facts, *(_lesson(knowledge, store, one) for one in taught)]


async def _contradicted(knowledge: Knowledge, store: Store) -> list[tuple[str, str, Fact, str]]:
    votes = credible_answers(knowledge, await store.reports.testimonies()).votes(knowledge)
    facts, yes = knowledge.facts[votes.rows, votes.columns], votes.yeses / votes.players
    against = np.select([facts == Fact.YES, facts == Fact.NO], [1 - yes, yes], 0)
    cells = np.flatnonzero((votes.players >= CONTRADICTING_PLAYERS) & (against >= CONTRADICTING_SHARE))
    return [
        (
            knowledge.things[votes.rows[cell]].id,
            knowledge.traits[votes.columns[cell]].id,
            Fact(facts[cell]).negated(),
            f"{against[cell]:.0%} of {votes.players[cell]} players",
        )
        for cell in cells[np.argsort(-votes.players[cells], kind="stable")]
    ]


def _fact(
    knowledge: Knowledge, store: Store, thing: str, trait: str, fact: Fact, why: str, waiting: bool = True
) -> Item:
    change = f"{knowledge.fact(thing, trait).name.lower()} -> {fact.name.lower()}"
    summary = f"{knowledge.thing(thing).name}: {knowledge.trait(trait).question} {change} ({why})"
    rule = partial(store.reports.rule, thing, trait)
    return Item(f"fact:{thing}:{trait}", summary, partial(rule, fact), partial(rule, None), waiting)


def _flag(knowledge: Knowledge, store: Store, flagged: Flagged) -> Item:
    flag, id_, why = flagged.flag, f"flag:{flagged.number}", f"flagged by {flagged.players}"
    dismiss = partial(store.reports.dismiss, flag)
    if flag.thing is None:
        return Item(id_, f"{flag.claim!r} was read as {flag.reading!r} ({why})", None, dismiss)
    if flag.thing in knowledge.thing_index and flag.trait in knowledge.trait_index:
        fact = _fact(knowledge, store, flag.thing, flag.trait, Fact[flag.claim], why)
        return Item(id_, fact.summary, fact.approve, dismiss)
    return Item(id_, f"{flag.thing}: {flag.reading} -> {flag.claim.lower()} ({why})", None, dismiss)


def _lesson(knowledge: Knowledge, store: Store, taught: Taught) -> Item:
    lesson, rule = taught.lesson, partial(store.lessons.judge_for_all, taught.lesson.number)
    summary = f"{lesson.name!r}, like {knowledge.thing(lesson.like).phrase}{' (approved)' * bool(taught.approved)}"
    return Item(f"taught:{lesson.number}", summary, partial(rule, True), partial(rule, False), not taught.approved)
