#!/bin/bash
# phpMyAdmin in front of a MariaDB server that listens only on a socket of its own.
# shellcheck source=eval/lib/debian.sh
. "$EVAL_LIB/debian.sh"
deb "phpmyadmin=$V*" mariadb-server-core php-cli
mkdir "$SITE/data"
# The database ends with this process, which becomes the web server.
setpriv --pdeathsig KILL "$ROOT/usr/sbin/mariadbd" --no-defaults --user="$(id -un)" --basedir="$ROOT/usr" --datadir="$SITE/data" --socket="$SITE/socket" \
  --skip-networking --skip-grant-tables --init-file="$HERE/data.sql" &
cat >"$ROOT/etc/phpmyadmin/config.inc.php" <<PHP
<?php
\$cfg['Servers'][1] = ['auth_type' => 'config', 'user' => 'demo', 'socket' => '$SITE/socket', 'AllowNoPassword' => true];
\$cfg['VersionCheck'] = false;
\$cfg['SendErrorReports'] = 'never';
\$cfg['TempDir'] = '$SITE';
PHP
until [ -S "$SITE/socket" ]; do
  kill -0 $!
  sleep 0.2
done
php_site "$ROOT/usr/share/phpmyadmin"
