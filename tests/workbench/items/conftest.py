import pytest

from curation import definitions
from curation.citations import citing
from curation.models import Pack
from tests.editions import make_edition
from tests.items import make_item

HANDBOOK = """# Suppression
Cells with fewer than 30 interviews are suppressed. Use caution.\f
# Weighting
Weights are trimmed. Use caution.
# Tenure
Renters are counted once."""


@pytest.fixture
def edition(db):
    return make_edition(HANDBOOK, label="2021", labels=["41", "42"])


@pytest.fixture
def domain(db):
    return definitions.start_pack(Pack(slug="test", name="Test"), "TST", by="setup").domains.get()


@pytest.fixture
def new_item(edition, domain):
    def make(quote="Weights are trimmed.", **fields):
        return make_item(citing.from_quote(edition, quote), **fields)

    return make
