# shellcheck shell=bash
# The half of scripts/images for Docker and kind.

build() { docker build --tag "$REPOSITORY/$1:dev" "${@:2}" >&2; }

build_sightline() { build "$1" -f Containerfile --target "$1" .; }

image_id() { docker image inspect --format '{{.Id}}' "$REPOSITORY/$1:dev" | cut -d: -f2; }

load() {
  docker tag "$REPOSITORY/$1:dev" "$REPOSITORY/$1:$2"
  kind load docker-image --name sightline "$REPOSITORY/$1:$2" >&2
}

# Docker limits its own build cache.
tidy() { :; }

clean() {
  docker image ls --format '{{.Repository}}:{{.Tag}}' "$REPOSITORY/*" | while read -r image; do docker image rm "$image"; done
}
