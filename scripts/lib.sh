# shellcheck shell=bash
# Shared by the scripts: finds what is missing, installs it, and builds.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# The system's own, which sees the modules that its packages install.
python=${PYTHON:-/usr/bin/python3}

# group | how to tell that it is there | Debian and Ubuntu | Homebrew ('-' if the system has it)
requirements='
library | command cc           | gcc libc6-dev | -
library | command make         | make          | -
library | command cmake        | cmake         | cmake
library | header yaml.h        | libyaml-dev   | libyaml
library | header expat.h       | libexpat1-dev | expat
library | header xxhash.h      | libxxhash-dev | xxhash
test    | command c++          | g++           | -
test    | header cmocka.h      | libcmocka-dev | cmocka
test    | command parallel     | parallel      | parallel
window  | command Xvfb         | xvfb          | -
window  | command xdotool      | xdotool       | -
bench   | command c++          | g++           | -
bench   | header libtcod/fov.h | libtcod-dev   | libtcod
lint    | command clang-format | clang-format  | clang-format
lint    | command clang-tidy   | clang-tidy    | llvm
lint    | command shellcheck   | shellcheck    | shellcheck
pictures | command pkg-config | pkg-config        | pkgconf
pictures | module SDL2_ttf    | libsdl2-ttf-dev   | sdl2_ttf
pictures | module SDL2_image  | libsdl2-image-dev | sdl2_image
pictures | header gif_lib.h   | libgif-dev        | giflib
pictures | font DejaVuSansMono-Bold.ttf | fonts-dejavu-core | font-dejavu
pack    | command c++          | g++           | -
pack    | command git          | git           | -
pack    | command pkg-config   | pkg-config    | pkgconf
docs    | python jsonschema    | python3-jsonschema | -
docs    | python yaml          | python3-yaml  | -

js      | command node                    | nodejs                                      | node
js      | command npm                     | npm                                         | node
js      | command clang                   | clang                                       | -
js      | command wasm-ld                 | lld                                         | -
js      | command llvm-ar                 | llvm                                        | -
js      | command wasm-opt                | binaryen                                    | binaryen
js      | links clang -target wasm32-wasi | wasi-libc libclang-rt-dev-wasm32            | -
browser | command chromium                | chromium                                    | -
ports   | command gcc                     | gcc                                         | -
ports   | command clang                   | clang                                       | -
ports   | command wasm-ld                 | lld                                         | -
ports   | command llvm-ar                 | llvm                                        | -
ports   | command node                    | nodejs                                      | -
ports   | command qemu-aarch64            | qemu-user                                   | -
ports   | file /usr/share/i18n/SUPPORTED  | locales                                     | -
ports   | links aarch64-linux-gnu-gcc     | gcc-aarch64-linux-gnu libc6-dev-arm64-cross | -
ports   | links clang -fopenmp            | libomp-dev                                  | -
ports   | links clang -fsanitize=thread   | libclang-rt-dev                             | -
ports   | links clang -target wasm32-wasi | wasi-libc libclang-rt-dev-wasm32            | -
fuzz    | links clang -fsanitize=address  | clang libclang-rt-dev                       | -
wine    | links x86_64-w64-mingw32-gcc    | gcc-mingw-w64-x86-64-win32                  | -
wine    | command wine                    | wine wine64                                 | -
'

# links COMPILER [FLAG...]
links() {
    local folder status=0
    folder=$(mktemp -d)
    echo "int main(void) { return 0; }" | "$@" -x c - -o "$folder/program" >/dev/null 2>&1 || status=1
    rm -r "$folder"
    return $status
}

has() {
    local kind=$1 name=$2 folders=()
    case $kind in
    command) command -v "$name" >/dev/null; return ;;
    file) [ -e "$name" ]; return ;;
    module) pkg-config --exists "$name" 2>/dev/null; return ;;
    font) [ -n "$(find /usr/share/fonts /Library/Fonts ~/Library/Fonts -name "$name" 2>/dev/null)" ]; return ;;
    links) "$@"; return ;;
    python) "$python" -c "import $name" 2>/dev/null; return ;;
    esac
    if command -v brew >/dev/null; then
        folders=(-I"$(brew --prefix)/include")
    fi
    echo "#include <$name>" | cc -E ${folders[@]+"${folders[@]}"} -x c - >/dev/null 2>&1
}

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        echo "This needs root, and there is no sudo. As root, run: $*" >&2
        exit 1
    fi
}

# need_packages GROUP...
need_packages() {
    local group check debian homebrew names words missing=() for_apt=() for_brew=()
    while IFS='|' read -r group check debian homebrew; do
        read -r group <<<"$group"
        read -ra words <<<"$check"
        if [ -n "$group" ] && [[ " $* " == *" $group "* ]] && ! has "${words[@]}"; then
            missing+=("${words[*]:1}")
            read -ra names <<<"$debian"
            for_apt+=("${names[@]}")
            read -r homebrew <<<"$homebrew"
            [ "$homebrew" = - ] || for_brew+=("$homebrew")
        fi
    done <<<"$requirements"
    [ ${#missing[@]} -gt 0 ] || return 0

    echo "Missing: ${missing[*]}" >&2
    if command -v apt-get >/dev/null; then
        echo "Installing with apt-get: ${for_apt[*]}" >&2
        as_root apt-get update -qq >&2
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${for_apt[@]}" >&2
    elif command -v brew >/dev/null && [ ${#for_brew[@]} -gt 0 ]; then
        echo "Installing with Homebrew: ${for_brew[*]}" >&2
        brew install "${for_brew[@]}" >&2
    else
        echo "Install them with your system's package manager, then run this again." >&2
        echo "On Debian the packages are called: ${for_apt[*]}" >&2
        exit 1
    fi
}

# at_fixed_addresses COMMAND...: where the kernel spreads addresses widely, the sanitizers now and then fail to start.
at_fixed_addresses() {
    if setarch --addr-no-randomize true 2>/dev/null; then
        set -- setarch --addr-no-randomize "$@"
    fi
    "$@"
}

cores() {
    getconf _NPROCESSORS_ONLN
}

# public_functions INCLUDE_FOLDER: those that the headers declare, whether or not they are marked for export.
public_functions() {
    cat "$1"/athanor/*.h | cc -E -P -I"$1" -x c - | grep -v '^typedef' | grep -oE '\bath_[a-z0-9_]+\(' | tr -d '(' | sort -u
}

# build_in FOLDER [CMAKE OPTION...]: quiet unless it fails. FOLDER is relative to the checkout.
# It builds everything, or what `only_targets` names.
build_in() {
    local folder=$root/$1 log
    shift
    [ -d "$folder" ] || echo "Building in $folder" >&2
    mkdir -p "$folder"
    log=$folder/build.log
    # shellcheck disable=SC2086 # a list of names
    if ! { cmake -S "$root" -B "$folder" "$@" &&
        cmake --build "$folder" --parallel "$(cores)" --target ${only_targets:-all}; } >"$log" 2>&1; then
        cat "$log" >&2
        exit 1
    fi
}
