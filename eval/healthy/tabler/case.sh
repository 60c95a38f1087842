#!/bin/bash
# Tabler's own example pages.
# shellcheck source=eval/lib/common.sh
. "$EVAL_LIB/common.sh"
npm_pkg @tabler/preview
SITE=$PKG/dist serve
