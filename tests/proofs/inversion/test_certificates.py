"""Certificates.v is what its script prints."""

import unittest
from pathlib import Path

from . import find_hulls


class Certificates(unittest.TestCase):
    def test_has_not_drifted(self):
        self.assertEqual(Path(__file__).with_name("Certificates.v").read_text(), find_hulls.source())
