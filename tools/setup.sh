# What tools/run, tools/check and .ci/run share. All its messages go to standard error.
# shellcheck shell=bash disable=SC2034

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build

engine_libraries=(libfmt-dev nlohmann-json3-dev libeigen3-dev libhwy-dev libcli11-dev libtbb-dev
  libutf8proc-dev libboost-filesystem-dev)
engine_packages=(g++ cmake ninja-build "${engine_libraries[@]}")
trainer_packages=(libtorch-dev libopenblas-dev libopenmpi-dev openmpi-bin)
server_packages=(libcpp-httplib-dev pkgconf libssl-dev zlib1g-dev libbrotli-dev)
python_packages=(python3-dev python3-numpy pybind11-dev)
test_packages=(libgtest-dev libgmock-dev libbenchmark-dev gnubg xz-utils python3-pytest
  python3-jsonschema python3-selenium chromium chromium-driver fonts-dejavu-core)
all_packages=("${engine_packages[@]}" "${trainer_packages[@]}" "${server_packages[@]}"
  "${python_packages[@]}" "${test_packages[@]}")

# install_packages NAME…: installs those that are missing, naming them first.
install_packages() {
  if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    [[ -x $build/tavli ]] || echo "tavli: the build needs what Debian calls: $*" >&2
    return
  fi
  local package installed missing=() as_root=()
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package; do
    grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "tavli: installing ${missing[*]}" >&2
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "tavli: as root, run: apt-get install ${missing[*]}" >&2
      exit 1
    fi
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq </dev/null >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2
}

# configure [CMAKE OPTION…]: says nothing unless it fails.
configure() {
  local generator=() log
  if [[ ! -f $build/CMakeCache.txt ]] && command -v ninja >/dev/null; then generator=(-G Ninja); fi
  if ! log=$(cmake -S "$root" -B "$build" "${generator[@]}" "$@" 2>&1 </dev/null); then
    echo "$log" >&2
    exit 1
  fi
}

# build_targets TARGET…: says nothing if there is nothing to do.
build_targets() {
  local jobs most_for_memory
  jobs=$(nproc)
  most_for_memory=$(awk '/^MemTotal/ { print int($2 / 1500000) + 1 }' /proc/meminfo)
  ((jobs <= most_for_memory)) || jobs=$most_for_memory
  cmake --build "$build" --parallel "$jobs" --target "$@" </dev/null 2>&1 |
    sed -u -E '/no work to do|Re-checking globbed|Built target/d' >&2
}

# lock_build: keeps a second script out of the build folder until descriptor 9 is closed.
lock_build() {
  mkdir -p "$build"
  exec 9>"$build/.lock"
  flock 9
}
