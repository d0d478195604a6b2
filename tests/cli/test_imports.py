import ast
from pathlib import Path

import louvor

ROOT = Path(louvor.__file__).parent
FLOW = (
    "errors storage songs corpus inference results collect training evaluation annotation studies hub app cli"
)
# A step that saves a folder writes its card and its tables. The Space's script is an entry point.
FORWARD = {
    ("corpus/build.py", "hub.cards"),
    ("corpus/build.py", "results.writers"),
    ("training/saving.py", "hub.cards"),
    ("hub/space/app.py", "app.page"),
    ("hub/space/app.py", "app.serving"),
}


def test_imports_point_against_the_flow_of_data():
    place = {name: at for at, name in enumerate(FLOW.split())}
    imports = {
        (path.relative_to(ROOT).as_posix(), node.module.removeprefix("louvor."))
        for path in ROOT.glob("*/**/*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("louvor.")
    }
    ahead = {(file, name) for file, name in imports if place[name.split(".")[0]] > place[file.split("/")[0]]}
    assert ahead == FORWARD
