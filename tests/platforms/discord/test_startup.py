"""Start-up, reconnection and shutdown, with the real library against the loopback fake."""

import asyncio
import logging
import socket
from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

import discord
import pytest

from bot.chat.commands import COMMANDS, Option, Spec
from bot.platforms.discord import client, serve, service, slash
from bot.platforms.hosting import PlatformError
from tests.platforms.discord.fake import APPLICATION_ID, PRIVILEGED_INTENTS
from tests.platforms.discord.players import warnings
from tests.platforms.discord.serving import serving

pytestmark = pytest.mark.usefixtures("no_errors_logged")


@pytest.fixture
def host(host, fake):
    return replace(host, settings=fake.settings)


def configured(host, **settings):
    return replace(host, settings=replace(host.settings, **settings))


async def test_it_syncs_prints_its_link_answers_and_stops(host, fake, capsys, caplog):
    caplog.set_level(logging.INFO)
    base = discord.http.Route.BASE
    async with serving(host):
        message = await fake.slash("daily")
    assert "Question 1" in message["content"]
    assert message["flags"] & 64
    assert message["allowed_mentions"] == {"parse": []}

    (identify,), (commands,) = fake.identifies, fake.syncs
    assert not identify["intents"] & PRIVILEGED_INTENTS
    assert discord.Intents._from_value(identify["intents"]).dm_messages
    assert [command["name"] for command in commands] == [spec.name for spec in COMMANDS]
    assert [command["name"] for command in commands if command["integration_types"] != [0, 1]] == ["party", "setup"]

    link = parse_qs(urlsplit(capsys.readouterr().out.split()[-1]).query)
    assert link == {
        "client_id": [str(APPLICATION_ID)],
        "scope": ["bot applications.commands"],
        "permissions": ["274877959168"],
    }
    await fake.until(lambda: not fake.sockets)
    assert base == discord.http.Route.BASE
    assert fake.token not in caplog.text
    assert warnings(caplog) == []


async def test_an_api_url_with_a_path_is_taken_whole(host, fake):
    async with serving(configured(host, discord_api_url=f"{fake.api_url}/api/v10")):
        await fake.until(lambda: fake.identifies)


async def test_an_api_url_that_is_not_discord_is_named(host, fake):
    with pytest.raises(PlatformError, match="HUNCH_DISCORD_API_URL"):
        await serve(configured(host, discord_api_url=f"{fake.api_url}/elsewhere"))


@pytest.mark.parametrize(
    "spec", [Spec("Not A Name", "Fine"), Spec("many", "Fine", (Option("one", "Fine", choices=tuple("x" * 26)),))]
)
async def test_commands_beyond_the_limits_are_refused(host, monkeypatch, spec):
    monkeypatch.setattr(slash, "COMMANDS", (spec,))
    with pytest.raises(PlatformError, match="50035"):
        await serve(host)


@pytest.mark.parametrize("token", ["not.the.token", "two\nlines"])
async def test_a_wrong_token_is_one_clear_line(host, fake, token):
    with pytest.raises(PlatformError, match="HUNCH_DISCORD_TOKEN") as raised:
        await serve(configured(host, discord_token=token))
    assert token not in str(raised.value) and "\n" not in str(raised.value)
    assert len(fake.requests) <= 1


@pytest.mark.parametrize(("code", "named"), [(4004, "HUNCH_DISCORD_TOKEN"), (4014, "4014")])
async def test_a_final_refusal_by_the_gateway_is_not_retried(host, fake, code, named):
    fake.gateway_faults = [code]
    with pytest.raises(PlatformError, match=named):
        await serve(host)


async def test_an_outage_at_start_is_retried_with_growing_waits(host, fake, caplog, capsys):
    fake.rest_faults, fake.gateway_faults = [503, 429], ["refuse", "hang up"]
    async with serving(host):
        await fake.slash("help")
    assert [line.split()[-2] for line in warnings(caplog)] == ["0.01", "0.02", "0.04", "0.08"]
    assert len(fake.syncs) == len(capsys.readouterr().out.splitlines()) == 1


async def test_a_dropped_connection_resumes(host, fake):
    async with serving(host):
        await fake.slash("help")
        await fake.hang_up()
        await fake.until(lambda: fake.resumes)
        await fake.slash("help")
    assert len(fake.identifies) == len(fake.syncs) == 1


async def test_a_failed_resume_logs_in_again(host, fake):
    async with serving(host):
        await fake.slash("help")
        fake.gateway_faults = ["refuse"]
        await fake.hang_up()
        await fake.until(lambda: len(fake.identifies) == 2)
        await fake.slash("help")
    assert len(fake.syncs) == 1


async def test_stop_ends_a_back_off(host, fake, caplog, monkeypatch):
    monkeypatch.setattr(service, "FIRST_WAIT", 100)
    # Bound but not listening, so the port is ours and refuses.
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        async with serving(configured(host, discord_api_url=f"http://{address}")):
            (line,) = await fake.until(lambda: warnings(caplog))
    assert address in line


async def test_stop_ends_a_login_that_hangs(host, fake):
    fake.answering.clear()
    async with serving(host):
        await fake.until(lambda: fake.requests)
    assert fake.syncs == []


async def test_stop_before_start_contacts_nobody(host, fake):
    host.stop.set()
    await serve(host)
    assert fake.requests == []


async def test_stop_lets_a_turn_in_flight_reply(host, fake, monkeypatch):
    handle = host.conversation.handle

    async def interrupted(event):
        host.stop.set()
        await asyncio.sleep(0.2)
        return await handle(event)

    monkeypatch.setattr(host.conversation, "handle", interrupted)
    async with serving(host):
        assert "Question 1" in (await fake.slash("daily"))["content"]


async def test_stop_gives_up_on_a_turn_that_never_ends(host, fake, monkeypatch, caplog):
    async def stuck(event):
        host.stop.set()
        await asyncio.Event().wait()

    monkeypatch.setattr(host.conversation, "handle", stuck)
    monkeypatch.setattr(client, "DRAIN_LIMIT", 0.05)
    async with serving(host):
        asking = asyncio.create_task(fake.slash("daily"))
        await host.stop.wait()
    asking.cancel()
    assert len(warnings(caplog)) == 1
