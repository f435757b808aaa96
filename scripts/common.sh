# shellcheck shell=bash
# Sourced by the other scripts: the Debian packages that each needs, and how to build.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)

# shellcheck disable=SC2034  # The scripts that source this file use them.
{
  build_packages=(
    g++ cmake ninja-build pkg-config python3 libboost-dev libboost-filesystem-dev libyaml-cpp-dev
    libfmt-dev libcli11-dev nlohmann-json3-dev libseccomp-dev libssl-dev libarchive-dev
    libutf8proc-dev libpugixml-dev libkainjow-mustache-dev libdtl-dev libgumbo-dev libmd4c-dev
    libmd4c-html0-dev libpcre2-dev libtomlplusplus-dev libjs-codemirror libjs-katex
  )
  # Not kotlin, which brings a great many Java libraries. Its tests skip without it.
  test_packages=(
    libgtest-dev libgmock-dev librapidcheck-dev python3-pytest python3-selenium git patch
    pypy3 default-jdk-headless nodejs rustc golang-go mono-mcs libmono-system-numerics4.0-cil
    zsh fish man-db
  )
}
# Ubuntu's Chromium is a snap, which containers cannot run. The browser tests skip without one.
if grep -qs '^ID=debian' /etc/os-release; then
  test_packages+=(chromium chromium-driver chromium-sandbox)
fi

is_installed() {
  case $1 in
    # These often come from somewhere other than the distribution.
    nodejs) command -v node >/dev/null && return ;;
    golang-go) command -v go >/dev/null && return ;;
    rustc) command -v rustc >/dev/null && return ;;
    default-jdk-headless) command -v javac >/dev/null && return ;;
  esac
  dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null | grep -x installed >/dev/null
}

# Installs those of the packages that are missing, using sudo only then.
install_packages() {
  command -v dpkg-query >/dev/null || return 0
  local package missing=() as_root=()
  for package in "$@"; do is_installed "$package" || missing+=("$package"); done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing ${missing[*]}"
  if ((EUID != 0)); then
    command -v sudo >/dev/null || {
      echo "There is no sudo. As root, run: apt-get install ${missing[*]}"
      return 1
    }
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -q &&
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
      apt-get install -q -y --no-install-recommends "${missing[@]}"
}

# configure FOLDER [CMAKE OPTION...]. Each module compiles as one file, so headers are read once.
# GRADER_WERROR=ON makes warnings errors. No script adds that itself, so that they share one build.
configure() {
  cmake -S "$root" -B "$1" -G Ninja -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 \
    -DGRADER_WERROR="${GRADER_WERROR:-OFF}" --log-level=WARNING "${@:2}" >/dev/null
}

# build FOLDER [TARGET...]. A second caller waits for the first.
build() {
  flock "$1" ninja -C "$1" -j "$(nproc)" "${@:2}"
}
