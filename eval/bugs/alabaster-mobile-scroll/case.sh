#!/bin/bash
# shellcheck source=eval/lib/common.sh
. "$EVAL_LIB/common.sh"
sphinx_theme 7.2.6 alabaster
