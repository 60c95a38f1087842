#!/bin/bash
# Some chapters of Python's manual in the Sphinx theme pydata-sphinx-theme.
# shellcheck source=eval/lib/debian.sh
. "$EVAL_LIB/debian.sh"
python_manual pydata-sphinx-theme pydata_sphinx_theme
