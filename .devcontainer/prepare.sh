#!/usr/bin/env bash
# Puts grader on the container's PATH, builds it, and shows which protections the engine allows.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../scripts/common.sh"

install_packages git ca-certificates "${build_packages[@]}"
# The checkout belongs to the host's user.
git config --system --add safe.directory "$root"
ln -sf "$root/scripts/grader" /usr/local/bin/grader
grader doctor
