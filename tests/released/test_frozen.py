"""A release's fixtures never change. When a test of one fails, mend the code."""

from released.folders import RELEASES, checksum

CHECKSUMS = {"762db28": "324e599ae1e1c1076ad5f644117ef88ce07f7bbba1098214ed6b47ac40932834"}


def test_the_fixtures_are_as_they_were_recorded():
    assert {folder.name: checksum(folder) for folder in RELEASES} == CHECKSUMS
