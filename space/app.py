"""The Space's entry point. `louvor publish space` puts a copy of the package beside it."""

import os

from louvor.app.page import STYLE, build_page
from louvor.app.serving import serve
from louvor.inference.classifier import Classifier

demo = build_page(Classifier())

if __name__ == "__main__":
    serve(demo, host=os.environ.get("GRADIO_SERVER_NAME", "127.0.0.1"), css_paths=STYLE)
