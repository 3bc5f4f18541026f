name: Release

# Pushing a tag publishes. A run started by hand builds, tests and stages only, even on a tag.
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
  # Each platform has its own way to switch stacks.
  STACK_TEST: --test-name-pattern=small.stack test/e2e/robustness/limits.test.js

jobs:
  check:
    uses: ./.github/workflows/check.yml

  registry:
    runs-on: ubuntu-24.04
    container: node:24-bookworm
    steps:
      - uses: actions/checkout@v6
      - uses: dtolnay/rust-toolchain@master
        with:
          toolchain: ${{ env.RUST_VERSION }}
      - run: npm run test:slow -- test/slow/registry

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: linux-x64-gnu, runner: ubuntu-24.04, glibc: x86_64-linux-gnu.2.28 }
          - { platform: linux-arm64-gnu, runner: ubuntu-24.04-arm, glibc: aarch64-linux-gnu.2.28 }
          - { platform: linux-x64-musl, runner: ubuntu-24.04, musl: true }
          - { platform: linux-arm64-musl, runner: ubuntu-24.04-arm, musl: true }
          - { platform: darwin-x64, runner: macos-15-intel, macos: '10.15' }
          - { platform: darwin-arm64, runner: macos-15, macos: '11.0' }
          - { platform: win32-x64-msvc, runner: windows-2025 }
          - { platform: win32-arm64-msvc, runner: windows-11-arm }
    name: build ${{ matrix.platform }}
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v6
      - if: ${{ !matrix.musl }}
        uses: actions/setup-node@v6
        with:
          node-version: 24
          package-manager-cache: false
      - if: ${{ !matrix.musl }}
        uses: dtolnay/rust-toolchain@master
        with:
          toolchain: ${{ env.RUST_VERSION }}
      - if: ${{ matrix.glibc }}
        name: Compile and link with Zig, for the oldest glibc that Node runs on
        run: |
          python3 -m venv "$RUNNER_TEMP/zig"
          "$RUNNER_TEMP/zig/bin/pip" install ziglang==0.15.2
          echo "$RUNNER_TEMP"/zig/lib/*/site-packages/ziglang >> "$GITHUB_PATH"
          {
            echo "ZIG_TARGET=${{ matrix.glibc }}"
            echo "CC=$PWD/scripts/zig-cc.sh"
            echo "RUSTFLAGS=-Clinker=$PWD/scripts/zig-cc.sh"
          } >> "$GITHUB_ENV"
      - if: ${{ !matrix.musl }}
        name: Build and test
        run: |
          npm ci --ignore-scripts
          npm run build
          xargs node --test <<< "$PLATFORM_TESTS"
          xargs node --test <<< "$STACK_TEST"
      - if: ${{ matrix.musl }}
        name: Build and test in Alpine
        run: |
          docker run --rm -v "$PWD:/src" -w /src "rust:$RUST_VERSION-alpine" sh -ec "
            apk add --no-cache build-base nodejs npm
            npm ci --ignore-scripts
            npm run build
            node --test $PLATFORM_TESTS
            node --test $STACK_TEST"
      - if: ${{ matrix.glibc }}
        name: Check the glibc symbols
        run: node scripts/check-glibc.js vuelo.node
      - if: ${{ matrix.macos }}
        name: Check the oldest macOS
        run: vtool -show-build vuelo.node | grep -Ex ' *minos ${{ matrix.macos }}'
      - if: ${{ runner.os == 'Windows' }}
        name: Check that no C runtime is imported
        run: if grep -aoiE '(vcruntime|msvcp|api-ms-win-crt)[-_a-z0-9]*\.dll' vuelo.node; then exit 1; fi
      - run: cp vuelo.node vuelo.${{ matrix.platform }}.node
      - uses: actions/upload-artifact@v7
        with:
          name: addon-${{ matrix.platform }}
          path: vuelo.${{ matrix.platform }}.node
          if-no-files-found: error

  stage:
    needs: build
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          package-manager-cache: false
      - uses: actions/download-artifact@v8
        with:
          pattern: addon-*
          path: addons
          merge-multiple: true
      - run: npm ci --prefix npm --ignore-scripts
      - run: node scripts/stage-release.js addons "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      - run: mkdir packages && npm pack --pack-destination packages ./npm/*-*/ .
      - uses: actions/upload-artifact@v7
        with:
          name: packages
          path: packages
          if-no-files-found: error

  publish:
    if: github.event_name == 'push' && github.ref_type == 'tag'
    needs: [check, registry, stage]
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      # npm trades this for the right to publish, and signs the provenance with it.
      id-token: write
    env:
      NPM_CONFIG_PROVENANCE: 'true'
      NPM_CONFIG_TAG: ${{ contains(github.ref_name, '-') && 'next' || 'latest' }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          # Trusted publishing needs npm 11.5.1, which Node 22 does not bring.
          node-version: 24
          package-manager-cache: false
      - name: Check that the tag is the package's version
        run: test "$GITHUB_REF_NAME" = "v$(node -p "require('./package.json').version")"
      - uses: actions/download-artifact@v8
        with:
          pattern: addon-*
          path: addons
          merge-multiple: true
      - run: npm ci --prefix npm --ignore-scripts
      - run: node scripts/stage-release.js addons "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      # The main package goes last, so that nobody installs it without its addon.
      - name: Publish the platform packages that the registry lacks, and then the main one
        run: npm/node_modules/.bin/napi pre-publish --no-gh-release && npm publish
