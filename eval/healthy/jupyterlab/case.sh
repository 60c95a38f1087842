#!/bin/bash
# JupyterLab's launcher, with no news, extension catalogue or update check. It is made for large windows only.
# shellcheck source=eval/lib/common.sh
. "$EVAL_LIB/common.sh"
py "jupyterlab-$V" "jupyterlab==$V"
mkdir -p "$SITE/files"
echo "Orders of one week" >"$SITE/files/README.md"
printf 'tea,orders\nSencha,412\nAssam,388\n' >"$SITE/files/orders.csv"
prefix=${PYTHONPATH%%:*}
export JUPYTER_PATH=$prefix/share/jupyter JUPYTER_CONFIG_PATH=$prefix/etc/jupyter
HOME=$SITE exec python3 -m jupyterlab --allow-root --no-browser --ip 127.0.0.1 --port "$PORT" \
  --app-dir "$JUPYTER_PATH/lab" --ServerApp.root_dir "$SITE/files" --IdentityProvider.token correct-horse-battery \
  --ServerApp.terminals_enabled False --LanguageServerManager.autodetect False --LabApp.news_url None --LabApp.extension_manager readonly \
  --LabApp.check_for_updates_class jupyterlab.NeverCheckForUpdate
