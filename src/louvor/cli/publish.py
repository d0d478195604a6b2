"""Put a model, a dataset or the web page on the Hugging Face Hub, privately unless you add --public."""

import argparse
from pathlib import Path

from louvor.cli.options import say
from louvor.errors import UsageError

_CORPUS = "data/corpus"
_KINDS = {
    "model": "a model that louvor trained, with its card",
    "dataset": "a built corpus's labels and metadata, without the lyrics",
    "space": "the web page, as a Gradio Space with the bundled model",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the three kinds of repository and their options."""
    kinds = parser.add_subparsers(dest="kind", required=True)
    for kind, summary in _KINDS.items():
        # No abbreviations: going public and claiming rights are said in full.
        one = kinds.add_parser(kind, help=summary, description=f"Publish {summary}.", allow_abbrev=False)
        one.add_argument("repo", metavar="REPO", help="the repository, such as my-account/louvor")
        if kind != "space":
            about = (
                f"the folder to publish (default: {_CORPUS if kind == 'dataset' else 'the bundled model'})"
            )
            # With nargs="?", argparse before 3.13 would refuse a folder that follows an option.
            one.add_argument("folder", metavar="[DIR]", help=about).required = False
        if kind == "dataset":
            one.add_argument(
                "--i-hold-the-rights",
                action="store_true",
                help="include the lyrics, stating that you hold the rights to share them",
            )
        if kind != "space":
            one.add_argument(
                "--license", metavar="ID", type=str.lower, help="for the card, such as cc-by-4.0"
            )
        one.add_argument("--public", action="store_true", help="let anyone see it")
        one.add_argument(
            "--dry-run",
            metavar="DIR",
            help="write what would be uploaded to a new folder, and upload nothing",
        )


def run(args: argparse.Namespace) -> None:
    """Publish, and print the repository's address or the dry run's folder."""
    from louvor.hub import publishing

    private = not args.public
    if args.kind != "space" and args.folder is None and _is_result(Path(args.repo)):
        raise UsageError(f"{args.repo} is a folder: name the repository first, as in REPO {args.repo}")
    if args.kind == "model":
        done = publishing.publish_model(
            args.folder, args.repo, private, license=args.license, dry_run=args.dry_run
        )
    elif args.kind == "dataset":
        done = publishing.publish_dataset(
            args.folder or _CORPUS,
            args.repo,
            private,
            i_hold_the_rights=args.i_hold_the_rights,
            license=args.license,
            dry_run=args.dry_run,
        )
    else:
        done = publishing.publish_space(args.repo, private, dry_run=args.dry_run)

    what = f"{len(done.files)} files"
    if args.kind == "dataset":
        what += ", lyrics included" if args.i_hold_the_rights else ", without lyrics"
    if args.dry_run is None:
        say(f"Published {what}. The repository is {'private' if private else 'public'}.")
    else:
        say(f"Wrote {what}. Nothing was uploaded.")
    if args.kind == "dataset" and "corpus.json" in done.removed:
        say("Its history still holds the lyrics published earlier. To be rid of them, delete the repository.")
    if done.others:
        more = f" and {len(done.others) - 5} more" if len(done.others) > 5 else ""
        say(f"It also holds files that louvor did not write or check: {', '.join(done.others[:5])}{more}.")
    print(done)


def _is_result(folder: Path) -> bool:
    return (folder / "config.json").is_file() or (folder / "corpus.json").is_file()
