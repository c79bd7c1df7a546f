"""Prints as JSON the pairs that copydetect lists in a folder, by default, given the starter's."""

import json
import sys
from pathlib import Path

from copydetect import CopyDetector

bots, starter = sys.argv[1:]
detector = CopyDetector([bots], boilerplate_dirs=[starter], extensions=["py"], silent=True)
detector.run()
print(json.dumps([[Path(row[n]).stem for n in (2, 3)] for row in detector.get_copied_code_list()]))
