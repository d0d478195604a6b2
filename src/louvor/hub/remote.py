"""Talking to the Hub: checking that an upload may go ahead, and making it in one commit."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from fnmatch import fnmatchcase

from huggingface_hub import CommitOperationAdd, CommitOperationDelete, HfApi, get_token
from huggingface_hub.errors import HfHubHTTPError, RepositoryNotFoundError
from huggingface_hub.utils import validate_repo_id

from louvor import __version__
from louvor.errors import LouvorError, UsageError, first_line
from louvor.hub.contents import Contents

_LOG_IN = "run `hf auth login`, or set HF_TOKEN, with a token that may write"


class HubError(LouvorError):
    """The Hub could not be reached, or said no."""


@dataclass(frozen=True)
class Published:
    """The outcome of an upload, or of a dry run."""

    location: str  # the repository's address, or the dry run's folder
    files: list[str]
    removed: tuple[str, ...] = ()  # files of an earlier upload, now only in the history
    others: tuple[str, ...] = ()  # files that louvor does not write, left as they were

    def __str__(self) -> str:
        return self.location


def check_name(repo: str) -> None:
    """Raise unless `repo` is shaped like a repository's name."""
    try:
        validate_repo_id(repo)
    except ValueError as error:
        raise UsageError(f"{repo!r} is not a repository's name, such as my-account/louvor") from error


def check_token(repo: str | None = None, *, private: bool = True, kind: str = "model") -> str:
    """Raise unless the user's token may publish, and to `repo` if one is named. Nothing is created.

    Returns the repository's full name, or the user's if there is no `repo`.
    """
    if repo is not None:
        check_name(repo)
    if not get_token():
        raise UsageError(f"there is no Hugging Face token: {_LOG_IN}")
    api = HfApi()
    with _asking("could not check the token"):
        try:
            user = api.whoami()
        except HfHubHTTPError as error:
            if error.response.status_code == 401:
                raise UsageError(f"the Hub rejected the token: {_LOG_IN}") from error
            raise
        if user.get("auth", {}).get("accessToken", {}).get("role") == "read":
            raise UsageError(f"the token may only read: {_LOG_IN}")
        if repo is None:
            return user["name"]
        repo = repo if "/" in repo else f"{user['name']}/{repo}"

    with _asking(f"can't publish to {repo}"):
        try:
            _check_visibility(api, repo, kind, private)
        except RepositoryNotFoundError:
            owners = [owner["name"] for owner in (user, *user.get("orgs", ()))]
            if repo.partition("/")[0].casefold() not in map(str.casefold, owners):
                raise UsageError(f"can't create {repo}: the token is for {', '.join(owners)}") from None
        else:
            api.auth_check(repo, repo_type=kind, write=True)
    return repo


def upload(contents: Contents, repo: str, kind: str, private: bool) -> Published:
    """Create the repository if need be, and commit everything at once, so that a failure changes no file."""
    api = HfApi()
    with _asking(f"the upload to {repo} failed, and nothing was lost"):
        sdk = "gradio" if kind == "space" else None
        url = api.create_repo(repo, repo_type=kind, private=private, exist_ok=True, space_sdk=sdk)
        _check_visibility(api, repo, kind, private)  # `private` is ignored where the repository exists
        before = set(api.list_repo_files(repo, repo_type=kind)) - {*contents.files, ".gitattributes"}
        stale = sorted(name for name in before if any(fnmatchcase(name, own) for own in contents.owned))
        api.create_commit(
            repo,
            [
                *(CommitOperationAdd(name, file) for name, file in contents.files.items()),
                *(CommitOperationDelete(name) for name in stale),
            ],
            repo_type=kind,
            commit_message=f"Publish with louvor {__version__}",
        )
    return Published(str(url), sorted(contents.files), tuple(stale), tuple(sorted(before - set(stale))))


def _check_visibility(api: HfApi, repo: str, kind: str, private: bool) -> None:
    is_private = api.repo_info(repo, repo_type=kind).private
    if private and not is_private:
        raise UsageError(f"{repo} exists and is public: add --public to publish there, or use another name")
    if is_private and not private:
        raise UsageError(
            f"{repo} exists and is private, and making it public would show its whole history:"
            " do that in its settings on the Hub, or leave out --public"
        )


@contextmanager
def _asking(failure: str) -> Iterator[None]:
    try:
        yield
    except LouvorError:
        raise
    except Exception as error:  # the Hub client's errors and its two transports' share no base class
        reason = str(getattr(error, "server_message", None) or error).strip() or first_line(error)
        raise HubError(f"{failure}: {' '.join(reason.split())[:300]}") from error
