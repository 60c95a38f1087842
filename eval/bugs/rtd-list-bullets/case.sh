#!/bin/bash
# shellcheck source=eval/lib/common.sh
. "$EVAL_LIB/common.sh"
sphinx_theme 5.3.0 sphinx-rtd-theme
