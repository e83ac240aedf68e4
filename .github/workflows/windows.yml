name: Windows

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: windows-${{ github.ref }}
  cancel-in-progress: true

env:
  # From 3.12.4, Python can make a folder owner-only on Windows.
  PYTHON: "3.13"
  # The runner's log takes UTF-8. Files still default to the system's code page, as for users.
  PYTHONIOENCODING: utf-8

jobs:
  test:
    runs-on: windows-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ env.PYTHON }}
          cache: pip
      - run: python -m pip install -e ".[test]"
      - run: python -m pytest
        env:
          # Qt's offscreen platform does not look for Windows' fonts by itself.
          QT_QPA_FONTDIR: C:\Windows\Fonts

  build:
    runs-on: windows-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ env.PYTHON }}
          cache: pip
      # The check trains a tiny model, so it needs `train`. None of that enters the app.
      - run: python -m pip install ".[train,app]"
      - run: python -m scripts.build_app
      - uses: actions/upload-artifact@v5
        with:
          name: Marutsuke-windows
          path: dist/Marutsuke
          if-no-files-found: error
