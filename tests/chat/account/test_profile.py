from io import BytesIO

from PIL import Image

from bot.chat.account.achievements import rank_of
from bot.store.profiles import Profile


async def test_a_record_with_its_picture_and_no_secret(ann, giraffes, clock):
    assert "No games yet" in await ann.command("me")
    for questions in (3, 5):
        await ann.solve(questions, catch=True)
        clock.advance(days=1)
    clock.advance(days=1)
    await ann.fail()
    record = await ann.command("me")
    for line in ("Streak 1 · best 2", "Secret: solved 2 of 3 (67%)", "2 lies caught", "Hunch #9 · solved in 5"):
        assert line in record
    assert "giraffe" not in record
    picture = ann.replies[0].attachment
    assert Image.open(BytesIO(picture.data)).width == 640
    assert picture.alt.splitlines()[1].split()[::2] == ["1-5", "2"]


async def test_achievements_and_ranks_are_announced_once(ann, giraffes, clock):
    announced = []
    for _ in range(3):
        announced.append([line.removeprefix("🏅 ") for line in (await ann.solve(2, True)).splitlines() if "🏅" in line])
        assert "🏅" not in await ann.command("daily")
        clock.advance(days=1)
    titles = [[line.partition(":")[0] for line in lines] for lines in announced]
    assert titles == [["First Win", "Sharpshooter", "Lie Detector", "Under Par"], [], ["Warming Up", "Lamp Rubber"]]


def test_five_ranks_by_duels_won():
    assert [rank_of(Profile(duels_won=won))[0].duels_won for won in (0, 2, 3, 29, 30, 999)] == [0, 0, 3, 10, 30, 100]
    assert rank_of(Profile(duels_won=100))[1] is None
