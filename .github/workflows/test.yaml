name: Test

on:
  push: {branches: [main]}
  pull_request:
  workflow_call:

permissions: {contents: read}

jobs:
  # The runner has Docker, so the cluster is kind and the images are built from source.
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 75
    steps:
      - uses: actions/checkout@v4
        with: {persist-credentials: false}
      - uses: actions/setup-node@v4
        with: {node-version: 22, cache: npm}
      - uses: mamba-org/setup-micromamba@v2
      - uses: azure/setup-helm@v4
        with: {version: v4.2.0}
      - run: rustup toolchain install 1.95 --profile default && rustup default 1.95
      - uses: Swatinem/rust-cache@v2
      # Ubuntu has no chromium-headless-shell package, so Playwright's build takes its place.
      - name: Install Chromium
        run: |
          npm --prefix browser ci
          browser/node_modules/.bin/playwright-core install --with-deps chromium-headless-shell
          sudo ln -s "$(find ~/.cache/ms-playwright -type f -name '*headless?shell')" /usr/local/bin/chromium-headless-shell
      - run: .ci/run
