#!/bin/bash
# Datasette with a table of orders.
# shellcheck source=eval/lib/common.sh
. "$EVAL_LIB/common.sh"
py "datasette-all-$V" "datasette==$V" setuptools
python3 -c 'import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.stdin.read())' "$SITE/shop.db" <"$HERE/data.sql"
exec python3 -m datasette serve "$SITE/shop.db" --host 127.0.0.1 --port "$PORT"
