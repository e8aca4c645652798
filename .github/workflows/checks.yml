name: Checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: checks-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - if: runner.os == 'Linux'
        uses: ./.github/actions/screen
      - if: runner.os == 'Linux'
        run: python scripts/check.py
      # These runners cannot be relied on for OpenGL 3.3.
      - if: runner.os != 'Linux'
        run: python scripts/check.py -m "not slow and not window"

  hash:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install .
      - run: python scripts/state_hashes.py write ${{ runner.os }}.json
      - uses: actions/upload-artifact@v4
        with:
          name: hashes-${{ runner.os }}
          path: ${{ runner.os }}.json
          if-no-files-found: error

  compare:
    needs: hash
    runs-on: ubuntu-latest
    timeout-minutes: 5
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v4
        with:
          pattern: hashes-*
          merge-multiple: true
      - run: python3 scripts/state_hashes.py compare Linux.json Windows.json macOS.json
