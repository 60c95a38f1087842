#!/bin/bash
# Some chapters of Python's manual in the Sphinx theme sphinx-rtd-theme.
# shellcheck source=eval/lib/debian.sh
. "$EVAL_LIB/debian.sh"
python_manual sphinx-rtd-theme sphinx_rtd_theme
