"""The tour is saved with its pictures. To save it anew, run this module."""

from xml.etree import ElementTree

import nbformat
import pytest
from nbclient import NotebookClient

from tests.support.processes import ROOT

TOUR = ROOT / "examples/tour.ipynb"


def executed():
    resources = {"metadata": {"path": TOUR.parent}}
    notebook = nbformat.read(TOUR, as_version=4)
    return NotebookClient(notebook, timeout=120, resources=resources, record_timing=False).execute()


def outputs(notebook):
    each = (output for cell in notebook.cells for output in cell.get("outputs", []))
    return [output.get("data") or {"text/plain": output.text} for output in each]


# On Windows, pyzmq warns that it needs a thread of its own beside the default event loop.
@pytest.mark.filterwarnings("ignore:Proactor event loop does not implement:RuntimeWarning")
def test_the_saved_tour_shows_what_a_kernel_does():
    assert outputs(nbformat.read(TOUR, as_version=4)) == outputs(executed())


def test_its_pictures_have_text_to_fall_back_on():
    shown = outputs(nbformat.read(TOUR, as_version=4))
    verdicts = [
        *("Your function differs", "Not valid", "17 of 56 right", "25 clues, symmetric, medium"),
        *(
            "Not fit to publish",
            "Not valid",
            "No game gets here",
            "No game gets here",
            "2 captures",
        ),
    ]
    pictures = [data for data in shown if "image/svg+xml" in data]
    for data, verdict in zip(pictures, verdicts, strict=True):
        assert verdict in "".join(ElementTree.fromstring(data["image/svg+xml"]).itertext())
        assert verdict in data["text/plain"]
    assert [data["text/plain"] for data in shown[:3]] == ["True", "False", "3"]


if __name__ == "__main__":
    tour = executed()
    tour.metadata.language_info = {"name": "python"}
    nbformat.write(tour, TOUR)
