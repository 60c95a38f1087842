# A tag vX.Y.Z publishes the images and the chart to this repository's registry, the binaries to a release, and the
# npm packages to npm. That needs the secret NPM_TOKEN.
name: Release

on:
  push: {tags: ["v*"]}

permissions: {contents: read}

jobs:
  test:
    uses: ./.github/workflows/test.yaml

  names:
    runs-on: ubuntu-24.04
    outputs:
      version: ${{ steps.names.outputs.version }}
      registry: ${{ steps.names.outputs.registry }}
    steps:
      - uses: actions/checkout@v4
      - name: Check that the tag is the version of the crate and the chart
        id: names
        run: |
          version=${GITHUB_REF_NAME#v}
          grep -Fx "version = \"$version\"" Cargo.toml
          grep -Fx "version: $version" charts/sightline/Chart.yaml
          grep -Fx "appVersion: $version" charts/sightline/Chart.yaml
          printf 'version=%s\nregistry=ghcr.io/%s\n' "$version" "${GITHUB_REPOSITORY_OWNER,,}" >>"$GITHUB_OUTPUT"

  images:
    needs: [test, names]
    runs-on: ${{ matrix.runner }}
    permissions: {contents: read, packages: write}
    strategy:
      matrix:
        include:
          - {runner: ubuntu-24.04, arch: amd64}
          - {runner: ubuntu-24.04-arm, arch: arm64}
    env:
      REGISTRY: ${{ needs.names.outputs.registry }}
      TAG: ${{ needs.names.outputs.version }}-${{ matrix.arch }}
    steps:
      - uses: actions/checkout@v4
      - uses: docker/login-action@v3
        with: {registry: ghcr.io, username: "${{ github.actor }}", password: "${{ github.token }}"}
      - run: |
          for pair in operator:sightline browser:sightline-browser firefox:sightline-firefox playwright:sightline-playwright; do
            docker build --push --file Containerfile --target "${pair%:*}" --tag "$REGISTRY/${pair#*:}:$TAG" \
              --label "org.opencontainers.image.source=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" \
              --label org.opencontainers.image.licenses=Apache-2.0 .
          done

  binaries:
    needs: [test, names]
    runs-on: ${{ matrix.runner }}
    strategy:
      matrix:
        include:
          - {runner: ubuntu-22.04, platform: linux-amd64}
          - {runner: ubuntu-22.04-arm, platform: linux-arm64}
          - {runner: macos-15, platform: macos-arm64}
    env:
      ARCHIVE: sightline-${{ needs.names.outputs.version }}-${{ matrix.platform }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: |
          cargo build --profile dist --locked
          mkdir "$ARCHIVE"
          cp target/dist/{sightline,kubectl-sightline} LICENSE NOTICE "$ARCHIVE"
          scripts/crate-notices >"$ARCHIVE/THIRD-PARTY-CRATES"
          tar --create --gzip --file "$ARCHIVE.tar.gz" "$ARCHIVE"
      - name: Try the program from its npm packages, outside the checkout
        run: |
          node npm/pack.js "$RUNNER_TEMP/packed" "$(node --print 'process.platform + "-" + process.arch')=$ARCHIVE"
          mkdir "$RUNNER_TEMP/project" && cd "$RUNNER_TEMP/project"
          npm install --prefix . ../packed/*.tgz
          npx --no-install sightline --version
      - uses: actions/upload-artifact@v4
        with: {name: "${{ matrix.platform }}", path: "*.tar.gz"}

  publish:
    needs: [names, images, binaries]
    runs-on: ubuntu-24.04
    permissions: {contents: write, packages: write}
    env:
      REGISTRY: ${{ needs.names.outputs.registry }}
      VERSION: ${{ needs.names.outputs.version }}
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with: {path: dist, merge-multiple: true, pattern: "{linux,macos}-*"}
      - uses: docker/login-action@v3
        with: {registry: ghcr.io, username: "${{ github.actor }}", password: "${{ github.token }}"}
      - name: Join each image's architectures
        run: |
          for name in sightline sightline-browser sightline-firefox sightline-playwright; do
            docker buildx imagetools create --tag "$REGISTRY/$name:$VERSION" "$REGISTRY/$name:$VERSION"-{amd64,arm64}
          done
      - name: Publish the chart, pointing at those images
        run: |
          sed -i "s|^  repository: |&$REGISTRY/|" charts/sightline/values.yaml
          helm package charts/sightline --destination dist
          helm push "dist/sightline-$VERSION.tgz" "oci://$REGISTRY/charts"
      - name: Make the release
        run: |
          (cd dist && sha256sum -- * >../SHA256SUMS)
          gh release create "$GITHUB_REF_NAME" --generate-notes dist/* SHA256SUMS

  npm:
    needs: [names, publish]
    runs-on: ubuntu-24.04
    env:
      VERSION: ${{ needs.names.outputs.version }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: {node-version: 22, registry-url: "https://registry.npmjs.org"}
      - uses: actions/download-artifact@v4
        with: {path: dist, merge-multiple: true, pattern: "{linux,macos}-*"}
      - name: Pack the driver, and the program of each platform
        run: |
          for archive in dist/*.tar.gz; do tar --extract --file "$archive" --directory dist; done
          node npm/pack.js packed "linux-x64=dist/sightline-$VERSION-linux-amd64" \
            "linux-arm64=dist/sightline-$VERSION-linux-arm64" "darwin-arm64=dist/sightline-$VERSION-macos-arm64"
      - name: Publish them, the one that needs the others last
        env:
          NODE_AUTH_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          for package in packed/sightline-{linux,darwin}-*.tgz "packed/sightline-$VERSION.tgz"; do npm publish "./$package"; done
