#!/bin/bash
# Locust's web interface, built with Material UI, before any test has started.
# shellcheck source=eval/lib/common.sh
. "$EVAL_LIB/common.sh"
py "locust-$V" "locust==$V"
exec python3 -m locust --locustfile "$HERE/locustfile.py" --web-host 127.0.0.1 --web-port "$PORT" --host "http://127.0.0.1:$PORT"
