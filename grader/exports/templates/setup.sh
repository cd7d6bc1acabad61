#!/usr/bin/env bash
# Gradescope runs this once, as root and with the network, to build the image.
# Students write for the Python and the JDK of their own laptops, so it takes the newest stable ones that it can get.
set -euo pipefail
umask 022
export DEBIAN_FRONTEND=noninteractive
root=${BOARDMARK_AUTOGRADER:-/autograder}
. "$root/source/settings.sh"

install() {
    apt-get install -y -qq --no-install-recommends "$@"
}

# Whether apt has the package, in a version that is no alpha, beta, release candidate or early-access build.
offered() {
    local plan unstable="Inst $1 [^(]*[(][0-9.]+~(a|b|rc|[0-9]*ea)"
    plan=$(apt-get install --simulate --no-install-recommends "$1" 2> /dev/null) && [[ ! $plan =~ $unstable ]]
}

# $2 is the least of Python's own release levels that will do.
usable() {
    "$1" -c "import sys, ensurepip; v = sys.version_info; sys.exit(v < (3, 11) or v.releaselevel < '$2')" 2> /dev/null
}

# Without these, a Python program that opens a window goes to a person.
add_toolkits() {
    [ "$windows" = yes ] && [[ $language = python || $language = any ]] || return 0
    "$1" -c 'import tkinter' 2> /dev/null || install "$1-tk" || install python3-tk || true
    command -v Xvfb > /dev/null || install xvfb fonts-dejavu-core || true
    local wheel=("$root"/source/boardmark-*.whl)
    "$root/boardmark/bin/python" -m pip install --quiet "${wheel[0]}[gui]" || true
}

# The newest Python may come before some package has a build for it.
set_up_with() {
    "$1" -m venv --clear "$root/boardmark" &&
        "$root/boardmark/bin/python" -m pip install --quiet "$root"/source/boardmark-*.whl -r "$root/source/requirements.txt" &&
        add_toolkits "$1" &&
        XDG_CACHE_HOME=$root/boardmark/cache "$root/boardmark/bin/python" -I -m boardmark.grader.exports.autograder "$root" --prepare
}

apt-get update -qq || true
[ -e /usr/share/zoneinfo/UTC ] || install tzdata
if [ "$language" = command ]; then
    command -v cc > /dev/null || install build-essential
elif [ "$language" != python ]; then
    for jdk in 33 29 25 21 17; do  # the releases with long-term support
        javac --release "$jdk" -version > /dev/null 2>&1 && break
        offered "openjdk-$jdk-jdk-headless" && install "openjdk-$jdk-jdk-headless" || true
        javac --release "$jdk" -version > /dev/null 2>&1 && break
    done
    # Without these, a Java program that opens a window goes to a person.
    [ "$windows" != yes ] || install fontconfig fonts-dejavu-core libfreetype6 libharfbuzz0b || true
fi

# Ubuntu has one Python for each of its releases, and the deadsnakes archive has the others.
if [ "$(. /etc/os-release && echo "$ID")" = ubuntu ]; then
    { install software-properties-common gnupg && add-apt-repository -y ppa:deadsnakes/ppa; } ||
        echo "The deadsnakes archive can't be reached, so only Ubuntu's own Pythons are tried." >&2
fi
for python in python3.{20..11} python3; do
    usable "$python" final || { offered "$python-venv" && install "$python" "$python-venv"; } || continue
    usable "$python" final && set_up_with "$python" && exit 0
done
# Ubuntu 22.04's own 3.11 is a release candidate.
install python3.11 python3.11-venv && usable python3.11 candidate && set_up_with python3.11 && exit 0
echo "boardmark couldn't be installed. It needs Python 3.11 or later: choose Ubuntu 22.04 or later as the base image." >&2
exit 1
