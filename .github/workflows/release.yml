# A tag such as v2.0.0 makes a draft release. This workflow has not been run.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch: # Builds, and releases nothing.

permissions:
  contents: read

jobs:
  file:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: windows-latest, system: windows, built: vttbridge.exe }
          - { runner: macos-latest, system: macos-arm64, built: vttbridge }
          # In Debian 12, since the file needs a C library as new as its builder's.
          - { runner: ubuntu-latest, system: linux-x86_64, built: vttbridge, image: "python:3.11-bookworm" }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.image }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        if: ${{ !matrix.image }}
        with:
          python-version: "3.11"
      - run: python -m pip install ".[planarally,postgres]" pyinstaller
      - run: python scripts/bundle/build.py
      - run: python scripts/bundle/play.py dist/${{ matrix.built }}
      - name: Wrap it, since a bare download loses its permission to run
        if: matrix.system != 'windows'
        working-directory: dist
        run: tar -czf vttbridge-${{ matrix.system }}.tar.gz vttbridge && rm vttbridge
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist

  wheel-and-module:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip wheel --no-deps --wheel-dir dist .
      - run: python -m pip install dist/*.whl
      - name: The tag must be the version, which the manifest's address is made from
        if: github.event_name == 'push'
        run: test "$(vttbridge --version)" = "vttbridge ${GITHUB_REF_NAME#v}"
      - run: python scripts/bundle/module.py "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" dist
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-and-module
          path: dist

  release:
    if: github.event_name == 'push'
    needs: [file, wheel-and-module]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: sha256sum -- * > ../SHA256SUMS
        working-directory: dist
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes dist/* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
