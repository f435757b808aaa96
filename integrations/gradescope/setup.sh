#!/bin/bash
# Gradescope runs this once, as root, to build the autograder's image.
set -euo pipefail
shopt -s nullglob
source_folder=$(cd "$(dirname "$0")" && pwd)

packages=("$source_folder"/grader*.deb)
tarballs=("$source_folder"/grader*.tar.gz)
if ((${#packages[@]} + ${#tarballs[@]} == 0)); then
  echo "setup.sh: put grader's .tar.gz or .deb in the autograder's zip" >&2
  exit 1
fi

# The tarball suits any image, and a .deb only the release that it was built on.
if ((${#tarballs[@]} > 0)); then packages=(); fi

export DEBIAN_FRONTEND=noninteractive
apt-get update
# Add the compilers of any other languages that the course accepts.
apt-get install -y --no-install-recommends g++ python3 default-jdk-headless "${packages[@]}"
if ((${#packages[@]} == 0)); then
  mkdir -p "$source_folder/grader"
  tar -xzf "${tarballs[0]}" --strip-components=1 -C "$source_folder/grader"
fi
