#!/usr/bin/env bash
# Installs the package into an empty folder, as a stranger would, and uses it there.
# With no argument it installs the output of `npm pack`; otherwise that source, such as git+file:///path.
set -euo pipefail
cd "$(dirname "$0")/.."

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
[ $# -gt 0 ] || npm pack --loglevel=error --pack-destination "$folder" > /dev/null
source=${1:-$(echo "$folder"/*.tgz)}

cd "$folder"
echo '{ "private": true, "type": "module" }' > package.json
npm pkg set allowScripts.better-sqlite3=true --json
npm install --loglevel=error --no-audit --no-fund "$source"

npx countersign demo --port 0 --exit > /dev/null
node --input-type=module -e "
  import Database from 'better-sqlite3';
  import { createCountersign, defineAction } from 'countersign';
  import { createClient } from 'countersign/client';
  new Database('shop.db').exec('create table customers (id integer primary key, name text)');
"
npx countersign init --database sqlite:shop.db
npx countersign check
test -f node_modules/countersign/dist/web/index.html
echo "The installed package works on Node $(node --version)."
