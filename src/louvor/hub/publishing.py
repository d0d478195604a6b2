"""Publishing a model, a dataset or the Space. A repository is private unless `private` is False.

With `dry_run`, the files are written to that folder instead, and neither a token nor the network is used.
"""

import shutil
from collections.abc import Callable
from pathlib import Path

from louvor.errors import UsageError
from louvor.hub.contents import Contents, model_contents, space_contents
from louvor.hub.remote import HubError, Published, check_name, check_token, upload
from louvor.inference.model_files import BUNDLED
from louvor.storage import atomic_folder

__all__ = ["HubError", "Published", "check_token", "publish_dataset", "publish_model", "publish_space"]


def publish_model(
    folder: str | Path | None,
    repo: str,
    private: bool = True,
    *,
    license: str | None = None,
    dry_run: str | Path | None = None,
) -> Published:
    """Publish the model that louvor trained in `folder`, or the bundled one for None."""
    source = BUNDLED if folder is None else Path(folder)
    return _publish(lambda name: model_contents(source, name, license), repo, "model", private, dry_run)


def publish_dataset(
    corpus: str | Path,
    repo: str,
    private: bool = True,
    *,
    i_hold_the_rights: bool = False,
    license: str | None = None,
    dry_run: str | Path | None = None,
) -> Published:
    """Publish a built corpus's labels and metadata, and its lyrics only with `i_hold_the_rights`."""
    from louvor.hub.dataset_contents import dataset_contents  # needs pyarrow, which the plain install lacks

    def contents(name: str) -> Contents:
        return dataset_contents(Path(corpus), name, license, lyrics=i_hold_the_rights)

    return _publish(contents, repo, "dataset", private, dry_run)


def publish_space(repo: str, private: bool = True, *, dry_run: str | Path | None = None) -> Published:
    """Publish the web page as a Gradio Space, with the bundled model."""
    return _publish(lambda _: space_contents(), repo, "space", private, dry_run)


def _publish(
    contents: Callable[[str], Contents], repo: str, kind: str, private: bool, dry_run: str | Path | None
) -> Published:
    if dry_run is None:
        repo = check_token(repo, private=private, kind=kind)
        return upload(contents(repo), repo, kind, private)

    check_name(repo)
    if "/" not in repo and kind != "space":
        raise UsageError(f"a dry run can't look up your account for the card: name it, as in ACCOUNT/{repo}")
    folder = Path(dry_run)
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise UsageError(f"{folder} is not empty; a dry run needs a new or empty folder")
    files = contents(repo).files
    with atomic_folder(folder) as draft:
        for name, file in files.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            if isinstance(file, bytes):
                (draft / name).write_bytes(file)
            else:
                shutil.copyfile(file, draft / name)
    return Published(str(folder), sorted(files))
