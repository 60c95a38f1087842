# shellcheck shell=bash disable=SC2034
# Sourced by the other scripts: it moves to the repository's root and puts the installed tools on PATH.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/sightline-dev
TOOLS=$CACHE/tools
REPOSITORY=localhost/sightline-dev
export PATH=$PATH:$TOOLS/bin:/usr/sbin

say() { echo "==> $*" >&2; }
fail() { echo "error: $*" >&2; exit 1; }
has() { command -v "$1" >/dev/null; }

# Where Docker runs, it builds the images and kind is the cluster; elsewhere buildah and e2e/local-cluster do.
has_docker() { docker info >/dev/null 2>&1; }
