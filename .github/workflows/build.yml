name: Test and package

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.14"]
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # pip clones this checkout.
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: mamba-org/setup-micromamba@v2 # Fetches Windows Python for Wine.
      - run: .ci/run

  package:
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          # The app runs on systems at least as new as the one that built it.
          - system: ubuntu-24.04
            python: .venv/bin/python
            programs: dist/Shelver
          - system: windows-latest
            python: .venv/Scripts/python.exe
            programs: dist/Shelver
          - system: macos-latest
            python: .venv/bin/python
            programs: dist/Shelver/Shelver.app/Contents/MacOS
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install Qt's system libraries and a screen
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y libegl1 libgl1 libdbus-1-3 libfontconfig1 libglib2.0-0 \
            libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 \
            fonts-dejavu-core xvfb xdotool
      - name: Fetch the encoders
        run: for name in english multilingual large; do python run.py cli encoder fetch $name; done
        env:
          SHELVER_HOME: ${{ runner.temp }}/shelver
      - name: Test
        run: python run.py test -q
        env:
          SHELVER_TEST_ENCODER: ${{ runner.temp }}/shelver/encoder
      - name: Build
        run: python run.py bundle --encoder "$RUNNER_TEMP"/shelver/encoder{,-multilingual}
      - name: Do the main jobs in the packaged app
        run: ${{ matrix.python }} packaging/check_main_job.py ${{ matrix.programs }} --has-encoder
      - name: Build and try the installer
        if: runner.os == 'Windows'
        run: |
          choco install nsis --no-progress
          python run.py installer --encoder "$RUNNER_TEMP"/shelver/encoder{,-multilingual}
          ${{ matrix.python }} packaging/check_installer.py dist/Shelver-setup.exe
      - uses: actions/upload-artifact@v6
        with:
          name: Shelver-${{ runner.os }}
          path: dist/Shelver-*
          if-no-files-found: error
