name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # .ci/install needs Debian's packages, and root.
    container: rust:1-bookworm
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v7
      # The schemas, real archives and tools that the live tests read are kept apart.
      - uses: actions/checkout@v7
        if: vars.SHARED_REPOSITORY
        with:
          repository: ${{ vars.SHARED_REPOSITORY }}
          path: target/shared
      - uses: actions/setup-node@v6
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: |
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          rustup component add clippy rustfmt
      - run: OAIGEN_SHARED="$PWD/target/shared" .ci/run

  keepers-computers:
    strategy:
      fail-fast: false
      matrix:
        runner: [windows-latest, macos-latest]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 40
    steps:
      # The fixtures are compared byte for byte.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
      - run: cargo test --locked
      - run: bash .github/start-the-editor.sh
        shell: bash
