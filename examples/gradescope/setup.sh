#!/usr/bin/env bash
# Gradescope runs this once. Add to the last line any package that the contest allows.
set -euo pipefail
apt-get update
apt-get install -y python3 python3-venv
python3 -m venv /autograder/venv
/autograder/venv/bin/pip install /autograder/source/quacks-arena
