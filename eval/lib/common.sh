# shellcheck shell=bash
# Sourced by every case.sh, which eval/cases.js starts as `case.sh VERSION PORT`. A case ends by replacing itself with
# its server. It may use V (the version), PORT, HERE (its own folder), SITE (an empty folder) and INSTALLS (a cache).
set -euo pipefail
V=$1
PORT=$2
HERE=$(cd "$(dirname "$0")" && pwd)
: "${SITE:?}" "${INSTALLS:?}" "${EVAL_LIB:?}"
export PYTHONPYCACHEPREFIX=$INSTALLS/bytecode

# once FOLDER COMMAND...: fills FOLDER, unless it exists, by running COMMAND in it. It appears whole or not at all.
once() {
  local folder=$1 draft
  shift
  [ ! -e "$folder" ] || return 0
  mkdir -p "$(dirname "$folder")"
  draft=$(mktemp -d "$folder.XXXXXX")
  (cd "$draft" && "$@" >&2)
  mv -T "$draft" "$folder" || rm -rf "$draft"
}

# py NAME PIP-ARGS...: installs into a folder of that name and puts it first on PYTHONPATH.
py() {
  local folder=$INSTALLS/py/$1
  shift
  once "$folder" pip install -q --no-compile --no-warn-conflicts --root-user-action=ignore --disable-pip-version-check --target . "$@"
  export PYTHONPATH=$folder${PYTHONPATH:+:$PYTHONPATH}
}

unpack_npm() { tar xzf "$(npm pack --silent "$1")" --strip-components 1 && rm ./*.tgz; }

# npm_pkg NAME [VERSION]: unpacks a package, without its dependencies, into PKG. It is served as /NAME, with no scope.
npm_pkg() {
  PKG=$INSTALLS/npm/$1-${2:-$V}
  once "$PKG" unpack_npm "$1@${2:-$V}"
  ln -sfn "$PKG" "$SITE/${1##*/}"
}

serve() { exec python3 -m http.server --bind 127.0.0.1 --directory "$SITE" "$PORT"; }

# Serves the case's index.html beside the packages that it has unpacked.
serve_page() {
  cp "$HERE/index.html" "$SITE"
  serve
}

# Serves the admin site in lib/dj with Django $V.
django() {
  py django-deps asgiref==3.8.1 sqlparse==0.5.1
  py "django-$V" --no-deps "Django==$V"
  exec python3 "$EVAL_LIB/dj/app.py" "$PORT" "$SITE/db.sqlite3"
}

# Builds the case's mkdocs.yml with mkdocs-material $V.
material() {
  case $V in
    7.* | 8.*)
      py material8-deps mkdocs==1.4.2 markdown==3.3.7 pymdown-extensions==9.9 pygments==2.13.0 jinja2==3.1.2 requests 'setuptools<80'
      py material8-ext --no-deps mkdocs-material-extensions==1.1.1
      ;;
    *)
      py material9-deps mkdocs==1.5.3 markdown==3.5.2 pymdown-extensions==10.7 pygments==2.17.2 \
        mkdocs-material-extensions==1.3.1 babel colorama paginate regex requests 'setuptools<80'
      ;;
  esac
  py "material-$V" --no-deps "mkdocs-material==$V"
  python3 -m mkdocs build -q -f "$HERE/mkdocs.yml" -d "$SITE"
  serve
}

# Builds the case's docs folder with the Sphinx and the theme that it has installed.
sphinx_site() {
  python3 -m sphinx -q -b html "$HERE/docs" "$SITE"
  serve
}

# Serves the case's data.sql with Datasette $V.
datasette() {
  py datasette-deps 'datasette==1.0a19' 'setuptools<80' 'httpx<0.28'
  py pint pint==0.23
  py "datasette-$V" --no-deps "datasette==$V"
  python3 -c 'import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.stdin.read())' "$SITE/shop.db" <"$HERE/data.sql"
  exec python3 -m datasette serve "$SITE/shop.db" -h 127.0.0.1 -p "$PORT"
}

# Installs Sphinx $1 and the theme $2 at $V, and serves the case's docs.
sphinx_theme() {
  py "sphinx-$1" "sphinx==$1" beautifulsoup4 sphinx-basic-ng 'setuptools<80'
  py "$2-$V" --no-deps "$2==$V"
  sphinx_site
}

# compile_sass FILE: writes /style.css, for packages that come without one.
compile_sass() {
  py libsass libsass==0.23.0
  python3 -c 'import sass, sys; print(sass.compile(filename=sys.argv[1]))' "$1" >"$SITE/style.css"
}
