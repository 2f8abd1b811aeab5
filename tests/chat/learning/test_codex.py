async def test_an_entry_has_its_emoji_description_and_true_facts(ann, knowledge):
    entry = await ann.command("codex", "girafe")
    assert entry.startswith(f"🦒 giraffe\n{knowledge.thing('giraffe').about}")
    yeses = {t.question for t in knowledge.traits if knowledge.fact("giraffe", t.id).name == "YES"}
    facts = [line.removeprefix("✅ ") for line in entry.splitlines() if line.startswith("✅")]
    assert len(facts) == 6
    assert set(facts) <= yeses


async def test_a_part_of_a_name_offers_things_and_nonsense_offers_none(ann):
    await ann.command("codex", "eiff")
    assert "Eiffel Tower" in await ann.press("Eiffel Tower")
    assert "nothing by that name" in await ann.command("codex", "qzqzqz" * 99)


async def test_browsing_and_drawing(ann):
    await ann.command("codex")
    await ann.press("food and drink")
    first = ann.labels
    await ann.press("Next ▶")
    assert not set(first[:8]) & set(ann.labels)
    assert len({await ann.command("codex", "random") for _ in range(5)}) > 1
