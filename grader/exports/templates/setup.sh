#!/usr/bin/env bash
# Gradescope runs this once, as root and with the network, to build the image.
set -euo pipefail
umask 022
export DEBIAN_FRONTEND=noninteractive
root=${BOARDMARK_AUTOGRADER:-/autograder}
. "$root/source/settings.sh"

updated=
install() {
    [ -n "$updated" ] || apt-get update -qq || return
    updated=yes
    apt-get install -y -qq --no-install-recommends "$@"
}

recent() {
    "$1" -c 'import sys, ensurepip; sys.exit(sys.version_info < (3, 11))' 2> /dev/null
}

# Ubuntu 22.04's own Python is 3.10. It has 3.11 as a package beside it.
find_python() {
    for python in python3 python3.{14..11}; do
        recent "$python" && return
    done
    for python in python3.{11..14}; do
        install "$python" "$python-venv" && recent "$python" && return
    done
    echo "boardmark needs Python 3.11 or later. Choose Ubuntu 22.04 or later as the base image." >&2
    return 1
}

find_python
[ -e /usr/share/zoneinfo/UTC ] || install tzdata
if [ "$language" = command ]; then
    command -v cc > /dev/null || install build-essential
elif [ "$language" != python ] && ! javac --release 17 -version > /dev/null 2>&1; then
    install openjdk-17-jdk-headless || install default-jdk-headless
fi

"$python" -m venv "$root/boardmark"
"$root/boardmark/bin/python" -m pip install --quiet "$root"/source/boardmark-*.whl -r "$root/source/requirements.txt"
XDG_CACHE_HOME=$root/boardmark/cache "$root/boardmark/bin/python" -I -m boardmark.grader.exports.autograder "$root" --prepare
