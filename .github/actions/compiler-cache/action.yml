name: Compiler cache
description: Makes the scripts' builds go through ccache, and keeps its cache between runs.
runs:
  using: composite
  steps:
    - shell: bash
      run: |
        sudo apt-get update -q
        sudo apt-get install -qy ccache
        {
          echo "CMAKE_CXX_COMPILER_LAUNCHER=ccache"
          echo "CCACHE_DIR=$RUNNER_TEMP/ccache"
          echo "CCACHE_MAXSIZE=500M"
        } >> "$GITHUB_ENV"
    - uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/ccache
        key: ccache-${{ github.workflow }}-${{ github.sha }}
        restore-keys: |
          ccache-${{ github.workflow }}-
          ccache-
