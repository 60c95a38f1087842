#!/bin/bash
# The pages on which UIkit's makers show its components.
# shellcheck source=eval/lib/common.sh
. "$EVAL_LIB/common.sh"
npm_pkg uikit
SITE=$PKG serve
