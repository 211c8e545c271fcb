"""The tour is saved with its pictures. To save it anew, run this module."""

import textwrap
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
    shown = [output.get("data") or {"text/plain": output.text} for output in each]
    # On a busy machine, compare may take long enough to show its progress.
    return [data for data in shown if "\r" not in data["text/plain"]]


# On Windows, pyzmq warns that it needs a thread of its own beside the default event loop.
@pytest.mark.filterwarnings("ignore:Proactor event loop does not implement:RuntimeWarning")
def test_the_saved_tour_shows_what_a_kernel_does():
    assert outputs(nbformat.read(TOUR, as_version=4)) == outputs(executed())


def test_its_pictures_have_text_to_fall_back_on():
    shown = outputs(nbformat.read(TOUR, as_version=4))
    verdicts = [
        "Your solution is wrong on this board",
        "Not valid",
        "17 of 56 right",
        "25 clues, symmetric, medium",
        "Not fit to publish",
        "Not valid",
        "This position cannot occur in a real game",
        "This position cannot occur in a real game",
        "2 captures",
    ]
    pictures = [data for data in shown if "image/svg+xml" in data]
    for data, verdict in zip(pictures, verdicts, strict=True):
        assert verdict in "".join(ElementTree.fromstring(data["image/svg+xml"]).itertext())
        assert verdict in data["text/plain"]
    assert [data["text/plain"] for data in shown[:3]] == ["True", "False", "3"]


@pytest.mark.filterwarnings("ignore:Proactor event loop does not implement:RuntimeWarning")
def test_compare_in_a_kernel_shows_progress_and_stops_a_solution_that_prints_for_ever():
    code = """
        import boardcheck
        def endless(board):
            while True:
                print("again")
        boardcheck.compare(endless, boardcheck.valid_tic_tac_toe, timeout=1.1)
    """
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(textwrap.dedent(code))])
    *progress, result = NotebookClient(notebook, timeout=120).execute().cells[0].outputs
    printed = "".join(output.text for output in progress)
    assert ("of 19,683 boards" in printed, "again" in printed) == (True, False)
    assert 'File "<notebook cell>", line' in result.data["text/plain"]
    assert "It was stopped" in result.data["text/html"]


if __name__ == "__main__":
    tour = executed()
    tour.metadata.language_info = {"name": "python"}
    nbformat.write(tour, TOUR)
