#!/bin/bash
# Streamlit with a small dashboard and a form.
# shellcheck source=eval/lib/common.sh
. "$EVAL_LIB/common.sh"
py "streamlit-$V" "streamlit==$V"
exec python3 -m streamlit run "$HERE/app.py" --server.address 127.0.0.1 --server.port "$PORT" --server.headless true \
  --browser.serverAddress 127.0.0.1 --browser.gatherUsageStats false --global.developmentMode false --server.fileWatcherType none
