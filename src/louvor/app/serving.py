"""The one safe way to launch a Gradio page."""

import signal
import socket
import sys
import threading
import webbrowser
from typing import Any

import gradio as gr
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware

from louvor.app.guard import Guard
from louvor.app.uploads import use_private_folder
from louvor.errors import UsageError

LOOPBACK = ("127.0.0.1", "localhost")
UPLOAD_MEGABYTES = 50


def new_page(title: str) -> gr.Blocks:
    """An empty page. Start from this: a plain `gr.Blocks()` sends analytics as soon as it is made."""
    return gr.Blocks(title=title, analytics_enabled=False)


def serve(
    blocks: gr.Blocks,
    *,
    host: str = "127.0.0.1",
    port: int | None = None,
    open_browser: bool = False,
    block: bool = True,
    **look: Any,
) -> str:
    """Serve `blocks`, with no share link, analytics or history, and return its address.

    With no `port`, the first free one from 7860 is taken. With `block`, this returns on Ctrl-C;
    without, call `blocks.close()`. `look` goes to `Blocks.launch`: `css`, `css_paths`, `js`, `head`.
    """
    try:  # Gradio would spend five seconds on each of a hundred ports, and then blame the port
        socket.create_server((host, port or 0)).close()
    except (OSError, OverflowError) as error:
        raise UsageError(f"can't serve on {host}{f':{port}' if port else ''}: {error}") from error

    folder = str(use_private_folder())
    for component in blocks.blocks.values():  # each noted Gradio's shared folder when it was made
        component.GRADIO_CACHE = folder
    middleware = [Middleware(Guard, local=host in LOOPBACK)]
    if host in LOOPBACK:  # or a site could point its own name at this machine and read the page
        middleware.insert(0, Middleware(TrustedHostMiddleware, allowed_hosts=LOOPBACK))
    limit = UPLOAD_MEGABYTES * 2**20
    _, url, _ = blocks.launch(
        server_name=host,
        server_port=port or None,
        app_kwargs={"middleware": middleware, "max_body_size": limit + 2**20},  # room for the form's headers
        max_file_size=limit,
        theme=_theme(),
        footer_links=["api"],
        # Each is named, since an environment variable would otherwise switch it on.
        share=False,
        ssr_mode=False,
        mcp_server=False,
        pwa=False,
        run_history=False,
        enable_monitoring=False,
        state_session_capacity=2000,
        prevent_thread_lock=True,
        quiet=True,
        **look,
    )
    if open_browser:  # in a thread, since a text browser holds the call until it is closed
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
    if block:
        # Leaving by an exception, on either signal, is what deletes the uploads.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        print(f"Open {url} in a browser. Ctrl-C stops the page.", file=sys.stderr)  # noqa: T201
        blocks.block_thread()
    return url


def _theme() -> gr.Theme:
    # The page serves this font itself. Gradio's semibold files lack most letters, so bold stands in.
    fonts = [gr.themes.LocalFont("IBM Plex Sans", weights=(400, 700)), "system-ui", "sans-serif"]
    theme = gr.themes.Default(primary_hue="teal", neutral_hue="stone", text_size="lg", font=fonts)
    dark_teal = {f"button_primary_background_fill{state}": "*primary_700" for state in ("", "_hover")}
    return theme.set(button_large_text_size="*text_md", button_medium_text_weight="400", **dark_teal)
