"""What a page refuses before Gradio sees the request."""

import json
import re
from typing import Any

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from louvor.app.uploads import is_upload

# Gradio would fetch any public address for a visitor, run ffmpeg, and save a session for others to open.
UNUSED_ROUTES = re.compile(r"/gradio_api/(proxy=|file[=/]https?:|process_recording|deep_link)")
# The browser loads nothing from other hosts. Gradio's own scripts need the two "unsafe" sources.
POLICY = "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'; form-action 'self'"


class Guard:
    """ASGI middleware that keeps a visitor to the page and to the files that they uploaded."""

    def __init__(self, app: ASGIApp, local: bool) -> None:
        self.app, self.local = app, local

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        request = Request(scope, receive)
        is_call = request.method == "POST" and not scope["path"].endswith("/gradio_api/upload")
        unread = [{"type": "http.request", "body": await request.body()}] if is_call else []
        if reason := self._refusal(request, await request.body() if is_call else b""):
            return await PlainTextResponse(reason, 403)(scope, receive, send)

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message)["Content-Security-Policy"] = POLICY
            await send(message)

        return await self.app(scope, replay, send_with_policy)

    def _refusal(self, request: Request, body: bytes) -> str | None:
        if UNUSED_ROUTES.search(request.scope["path"]):
            return "This page does not offer that."
        own = f"http://{request.headers.get('host')}"
        if self.local and request.headers.get("origin", own) != own:
            return "Other sites may not use this page."
        try:
            json.loads(body or b"null", object_hook=_check_file)
        except ValueError, RecursionError:
            return "Send JSON in which every file is one that you have just uploaded."
        return None


def _check_file(value: dict[str, Any]) -> dict[str, Any]:
    # Gradio takes any object with a path for a file, and downloads it, without limit, if it is an address.
    if isinstance(value.get("path"), str) and not is_upload(value["path"]):
        raise ValueError("not an upload")
    return value
