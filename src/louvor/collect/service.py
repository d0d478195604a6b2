"""Asking a web service politely: one request at a time, paced, retried and cached."""

import hashlib
import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from time import monotonic, sleep
from typing import Any
from urllib.parse import quote

import httpx2
import tenacity
from filelock import FileLock
from pydantic import BaseModel, ValidationError

from louvor import __version__
from louvor.collect.failures import Stopped, Transient, Unanswered, error_field, failure_of
from louvor.errors import UsageError
from louvor.storage import atomic_file

CONTACT = "LOUVOR_CONTACT"
CACHE_FORMAT = "v1"
ATTEMPTS = 5
MOST_FAILURES = 3  # look-ups in a row; beyond that the service is down, and not just one record broken
TIMEOUT = 30  # seconds
LARGEST_REPLY = 20_000_000  # bytes


@dataclass(frozen=True)
class Session:
    """What the services of a run share: connections, the cache's folder, and where messages go."""

    http: httpx2.Client
    cache: Path
    report: Callable[[str], object]


def http_client() -> httpx2.Client:
    """A client that names this program. It follows no redirect, so a token goes to one host only."""
    contact = quote(os.environ.get(CONTACT, "").strip(), safe="@:/+ ")
    agent = f"louvor/{__version__}" + (f" ( {contact} )" if contact else "")
    headers = {"User-Agent": agent, "Accept": "application/json"}
    return httpx2.Client(headers=headers, timeout=TIMEOUT, follow_redirects=False)


class Service:
    """One service, at the address in the environment's `variable` or else at `url`.

    Requests are `pause` seconds apart. `miss` is the name in a 404 reply that means "no such record".
    """

    def __init__(
        self, session: Session, name: str, variable: str, url: str, pause: float, miss: str | None = None
    ) -> None:
        self.name, self._session, self._pause, self._miss = name, session, pause, miss
        self._url = _address(variable, url)
        self._folder = session.cache / CACHE_FORMAT / name.lower()
        self._folder.mkdir(parents=True, exist_ok=True)
        self._turn = FileLock(self._folder / "turn.lock")
        self._failures = 0

    def get[Reply: BaseModel](
        self,
        path: str,
        query: Mapping[str, str | int],
        shape: type[Reply],
        headers: Callable[[], dict[str, str]] = dict,
    ) -> Reply:
        """The reply to a GET, from the cache if it is there. Only the fields of `shape` are kept."""
        key = str(httpx2.URL(self._url + path, params=query))
        entry = self._folder / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.json"
        with suppress(FileNotFoundError, ValidationError):  # a damaged entry is asked for again
            reply = shape.model_validate_json(entry.read_bytes())
            self._failures = 0
            return reply
        reply = self.ask("GET", path, shape, params=query, headers=headers())
        with atomic_file(entry) as draft:
            draft.write_text(reply.model_dump_json(by_alias=True), encoding="utf-8")
        return reply

    def ask[Reply: BaseModel](self, method: str, path: str, shape: type[Reply], **options: Any) -> Reply:
        """The reply to a request that bypasses the cache, tried again while that may help."""
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(Transient),
            stop=tenacity.stop_after_attempt(ATTEMPTS),
            wait=lambda state: max(_failure(state).wait, 2**state.attempt_number),
            before_sleep=self._announce,
            sleep=sleep,
            reraise=True,
        )
        try:
            reply = retrying(self._attempt, method, path, shape, options)
        except Transient as failure:
            self._failures += 1
            ending = Stopped if failure.general or self._failures >= MOST_FAILURES else Unanswered
            raise ending(f"{failure}, {ATTEMPTS} times in a row") from None
        self._failures = 0
        return reply

    def _announce(self, state: tenacity.RetryCallState) -> None:
        self._session.report(f"{_failure(state)}; trying again in {state.upcoming_sleep:.0f} s")

    def _attempt[Reply: BaseModel](
        self, method: str, path: str, shape: type[Reply], options: dict[str, Any]
    ) -> Reply:
        try:
            # Pausing first, under a lock, keeps the rate across a restart and across runs at once.
            with self._turn:
                sleep(self._pause)
                with self._session.http.stream(method, self._url + path, **options) as response:
                    body = self._body(response)
        except httpx2.RequestError as error:
            raise Transient(f"{self.name} can't be reached ({type(error).__name__})", general=True) from None
        if response.status_code == 404 and self._miss and error_field(body, "name") == self._miss:
            body = b"null"
        elif response.status_code != 200:
            raise failure_of(self.name, response, body)
        try:
            return shape.model_validate_json(body)
        except ValidationError:
            raise Transient(f"{self.name} sent something other than the expected JSON") from None

    def _body(self, response: httpx2.Response) -> bytes:
        body, deadline = bytearray(), monotonic() + 2 * TIMEOUT
        for chunk in response.iter_bytes():
            body += chunk
            if len(body) > LARGEST_REPLY:
                raise Unanswered(f"{self.name} sent more than the limit of {LARGEST_REPLY:,} bytes")
            if monotonic() > deadline:
                raise httpx2.ReadTimeout("the reply trickles")
        return bytes(body)


def _address(variable: str, default: str) -> str:
    address = (os.environ.get(variable, "").strip() or default).rstrip("/")
    with suppress(httpx2.InvalidURL):
        url = httpx2.URL(address)
        if url.scheme in {"http", "https"} and url.host:
            return address
    raise UsageError(f"{variable} must be a web address, such as {default}")


def _failure(state: tenacity.RetryCallState) -> Any:
    return state.outcome and state.outcome.exception()
