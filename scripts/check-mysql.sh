#!/usr/bin/env bash
# Runs MariaDB's tests on MySQL itself. Debian has no MySQL, so it comes through micromamba.
set -euo pipefail
cd "$(dirname "$0")/.."

if ! command -v micromamba > /dev/null; then
  echo "Skipping the tests on MySQL: micromamba is not installed."
  exit
fi

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
# The server runs as another user.
chmod 755 "$folder"
micromamba create --quiet --yes --prefix "$folder/mysql" --channel conda-forge "mysql-server=${1:-8.0}"

MYSQLD="$folder/mysql/bin/mysqld" npx vitest run test/data test/tools test/steps/preview.test.ts test/guarantees/long-lists.test.ts -t 'mysql|MariaDB'
