# shellcheck shell=bash
# Finds or installs EnTT, which Debian lacks, for the benchmarks. Source lib.sh first.

entt_version=3.16
entt_prefix=${root:?}/build-bench/entt

# Asks CMake, which looks in the usual places, in CMAKE_PREFIX_PATH and where install_entt puts it.
has_entt() {
    local probe=$root/build-bench/probe
    mkdir -p "$probe"
    printf '%s\n' 'cmake_minimum_required(VERSION 3.21)' 'project(probe CXX)' \
        "find_package(EnTT $entt_version CONFIG REQUIRED)" >"$probe/CMakeLists.txt"
    cmake -S "$probe" -B "$probe/build" -DCMAKE_PREFIX_PATH="$entt_prefix" >"$probe/log" 2>&1
}

install_entt() {
    local tool
    for tool in micromamba mamba conda; do
        if has command "$tool"; then
            echo "Installing EnTT with $tool in $entt_prefix" >&2
            "$tool" create -y -q -p "$entt_prefix" --override-channels -c conda-forge "entt=$entt_version" >&2
            return
        fi
    done
    if has command brew; then
        echo "Installing EnTT with Homebrew" >&2
        brew install entt >&2
    fi
}

need_entt() {
    has_entt || install_entt
    if ! has_entt; then
        echo "The baselines need EnTT $entt_version, which CMake did not find." >&2
        echo "Install micromamba, mamba, conda or Homebrew and run this again," >&2
        echo "or install EnTT yourself and put its prefix in the environment variable CMAKE_PREFIX_PATH." >&2
        exit 1
    fi
}
