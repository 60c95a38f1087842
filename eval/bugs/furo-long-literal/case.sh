#!/bin/bash
# shellcheck source=eval/lib/common.sh
. "$EVAL_LIB/common.sh"
sphinx_theme 6.2.1 furo
