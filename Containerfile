# syntax=docker/dockerfile:1
#
#   docker build -f Containerfile --target operator   -t sightline .           the operator and the review Jobs
#   docker build -f Containerfile --target browser    -t sightline-browser .   the capture Jobs, with Chromium
#   docker build -f Containerfile --target firefox    -t sightline-firefox .   the same, with Debian's Firefox too
#   docker build -f Containerfile --target playwright -t sightline-browser .   the same, with Playwright's Firefox and WebKit
#
# To use parts that were built elsewhere, replace their stages: --build-context binary=DIR (holding `sightline`),
# packages=DIR (the driver's node_modules) and notices=DIR.

# Debian 12 or later, or an image made from it.
ARG BASE=docker.io/library/debian:bookworm-slim
ARG RUST=docker.io/library/rust:1.95-bookworm
ARG NODE=docker.io/library/node:22-bookworm-slim
# Must be the version of playwright-core in browser/package.json.
ARG PLAYWRIGHT=mcr.microsoft.com/playwright:v1.66.1-noble

FROM ${NODE} AS node

FROM ${RUST} AS compile
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry --mount=type=cache,target=/src/target \
    cargo build --profile dist --locked && cp target/dist/sightline / && scripts/crate-notices >/THIRD-PARTY-CRATES

FROM scratch AS binary
COPY --from=compile /sightline /

FROM scratch AS notices
COPY --from=compile /THIRD-PARTY-CRATES /
COPY LICENSE NOTICE /

FROM ${NODE} AS npm
WORKDIR /src
COPY browser/package.json browser/package-lock.json ./
RUN npm ci --omit=dev --ignore-scripts

FROM scratch AS packages
COPY --from=npm /src/node_modules /

FROM ${BASE} AS system
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends ca-certificates tini \
    && rm -rf /var/lib/apt/lists/* /var/cache/apt/* \
    && useradd --uid 1001 --no-create-home --home-dir /tmp sightline

FROM system AS chromium
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
        chromium-headless-shell ffmpeg fontconfig \
        fonts-dejavu-core fonts-liberation fonts-noto-cjk fonts-noto-color-emoji fonts-noto-core \
    && rm -rf /var/lib/apt/lists/* /var/cache/apt/*
# A layer rounds the folders' times, which voids the cache made above: every pod would scan the fonts again.
RUN fc-cache --force --system-only
COPY --from=node /usr/local/bin/node /usr/local/bin/
RUN node --eval 'if (parseInt(process.versions.node) < 20) throw new Error("the driver needs Node 20 or later")'

# In each image below, what changes most comes last. tini reaps the processes that a browser leaves behind.

FROM ${PLAYWRIGHT} AS playwright
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
        ffmpeg fonts-noto-cjk fonts-noto-core tini \
    && rm -rf /var/lib/apt/lists/* /var/cache/apt/*
RUN fc-cache --force --system-only
ENV HOME=/tmp SIGHTLINE_DRIVER_DIR=/opt/sightline/browser
USER 1001:1001
ENTRYPOINT ["tini", "--", "sightline"]
COPY --from=notices / /usr/share/doc/sightline/
COPY --from=packages / /opt/sightline/browser/node_modules/
COPY --from=binary /sightline /usr/local/bin/
COPY browser /opt/sightline/browser

FROM chromium AS firefox
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends firefox-esr \
    && rm -rf /var/lib/apt/lists/* /var/cache/apt/*
RUN fc-cache --force --system-only
ENV HOME=/tmp SIGHTLINE_DRIVER_DIR=/opt/sightline/browser
USER 1001:1001
ENTRYPOINT ["tini", "--", "sightline"]
COPY --from=notices / /usr/share/doc/sightline/
COPY --from=packages / /opt/sightline/browser/node_modules/
COPY --from=binary /sightline /usr/local/bin/
COPY browser /opt/sightline/browser

FROM chromium AS browser
ENV HOME=/tmp SIGHTLINE_DRIVER_DIR=/opt/sightline/browser
USER 1001:1001
ENTRYPOINT ["tini", "--", "sightline"]
COPY --from=notices / /usr/share/doc/sightline/
COPY --from=packages / /opt/sightline/browser/node_modules/
COPY --from=binary /sightline /usr/local/bin/
COPY browser /opt/sightline/browser

FROM system AS operator
# A review Job fetches `source.git` with it.
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends git \
    && rm -rf /var/lib/apt/lists/* /var/cache/apt/*
ENV HOME=/tmp
USER 1001:1001
ENTRYPOINT ["tini", "--", "sightline"]
COPY --from=notices / /usr/share/doc/sightline/
COPY --from=binary /sightline /usr/local/bin/
