# shellcheck shell=bash
# For cases that come from Debian 12's packages. These are unpacked into the cache, and nothing is installed.
# shellcheck source=eval/lib/common.sh
. "$EVAL_LIB/common.sh"

unpack_debs() {
  local dependencies archive link
  # The C library has to match the machine's loader.
  mapfile -t dependencies < <(apt-get install --simulate --no-install-recommends -o Dir::State::status=/dev/null "$@" |
    awk '$1 == "Inst" && $2 != "libc6" { print $2 }')
  apt-get download -qq -o APT::Sandbox::User="$(id -un)" "${dependencies[@]}"
  for archive in *.deb; do dpkg --extract "$archive" .; done
  rm ./*.deb
  # Links and PHP sources name the places where Debian would have installed the files.
  find . -type l -lname '/*' | while read -r link; do ln -sfn "$ROOT$(readlink "$link")" "$link"; done
  find . -type f -name '*.php' -exec sed -i -E "s,([\"'])(/usr/share/|/var/lib/|/etc/),\1$ROOT\2,g" {} +
}

# deb PACKAGE=VERSION PACKAGE...: unpacks packages, with their dependencies, into ROOT.
deb() {
  ROOT=$INSTALLS/deb/${1//[^a-z0-9.]/-}
  once "$ROOT" unpack_debs "$@"
}

# php_site FOLDER: serves it with the PHP in ROOT.
php_site() {
  local extension settings=(-d "include_path=.:$ROOT/usr/share/php" -d "session.save_path=$SITE" -d display_errors=0)
  for extension in "$ROOT"/usr/lib/php/*/{ctype,iconv,mbstring,tokenizer,xml,mysqlnd,mysqli}.so; do
    [ ! -e "$extension" ] || settings+=(-d "extension=$extension")
  done
  LD_LIBRARY_PATH=$ROOT/usr/lib/$(uname -m)-linux-gnu exec "$ROOT/usr/bin/php8.2" -n "${settings[@]}" -S "127.0.0.1:$PORT" -t "$1"
}

# python_manual PACKAGE THEME: serves a few chapters of Python's manual in a Sphinx theme, of version $V.
python_manual() {
  local chapter chapters=(colorsys fnmatch getpass netrc tomllib)
  deb "python3.11-doc=3.11.2*"
  py "$1-$V-with-sphinx" "$1==$V" sphinx==8.2.3
  mkdir "$SITE/source"
  for chapter in "${chapters[@]}"; do
    sed '/:source:/d' "$ROOT/usr/share/doc/python3.11/html/_sources/library/$chapter.rst.txt" >"$SITE/source/$chapter.rst"
  done
  printf 'Small modules\n=============\n\nEach of these modules does one job.\n\n.. toctree::\n   :glob:\n\n   *\n' >"$SITE/source/index.rst"
  python3 -m sphinx --silent --isolated -D project=Python -D "html_theme=$2" "$SITE/source" "$SITE"
  serve
}
