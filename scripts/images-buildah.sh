# shellcheck shell=bash disable=SC2154
# The half of scripts/images for buildah and e2e/local-cluster.

# A store of its own, so that pruning touches nobody else's images.
STORE=$CACHE/images
DEBIAN=$REPOSITORY/debian:bookworm
NODE=$REPOSITORY/node:$(node --version)

buildah() { command buildah --root "$STORE/layers" --runroot "$STORE/run" "$@"; }
ctr() { e2e/local-cluster exec ctr --namespace k8s.io "$@"; }
exists() { buildah inspect --type image "$1" >/dev/null 2>&1; }

# derive FROM NEW SOURCE DESTINATION
derive() {
  local container
  container=$(buildah from --pull-never "$1")
  buildah add --quiet "$container" "$3" "$4"
  buildah commit --quiet --rm "$container" "$2" >/dev/null
}

make_base_images() {
  if ! exists "$DEBIAN"; then
    say "bootstrapping a Debian base image"
    mmdebstrap --quiet --variant=minbase bookworm "$scratch/debian.tar" \
      "deb http://deb.debian.org/debian bookworm main" "deb http://deb.debian.org/debian-security bookworm-security main"
    derive scratch "$DEBIAN" "$scratch/debian.tar" /
  fi
  exists "$NODE" || derive "$DEBIAN" "$NODE" "$(node --print process.execPath)" /usr/local/bin/node
}

build() {
  make_base_images
  exists "$REPOSITORY/$1:dev" || say "building the $1 image"
  buildah build --isolation chroot --layers --pull-never --build-arg BASE="$DEBIAN" --build-arg NODE="$NODE" \
    --tag "$REPOSITORY/$1:dev" "${@:2}" >"$scratch/log" 2>&1 || { cat "$scratch/log" >&2; return 1; }
}

build_sightline() {
  if [ ! -d "$scratch/binary" ]; then
    mkdir "$scratch/binary" "$scratch/notices"
    cp LICENSE NOTICE "$scratch/notices"
    strip -o "$scratch/binary/sightline" "${SIGHTLINE:-target/debug/sightline}"
  fi
  build "$1" -f Containerfile --target "$1" --build-context binary="$scratch/binary" \
    --build-context notices="$scratch/notices" --build-context packages=browser/node_modules .
}

image_id() { buildah inspect --type image --format '{{.FromImageID}}' "$REPOSITORY/$1:dev"; }

# Only this format leaves layers uncompressed, which is how load_new_layers recognises them later.
load_whole() {
  buildah push --quiet "$1" "docker-archive:$scratch/image.tar:$2"
  e2e/local-cluster load "$scratch/image.tar" >/dev/null
  rm "$scratch/image.tar"
}

# buildah skips the layers that it finds in the layout, so the layout starts as links to those in the cluster.
load_new_layers() {
  local layout
  layout=$(mktemp -d -p "$scratch")
  mkdir -p "$layout/blobs/sha256"
  ln -s "$(e2e/local-cluster blobs)"/* "$layout/blobs/sha256"
  buildah push --quiet --compression-format gzip --compression-level 0 "$1" "oci:$layout:$2"
  find "$layout" -type f -printf '%P\n' | tar --create --directory "$layout" --files-from - |
    e2e/local-cluster load /dev/stdin >/dev/null
}

load() {
  local image=$REPOSITORY/$1:$2 loaded
  loaded=$(ctr images ls --quiet)
  if grep -qx "$image" <<<"$loaded" && grep -qx "sha256:$(image_id "$1")" <<<"$loaded"; then
    return
  elif grep -qE "^$REPOSITORY/($1|chromium):" <<<"$loaded"; then
    load_new_layers "$REPOSITORY/$1:dev" "$image"
  else
    load_whole "$REPOSITORY/$1:dev" "$image"
  fi
  # Older versions go, each with the second name that the kubelet has given it.
  ctr images ls | awk -v image="$image" -v prefix="$REPOSITORY/$1:" '
    { digest[$1] = $3 }
    index($1, prefix) == 1 && $1 != image { old[$3] }
    END { for (name in digest) if (digest[name] in old && digest[name] != digest[image]) print name }' |
    while read -r name; do ctr images rm "$name" >/dev/null </dev/null; done
}

tidy() { buildah rmi --prune >/dev/null; }

# buildah leaves some of its layers mounted, even after the build that used them.
clean() {
  findmnt --list --noheadings --output TARGET | awk -v store="$STORE/" 'index($0, store) == 1' | sort --reverse |
    xargs --no-run-if-empty --delimiter '\n' umount
  rm -rf "$STORE"
}
