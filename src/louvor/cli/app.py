"""Open the web page, in Portuguese or English: judge a song, review a repertoire, or study a trend."""

import argparse

from louvor.cli.options import add_model


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the command's options."""
    add_model(parser)
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        help="0.0.0.0 opens the page to everyone on your network (default: this computer only)",
    )
    parser.add_argument("--port", type=int, help="default: the first free one from 7860")
    parser.add_argument("--no-browser", action="store_true", help="print the address without opening it")


def run(args: argparse.Namespace) -> None:
    """Serve the page until Ctrl-C."""
    from louvor.app.page import STYLE, build_page
    from louvor.app.serving import serve
    from louvor.inference.classifier import Classifier

    page = build_page(Classifier(args.model))
    serve(page, host=args.host, port=args.port, open_browser=not args.no_browser, css_paths=STYLE)
