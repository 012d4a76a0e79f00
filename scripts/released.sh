#!/usr/bin/env bash
# Writes the source of the last release to FOLDER. Its examples must go on working.
# Usage: scripts/released.sh FOLDER
set -euo pipefail
mkdir -p "$1"
git -C "$(dirname "$0")/.." archive 888183f | tar -xC "$1"
