# A tag such as v0.2.0 builds a wheel and an archive on each system, tries both there, and drafts a release of them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        # A program needs a C library as new as its builder's, so Linux is the oldest on offer.
        system: [ubuntu-22.04, ubuntu-22.04-arm, windows-2022, macos-15, macos-15-intel]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - name: The tag is the version
        if: github.ref_type == 'tag'
        run: test "v$(cargo pkgid quadrille | sed 's/.*[#@]//')" = "$GITHUB_REF_NAME"
      - run: python scripts/package wheel native
      - name: Try the program
        run: python scripts/check-program target/release/quadrille${{ runner.os == 'Windows' && '.exe' || '' }}
      - name: Try the wheel
        run: python -m pip install dist/*.whl && python scripts/check-program quadrille
      - name: Test the module
        # Windows has no fork, and cannot send Ctrl-C to one process.
        run: |
          python -m pip install -r python/requirements-dev.txt
          python -m pytest python -m "${{ runner.os == 'Windows' && 'not posix' || '' }}"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist/*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: cd dist && sha256sum -- * > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --repo "$GITHUB_REPOSITORY" --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}
