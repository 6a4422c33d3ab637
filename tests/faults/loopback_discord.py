"""The little of Discord's HTTP API that delivery needs, on loopback.

Unlike simcord it outlives the bot's process. It ignores nonces, as Discord does after a while.
"""

import itertools
import json
import time
from collections import defaultdict
from contextlib import asynccontextmanager

import discord
from aiohttp import web

FORUM = 1
BOT = {"id": "2", "username": "referee", "discriminator": "0", "avatar": None, "bot": True}
_LONG_AGO = "2027-01-01T00:00:00+00:00"


async def log_in(client, address):
    discord.http.Route.BASE = address
    await client.login("no token")


class LoopbackDiscord:
    def __init__(self, guild_id):
        self.guild_id = str(guild_id)
        self.threads = []
        self.messages = defaultdict(list)
        self.acknowledged_at = {}
        self._ids = map(str, itertools.count(1 << 40))

    @asynccontextmanager
    async def serving(self):
        app = web.Application(client_max_size=25 << 20)
        for method, path, answer in [
            ("GET", "/users/@me", lambda *_: BOT),
            ("GET", "/oauth2/applications/@me", self._application),
            ("PUT", "/applications/{id}/commands", lambda *_: []),
            ("GET", "/channels/{id}", self._forum),
            ("POST", "/channels/{id}/threads", self._open_thread),
            (
                "GET",
                "/guilds/{id}/threads/active",
                lambda *_: {"threads": self.threads, "members": []},
            ),
            ("GET", "/channels/{id}/threads/archived/public", lambda *_: {"threads": []}),
            ("GET", "/channels/{id}/messages", self._history),
            ("POST", "/channels/{id}/messages", self._post),
            ("PATCH", "/channels/{id}/messages/{message}", self._edit),
            ("POST", "/interactions/{id}/{token}/callback", self._acknowledge),
            ("PATCH", "/webhooks/{id}/{token}/messages/@original", self._reply),
        ]:
            app.router.add_route(method, path, _handler(answer))
        runner = web.AppRunner(app, access_log=None)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        try:
            yield f"http://127.0.0.1:{runner.addresses[0][1]}"
        finally:
            await runner.cleanup()

    def _application(self, *_):
        public = {"bot_public": False, "bot_require_code_grant": False}
        return {
            **BOT,
            **public,
            "name": "",
            "description": "",
            "icon": None,
            "owner": BOT,
            "verify_key": "",
        }

    def _forum(self, *_):
        return {
            "id": str(FORUM),
            "type": 15,
            "guild_id": self.guild_id,
            "name": "games",
            "position": 0,
        }

    def _open_thread(self, _request, body):
        thread = {
            "id": next(self._ids),
            "type": 11,
            "guild_id": self.guild_id,
            "parent_id": str(FORUM),
            "owner_id": BOT["id"],
            "name": body["name"],
            "message_count": 0,
            "member_count": 1,
            "thread_metadata": {
                "archived": False,
                "auto_archive_duration": 60,
                "archive_timestamp": _LONG_AGO,
            },
        }
        self.threads.append(thread)
        first = self._message(thread["id"], body["message"])
        self.messages[thread["id"]].append(first)
        return {**thread, "message": first}

    def _message(self, channel, body):
        return {
            "id": next(self._ids),
            "channel_id": channel,
            "type": 0,
            "author": BOT,
            "content": body["content"],
            "timestamp": _LONG_AGO,
        }

    def _post(self, request, body):
        channel = request.match_info["id"]
        self.messages[channel].append(self._message(channel, body))
        return self.messages[channel][-1]

    def _edit(self, request, body):
        posted = self.messages[request.match_info["id"]]
        message = next(one for one in posted if one["id"] == request.match_info["message"])
        message["content"] = body["content"]
        return message

    def _history(self, request, _body):
        after, limit = int(request.query["after"]), int(request.query["limit"])
        later = [one for one in self.messages[request.match_info["id"]] if int(one["id"]) > after]
        return later[:limit][::-1]

    def _acknowledge(self, request, _body):
        self.acknowledged_at[int(request.match_info["id"])] = time.time()
        return {"interaction": {"id": request.match_info["id"], "type": 2}}

    def _reply(self, _request, body):
        self.messages["replies"].append(self._message(str(FORUM), body))
        return self.messages["replies"][-1]


def _handler(answer):
    async def handle(request):
        try:
            form = await request.post()
            text = form["payload_json"] if form else await request.text()
        except ConnectionError:
            return web.Response(status=400)
        payload = answer(request, json.loads(text or "null"))
        return web.Response(body=json.dumps(payload).encode(), content_type="application/json")

    return handle
