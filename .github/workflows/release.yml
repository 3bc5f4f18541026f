name: Release

# A tag publishes. A run started by hand builds and tests only.
on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUST_VERSION: '1.95.0'
  # The tests that need no browser, which not every platform has.
  PLATFORM_TESTS: test/plugin/api.test.js test/plugin/options.test.js

jobs:
  check:
    runs-on: ubuntu-24.04
    container: node:22-bookworm
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@master
        with:
          toolchain: ${{ env.RUST_VERSION }}
          components: clippy, rustfmt
      - run: .ci/run

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: linux-x64-gnu, runner: ubuntu-22.04 }
          - { platform: linux-arm64-gnu, runner: ubuntu-22.04-arm }
          - { platform: linux-x64-musl, runner: ubuntu-24.04, musl: true }
          - { platform: linux-arm64-musl, runner: ubuntu-24.04-arm, musl: true }
          - { platform: darwin-x64, runner: macos-15-intel }
          - { platform: darwin-arm64, runner: macos-15 }
          - { platform: win32-x64-msvc, runner: windows-2025 }
          - { platform: win32-arm64-msvc, runner: windows-11-arm }
    name: build ${{ matrix.platform }}
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - if: ${{ !matrix.musl }}
        uses: actions/setup-node@v5
        with:
          node-version: 22
      - if: ${{ !matrix.musl }}
        uses: dtolnay/rust-toolchain@master
        with:
          toolchain: ${{ env.RUST_VERSION }}
      - if: ${{ !matrix.musl }}
        name: Build and test
        run: |
          npm ci --ignore-scripts
          npm run build
          xargs node --test <<< "$PLATFORM_TESTS"
      - if: ${{ matrix.musl }}
        name: Build and test in Alpine
        run: |
          docker run --rm -v "$PWD:/src" -w /src -e RUSTFLAGS='-C target-feature=-crt-static' \
            "rust:$RUST_VERSION-alpine" sh -ec "
              apk add --no-cache build-base nodejs npm
              npm ci --ignore-scripts
              npm run build
              node --test $PLATFORM_TESTS"
      - run: cp vuelo.node vuelo.${{ matrix.platform }}.node
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: vuelo.${{ matrix.platform }}.node
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: [check, build]
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - name: Check that the tag is the package's version
        run: test "$GITHUB_REF_NAME" = "v$(node -p "require('./package.json').version")"
      - uses: actions/download-artifact@v5
        with:
          path: addons
          merge-multiple: true
      - run: node scripts/stage-release.js addons
      - name: Publish the platform packages, then the package that depends on them
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          registry=$(npm config get registry)
          npm config set "${registry#https:}:_authToken" "$NPM_TOKEN"
          for folder in npm/* .; do npm publish "./$folder" --access public; done
