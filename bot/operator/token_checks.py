"""Ask each platform about its token. These requests change nothing, so a running bot is not disturbed."""

import asyncio
from collections.abc import AsyncIterator
from datetime import UTC, datetime, timedelta

import discord
from telegram import WebhookInfo
from telegram.error import InvalidToken, TelegramError

from bot.config import Settings
from bot.operator.findings import Finding, Grade
from bot.platforms.discord import failures
from bot.platforms.discord.service import PERMISSIONS, WRONG_TOKEN, endpoints
from bot.platforms.telegram.client import describe, make_bot

PATIENCE = 15
# A webhook's last error is remembered long after it has passed.
RECENT = timedelta(minutes=10)


async def check_discord(settings: Settings, token: str) -> AsyncIterator[Finding]:
    if not token.isascii() or " " in token:
        yield Finding(Grade.FAIL, "Discord", "HUNCH_DISCORD_TOKEN must be the token alone, with no spaces or 'Bot'")
        return
    try:
        with endpoints(settings):
            async with asyncio.timeout(PATIENCE), discord.Client(intents=discord.Intents(guilds=True)) as client:
                await client.login(token)
                shards = settings.discord_shards
                wanted = (await client.http.get_bot_gateway())[0] if shards else 1
                application, name = client.application, client.user
    except discord.LoginFailure:
        yield Finding(Grade.FAIL, "Discord", WRONG_TOKEN)
        return
    except (*failures.FAILURES, discord.GatewayNotFound) as error:
        mend = "Check the network, and HUNCH_DISCORD_API_URL if it is set"
        yield Finding(Grade.FAIL, "Discord", f"Cannot reach it ({failures.describe(error)}). {mend}")
        return
    assert application is not None
    link = discord.utils.oauth_url(application.id, permissions=PERMISSIONS)
    yield Finding(Grade.OK, "Discord", f"The token is {name}'s. Add it to a server: {link}")
    if application.interactions_endpoint_url:
        mend = "Clear the Interactions Endpoint URL under General Information in the developer portal"
        yield Finding(Grade.FAIL, "Discord", f"Commands go to another program. {mend}")
    if shards and shards.total < wanted:
        yield Finding(Grade.WARN, "Discord", f"It recommends {wanted} shards. Raise the total in HUNCH_DISCORD_SHARDS")


async def check_telegram(settings: Settings, token: str) -> AsyncIterator[Finding]:
    bot, wrong = make_bot(token, settings.telegram_api_url), "Copy HUNCH_TELEGRAM_TOKEN again from @BotFather"
    try:
        if not token.isascii() or " " in token:
            raise InvalidToken
        async with asyncio.timeout(PATIENCE):
            await bot.initialize()
            webhook = await bot.get_webhook_info()
    except InvalidToken:
        yield Finding(Grade.FAIL, "Telegram", f"The token was rejected. {wrong}")
        return
    except (TelegramError, TimeoutError) as error:
        mend = "Check the network, and HUNCH_TELEGRAM_API_URL if it is set"
        yield Finding(Grade.FAIL, "Telegram", f"Cannot reach it ({describe(error, token)}). {mend}")
        return
    finally:
        await bot.shutdown()
    yield Finding(Grade.OK, "Telegram", f"The token is {bot.link}'s")
    if not bot.bot.can_join_groups:
        yield Finding(Grade.WARN, "Telegram", "It cannot be added to groups. Send /setjoingroups to @BotFather")
    if doubt := _webhook_doubt(webhook, settings.telegram_webhook_url):
        yield Finding(Grade.WARN, "Telegram", doubt)


def _webhook_doubt(webhook: WebhookInfo, wanted: str | None) -> str | None:
    if webhook.url and webhook.url != wanted:
        return "A different webhook is set. Stop the program that uses it; `hunch run` will take the token over"
    if webhook.url and webhook.last_error_date and datetime.now(UTC) - webhook.last_error_date < RECENT:
        mend = "Check that the proxy passes requests on to HUNCH_TELEGRAM_WEBHOOK_ADDRESS"
        return f"Its last call to the webhook failed ({webhook.last_error_message}). {mend}"
    return None
