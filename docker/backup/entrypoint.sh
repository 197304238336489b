#!/bin/sh
# Usage: entrypoint.sh DIRECTORY backup|restore [ARGUMENT...]
# Runs the command in DIRECTORY as that directory's owner, so that the host's user can read the backups.
set -eu

main="$(cd "$(dirname "$0")/../.." && pwd)/dist/apps/cli/src/main.js"
directory=$1
shift
if [ "$*" = backup ]; then set -- backup "casino-$(date -u +%Y-%m-%dT%H%M%SZ).dump"; fi

# libpq fails on a home directory that it may not search, such as root's.
set -- env --chdir="$directory" --unset=INIT_CWD HOME=/nonexistent node "$main" "$@"
owner=$(stat --format=%u "$directory")
if [ "$owner" = "$(id -u)" ]; then exec "$@"; fi
exec setpriv --reuid="$owner" --regid="$(stat --format=%g "$directory")" --clear-groups "$@"
