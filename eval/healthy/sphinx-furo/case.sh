#!/bin/bash
# Some chapters of Python's manual in the Sphinx theme furo.
# shellcheck source=eval/lib/debian.sh
. "$EVAL_LIB/debian.sh"
python_manual furo furo
