"""The little of Discord's HTTP API that delivery needs, on loopback.

Unlike simcord it outlives the bot's process, and keeps Discord's rules for rate limits and for
locked and archived threads. It ignores nonces, as Discord does after a while.
"""

import itertools
import json
import time
from collections import defaultdict
from contextlib import asynccontextmanager
from dataclasses import dataclass

import discord
from aiohttp import web

FORUM = 1
BOT = {"id": "2", "username": "referee", "discriminator": "0", "avatar": None, "bot": True}
NEW_THREAD = ("POST", "/channels/{id}/threads")
POST = ("POST", "/channels/{id}/messages")
EDIT = ("PATCH", "/channels/{id}/messages/{message}")
_RESET = "X-RateLimit-Reset-After"
# Without this, discord.py takes a 429 for a ban.
_VIA = {"Via": "1.1 google"}
_LONG_AGO = "2027-01-01T00:00:00+00:00"


async def log_in(client, address):
    discord.http.Route.BASE = address
    await client.login("no token")


class Refused(Exception):
    def __init__(self, status, code):
        self.status, self.code = status, code


@dataclass
class Bucket:
    """So many requests in so many seconds."""

    size: int
    seconds: float
    used: int = 0
    resets_at: float = 0

    def take(self):
        """Whether the request may pass, and the headers of its answer."""
        if (now := time.monotonic()) >= self.resets_at:
            self.used, self.resets_at = 0, now + self.seconds
        self.used += 1
        return self.used <= self.size, {
            "X-RateLimit-Limit": str(self.size),
            "X-RateLimit-Remaining": str(max(self.size - self.used, 0)),
            _RESET: f"{self.resets_at - now:.3f}",
            "X-RateLimit-Bucket": f"{self.size}/{self.seconds}",
            **_VIA,
        }


class LoopbackDiscord:
    def __init__(self, guild_id):
        self.guild_id = str(guild_id)
        self.threads = []
        self.messages = defaultdict(list)
        self.acknowledged_at = {}
        self.buckets = {}
        """By method and route, such as `NEW_THREAD`."""
        self.has_usual_limits = False
        """50 requests a second, and 5 messages or edits in 5 seconds in each channel."""
        self.times_limited = 0
        self._overall = Bucket(50, 1)
        self._by_channel = defaultdict(lambda: Bucket(5, 5))
        self._ids = map(str, itertools.count(1 << 40))

    @asynccontextmanager
    async def serving(self):
        app = web.Application(client_max_size=25 << 20)
        for method, path, answer in [
            ("GET", "/users/@me", lambda *_: BOT),
            ("GET", "/oauth2/applications/@me", self._application),
            ("PUT", "/applications/{id}/commands", lambda *_: []),
            ("GET", "/applications/{id}/commands", lambda *_: []),
            ("GET", "/channels/{id}", self._channel),
            ("PATCH", "/channels/{id}", self._reopen),
            ("PUT", "/channels/{id}/thread-members/{user}", lambda *_: None),
            (*NEW_THREAD, self._open_thread),
            (
                "GET",
                "/guilds/{id}/threads/active",
                lambda *_: {"threads": self.threads, "members": []},
            ),
            ("GET", "/channels/{id}/threads/archived/public", lambda *_: {"threads": []}),
            ("GET", "/channels/{id}/messages", self._history),
            (*POST, self._post),
            (*EDIT, self._edit),
            ("POST", "/interactions/{id}/{token}/callback", self._acknowledge),
            ("PATCH", "/webhooks/{id}/{token}/messages/@original", self._reply),
        ]:
            app.router.add_route(method, path, self._handler((method, path), answer))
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

    def thread(self, thread_id):
        return next((one for one in self.threads if one["id"] == thread_id), None)

    def _reopen(self, request, body):
        thread = self.thread(request.match_info["id"])
        thread["thread_metadata"]["archived"] = body["archived"]
        return thread

    def _channel(self, request, _body):
        return self.thread(request.match_info["id"]) or {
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
                "locked": False,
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
            "attachments": self._attachments(body),
        }

    def _attachments(self, body):
        blank = {"size": 1, "url": "", "proxy_url": "", "filename": ""}
        return [{**blank, "id": next(self._ids)} for _ in body.get("attachments", ())]

    def _unlocked(self, channel):
        flags = (self.thread(channel) or {}).get("thread_metadata", {})
        if flags.get("locked"):
            raise Refused(403, 160005)
        return flags

    def _post(self, request, body):
        channel = request.match_info["id"]
        self._unlocked(channel)["archived"] = False
        self.messages[channel].append(self._message(channel, body))
        return self.messages[channel][-1]

    def _edit(self, request, body):
        if self._unlocked(request.match_info["id"])["archived"]:
            raise Refused(400, 50083)
        posted = self.messages[request.match_info["id"]]
        message = next(one for one in posted if one["id"] == request.match_info["message"])
        message |= {"content": body["content"], "edited_timestamp": _LONG_AGO}
        if "attachments" in body:
            message["attachments"] = self._attachments(body)
        return message

    def _history(self, request, _body):
        after, limit = int(request.query.get("after", 0)), int(request.query["limit"])
        later = [one for one in self.messages[request.match_info["id"]] if int(one["id"]) > after]
        return later[:limit][::-1]

    def _acknowledge(self, request, _body):
        self.acknowledged_at[int(request.match_info["id"])] = time.time()
        return {"interaction": {"id": request.match_info["id"], "type": 2}}

    def _reply(self, _request, body):
        self.messages["replies"].append(self._message(str(FORUM), body))
        return self.messages["replies"][-1]

    def _buckets_of(self, route, request):
        if self.has_usual_limits and not route[1].startswith(("/interactions", "/webhooks")):
            yield self._overall
            if route in (POST, EDIT):
                yield self._by_channel[route, request.match_info["id"]]
        if route in self.buckets:
            yield self.buckets[route]

    def _handler(self, route, answer):
        async def handle(request):
            try:
                form = await request.post()
                text = form["payload_json"] if form else await request.text()
            except ConnectionError:
                return web.Response(status=400)
            headers = {}
            for bucket in self._buckets_of(route, request):
                passes, told = bucket.take()
                is_global = bucket is self._overall
                if not passes:
                    self.times_limited += 1
                    refusal = {"retry_after": float(told[_RESET]), "global": is_global}
                    return _response(refusal, 429, _VIA if is_global else told)
                headers = headers if is_global else told
            try:
                return _response(answer(request, json.loads(text or "null")), 200, headers)
            except Refused as refused:
                return _response({"code": refused.code, "message": ""}, refused.status, headers)

        return handle


def _response(payload, status, headers):
    body = json.dumps(payload).encode()
    return web.Response(body=body, status=status, headers=headers, content_type="application/json")
