"""What commands print, where the terminal cannot show all of it."""

import os
import subprocess

from deployment import RENOWN


def test_letters_that_the_output_cannot_encode_are_spelt_out(sqlite_rig):
    sqlite_rig.geo.rate("ana", "https://example.org/", 1, 1, 5, title="Crêpes")
    query = f"geo query --lat 1 --lon 1 --radius-km 1 --geo-address {sqlite_rig.start('geo')}"
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    assert rb"Cr\xeapes" in subprocess.check_output([*RENOWN, *query.split()], env=environment)
