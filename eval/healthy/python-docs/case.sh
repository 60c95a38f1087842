#!/bin/bash
# Python's manual, as Debian builds it with Sphinx.
# shellcheck source=eval/lib/debian.sh
. "$EVAL_LIB/debian.sh"
deb "python3.11-doc=$V*"
SITE=$ROOT/usr/share/doc/python3.11/html serve
