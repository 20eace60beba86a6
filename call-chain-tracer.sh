#!/bin/sh
# `strata trace` under the name of the call-chain tracer. It takes the same flags.
set -eu

script=$0
while [ -L "$script" ]; do
	link=$(readlink -- "$script")
	case $link in
	/*) script=$link ;;
	*) script=$(dirname -- "$script")/$link ;;
	esac
done
here=$(dirname -- "$script")

if [ -f "$here/bin/strata" ]; then
	strata=$here/bin/strata
elif [ -f "$here/strata" ]; then
	strata=$here/strata
elif ! strata=$(command -v strata); then
	echo "call-chain-tracer.sh: strata is neither beside this script nor on PATH; run \`make build\`" >&2
	exit 1
fi

if [ "${1-}" = --version ]; then
	exec "$strata" --version
fi
exec "$strata" trace ${PROJECT_ROOT:+--repo "$PROJECT_ROOT"} "$@"
