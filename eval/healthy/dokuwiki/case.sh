#!/bin/bash
# DokuWiki with the pages that it ships. Opening its editor must not lock the page for the next visit.
# shellcheck source=eval/lib/debian.sh
. "$EVAL_LIB/debian.sh"
deb "dokuwiki=$V*" php-cli
echo "<?php \$conf['title'] = 'Tea wiki'; \$conf['updatecheck'] = 0; \$conf['useacl'] = 0; \$conf['locktime'] = 0;" >"$ROOT/etc/dokuwiki/local.php"
php_site "$ROOT/usr/share/dokuwiki"
