# Builds the wheels as artifacts, and publishes nothing. pyproject.toml has cibuildwheel's settings.
name: wheels

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  compiled:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install 'cibuildwheel==4.*'
      - run: python -m cibuildwheel --output-dir dist
      - uses: actions/upload-artifact@v5
        with:
          name: wheels-${{ matrix.os }}
          path: dist/*.whl

  # The wheel with no compiled code is tried on Windows, where it is the only one.
  portable:
    runs-on: windows-latest
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install build
      - run: python -m build -C wheel.cmake=false
      - run: python -m pip install dist/*.whl
      - run: verifier check tests/frozen/class.txt tests/frozen/certificate-v1-ldim-strategy.json --with python
      - run: verifier check tests/frozen/bundle-v1/smallest --with python
      - uses: actions/upload-artifact@v5
        with:
          name: portable-wheel-and-source
          path: dist/*
