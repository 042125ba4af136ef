#!/bin/sh
# Trunk's post-build hook. Moves the scripts, styles and modules into a directory named after a checksum of the build,
# so that no cache can mix two releases, and writes the list of files to precache into the service worker.
set -eu
cd "$TRUNK_STAGING_DIR"

# Trunk uses any wasm-opt on PATH. Before version 110, it exits with 0 and writes a module that cannot start.
binaryen_version=$(wasm-opt --version 2>/dev/null | grep -Eo '[0-9]+' | head -n 1)
if [ "$TRUNK_PROFILE" = release ] && [ -z "${TRUNK_TOOLS_WASM_OPT-}" ] && [ "${binaryen_version:-110}" -lt 110 ]; then
  echo "wasm-opt $binaryen_version corrupts the module. Upgrade or uninstall binaryen, or build with ./dev." >&2
  exit 1
fi

# edit_file FILE SED_SCRIPT. `sed -i` is not portable.
edit_file() { sed "$2" "$1" >edited && mv edited "$1"; }
list_files() { find . -type f | sed 's|^\./||' | LC_ALL=C sort; }

# One stylesheet compresses better than one for each component, and takes one request.
stylesheets=$(sed -n 's|.*<link rel="stylesheet" href="\([^"]*\)".*|\1|p' index.html)
# shellcheck disable=SC2086 # One word for each file.
cat $stylesheets >styles && rm $stylesheets && mv styles styles.css
edit_file index.html '/<link rel="stylesheet"/d; s|<title>|<link rel="stylesheet" href="styles.css">&|'

release=release-$(list_files | xargs cksum | cksum | cut -d ' ' -f 1)
mkdir "$release"
for name in *.css *.js *.wasm; do
  [ "$name" = service-worker.js ] && continue
  mv "$name" "$release/"
  edit_file index.html "s|\"\(\./\)\{0,1\}$name\"|\"$release/$name\"|g"
done
# The bindings import any JavaScript snippets by a relative path.
if [ -d snippets ]; then
  mv snippets "$release/"
  edit_file index.html "s|\"\(\./\)\{0,1\}snippets/|\"$release/snippets/|g"
fi
edit_file index.html "s| data-wasm=| data-base-path=\"$release/\"&|"

# The gallery's JSON files are compiled into the module, so they are not precached.
precache_list=$(list_files | grep -v -e '^service-worker.js$' -e '\.d\.ts$' -e '^LICENSE$' -e '^gallery/.*\.json$' |
  sed 's|.*|"&"|' | paste -s -d , -)
edit_file service-worker.js "s|\"RELEASE\"|\"$release\"|; s|\"FILES\"|$precache_list|"
