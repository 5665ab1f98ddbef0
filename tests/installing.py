"""Folders that have the effect of an install or an edit, for a process that has them on PYTHONPATH."""

import os
import shutil
import tomllib

from tests.stack import ROOT


def install(source, folder):
    """A copy of a project, with the dist-info through which its entry points are found."""
    shutil.copytree(source, folder, ignore=shutil.ignore_patterns("__pycache__"))
    project = tomllib.loads((folder / "pyproject.toml").read_text())["project"]
    (info := folder / f"{project['name'].replace('-', '_')}-{project['version']}.dist-info").mkdir()
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {project['name']}\nVersion: {project['version']}\n")
    with (info / "entry_points.txt").open("w") as file:
        for group, entries in project["entry-points"].items():
            print(f"[{group}]", *(f"{name} = {target}" for name, target in entries.items()), sep="\n", file=file)
    return folder


def copy_package(name, folder):
    """A copy of one of the shop's packages, to edit. It hides the real one."""
    shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    return folder


def replace_once(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert text.count(old) == 1, f"{path.name} has {old!r} {text.count(old)} times"
    path.write_text(text.replace(old, new), encoding="utf-8")


def on_path(*folders):
    """The environment for such a process."""
    return {"PYTHONPATH": os.pathsep.join(map(str, folders))}
