"""What can go wrong with a service, sorted by what a run should do about it.

No message quotes a reply or a request, since either could hold a credential.
"""

import json
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from math import ceil

import httpx2

from louvor.errors import LouvorError

LONGEST_WAIT = 60  # seconds
_LOOKUP_REFUSED = {400, 404, 414, 422}


class Stopped(LouvorError):
    """The run can't go on for now. The cache holds what it has learnt."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"{cause}. The replies so far are saved: run the same command again to resume")


class Unanswered(LouvorError):
    """One look-up failed, and the others may still work."""


class Unauthorised(LouvorError):
    """The service did not accept the token."""


class Transient(Exception):
    """A failure worth another try. It is `general` if any other request would fail alike."""

    def __init__(self, cause: str, wait: float = 0, general: bool = False) -> None:
        super().__init__(cause)
        self.wait, self.general = wait, general


def failure_of(service: str, response: httpx2.Response, body: bytes) -> Exception:
    """The error for a reply whose status is not 200."""
    status = response.status_code
    answered = f"{service} answered HTTP {status}"
    if status in {408, 429} or status >= 500:
        wait = seconds_to_wait(response.headers.get("Retry-After", ""))
        asks = f"asks for a wait of {wait:,} s ({timedelta(seconds=wait)})"
        if error_field(body, "error", "reason") == "QUOTA_EXCEEDED":
            return Stopped(f"the account's {service} quota is spent" + (f"; it {asks}" if wait else ""))
        if wait > LONGEST_WAIT:
            return Stopped(f"{service} {asks}")
        return Transient(answered, wait, general=status == 429)
    if status in _LOOKUP_REFUSED:
        return Unanswered(answered)
    if status == 401:
        return Unauthorised(f"{answered}: it did not accept the credentials")
    if 300 <= status < 400:
        return Stopped(f"{answered}, a redirect, and redirects are not followed; check the service's address")
    return Stopped(f"{answered}: it refuses this account or network")


def seconds_to_wait(retry_after: str) -> int:
    """The wait that a `Retry-After` header asks for, as seconds or as a date. 0 if it can't be read."""
    try:
        seconds = float(retry_after)
    except ValueError:
        try:
            when = parsedate_to_datetime(retry_after)
        except ValueError, OverflowError:
            return 0
        seconds = (when.replace(tzinfo=when.tzinfo or UTC) - datetime.now(UTC)).total_seconds()
    return ceil(min(seconds, 1e9)) if seconds > 0 else 0


def error_field(body: bytes, *path: str) -> object:
    """A field of an error reply, or None: the body is as often an HTML page."""
    try:
        value = json.loads(body)
        for name in path:
            value = value[name]
    except ValueError, LookupError, TypeError, RecursionError:
        return None
    return value
