name: Players' folder

on:
  workflow_dispatch:
  push:
    tags: ["v*"]
  pull_request:
    paths: [ecs_game/packaging/**, pyproject.toml, scripts/**, .github/**]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - if: runner.os == 'Linux'
        uses: ./.github/actions/screen
      - run: python scripts/build_app.py --archive
      - if: runner.os == 'Linux'
        run: xvfb-run -a -s "-screen 0 1920x1200x24" python scripts/smoke_test.py
      # These runners cannot be relied on for OpenGL 3.3.
      - if: runner.os != 'Linux'
        run: python scripts/smoke_test.py --no-opengl
      - uses: actions/upload-artifact@v4
        with:
          name: Daedalus-${{ runner.os }}
          path: dist/Daedalus-*
          if-no-files-found: error
