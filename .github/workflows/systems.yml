# The README's two commands as a student types them, in a folder with a Chinese name.
name: Systems

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  readme:
    strategy:
      fail-fast: false
      matrix:
        include:
          # Python 3.11 on Windows reads some files in the system's code page.
          - { system: windows-latest, version: "3.11", python: py -3.11 }
          - { system: macos-latest, version: "3.12", python: python3 }
          - { system: ubuntu-latest, version: "3.13", python: python3 }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    defaults:
      run:
        working-directory: 王小明/plsa
    steps:
      - uses: actions/checkout@v7
        with:
          path: 王小明/plsa
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.version }}
      - uses: actions/setup-node@v7 # the site's tests fetch Pyodide with npm
        with:
          node-version: 24
      # JupyterLab would wait for a reader here. The tests start it, and open it in a browser.
      - run: ${{ matrix.python }} start.py --lang zh --copy-only
      - run: ${{ matrix.python }} start.py --test
