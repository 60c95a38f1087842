#!/bin/bash
# The pages on which UIkit's makers show its components. The package leaves out the script that loads UIkit into them.
# shellcheck source=eval/lib/common.sh
. "$EVAL_LIB/common.sh"
npm_pkg uikit
cp -r "$PKG/tests" "$SITE"
sed -i 's,<script src="js/test.js"></script>,<link rel="stylesheet" href="/uikit/dist/css/uikit.css"><script src="/uikit/dist/js/uikit.js"></script><script src="/uikit/dist/js/uikit-icons.js"></script>,' "$SITE"/tests/*.html
serve
