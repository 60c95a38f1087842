#!/bin/bash
# Gradio with a form and a chat.
# shellcheck source=eval/lib/common.sh
. "$EVAL_LIB/common.sh"
py "gradio-$V" "gradio==$V"
GRADIO_ANALYTICS_ENABLED=False HF_HUB_OFFLINE=1 HF_HUB_DISABLE_TELEMETRY=1 exec python3 "$HERE/app.py" "$PORT"
