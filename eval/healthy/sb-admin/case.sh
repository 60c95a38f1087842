#!/bin/bash
# SB Admin 2's own example pages.
# shellcheck source=eval/lib/common.sh
. "$EVAL_LIB/common.sh"
npm_pkg startbootstrap-sb-admin-2
SITE=$PKG serve
