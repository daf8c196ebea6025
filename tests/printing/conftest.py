import shutil

import pytest

from listbuilder.printing import renderer


@pytest.fixture(scope="session")
def pdf_tools():
    if not renderer.available():
        pytest.skip("needs Pango")
    if not shutil.which("pdftotext"):
        pytest.skip("needs poppler-utils")
