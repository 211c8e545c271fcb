"""What a wheel must carry, and what the workflow must build."""

import re
from importlib.metadata import files, metadata

import boardcheck
import notices
from tests.support.processes import ROOT


def test_the_wheel_has_the_notice_of_every_crate_that_it_links():
    [shipped] = [file for file in files("boardcheck") if file.name == notices.FILE.name]
    named = re.findall(r"^Crate: (\S+ \S+)", shipped.read_text("utf-8"), re.MULTILINE)
    assert set(named) == notices.linked_crates(), "run python3 notices.py"


def test_the_workflow_builds_for_every_python_and_needs_no_node_20():
    workflow = (ROOT / ".github/workflows/wheels.yml").read_text("utf-8")
    classifiers = "\n".join(metadata("boardcheck").get_all("Classifier"))
    supported = set(re.findall(r":: (3\.\d+)", classifiers))
    assert "3.15" in supported
    assert set(re.findall(r'"(3\.\d+)t?"', workflow)) == supported
    first_on_node_24 = {"checkout": 5, "setup-python": 6, "upload-artifact": 6}
    for action, version in re.findall(r"actions/(\S+)@v(\d+)", workflow):
        assert int(version) >= first_on_node_24[action]


def test_the_changelog_starts_with_this_version():
    versions = re.findall(r"^## (.*)", (ROOT / "CHANGELOG.md").read_text("utf-8"), re.MULTILINE)
    assert versions[0] == boardcheck.__version__
