# The set-up shared by ./scripts/run and ./scripts/test, which source it and set $root.
# shellcheck shell=bash

venv="$root/.venv"

say() { printf '%s\n' "$*" >&2; }
have() { command -v "$1" >/dev/null 2>&1; }

# The packages that provide one need, for one package manager.
packages_for() {
  case "$1:$2" in
    apt-get:venv) echo python3-venv ;;
    apt-get:pango) echo libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 ;;
    apt-get:fonts) echo fontconfig fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji ;;
    dnf:fonts) echo fontconfig google-noto-sans-fonts google-noto-sans-cjk-fonts ;;
    pacman:fonts) echo fontconfig noto-fonts noto-fonts-cjk noto-fonts-emoji ;;
    brew:fonts) echo font-noto-sans font-noto-sans-cjk ;;
    apt-get:shell) echo chromium-headless-shell ;;
    apt-get:poppler | dnf:poppler) echo poppler-utils ;;
    dnf:postgres) echo postgresql-server ;;
    *:postgres) echo postgresql ;;
    *:venv) echo python3 ;;
    *) echo "$2" ;;
  esac
}

is_present() {
  case "$1" in
    venv) "$python" -c 'import ensurepip' 2>/dev/null ;;
    pango) "$python" -c 'import ctypes.util as u; raise SystemExit(not u.find_library("pangoft2-1.0"))' ;;
    fonts) have fc-list && [ -n "$(fc-list 'Noto Sans')" ] ;;
    chromium) have "${CHROMIUM:-chromium}" || have chromium-browser || have google-chrome ;;
    shell) have chromium-headless-shell || ! apt-cache show chromium-headless-shell >/dev/null 2>&1 ;;
    poppler) have pdftotext ;;
    postgres) have initdb || compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null ;;
  esac
}

# Install what is missing of the needs given, if that takes no password; otherwise print the
# command that does, and fail.
ensure_system() {
  local need manager="" missing="" packages="" install sudo=""
  for need in "$@"; do is_present "$need" || missing="$missing $need"; done
  [ -n "$missing" ] || return 0
  for need in brew pacman dnf apt-get; do if have "$need"; then manager=$need; fi; done
  if [ -z "$manager" ]; then
    say "Missing:$missing. Install with your system's package manager."
    return 1
  fi
  for need in $missing; do packages="$packages $(packages_for "$manager" "$need")"; done
  [ "$(id -u)" = 0 ] || [ "$manager" = brew ] || sudo="sudo "
  case "$manager" in
    apt-get) install="${sudo}apt-get update -qq; ${sudo}apt-get install -y -qq --no-install-recommends" ;;
    dnf) install="${sudo}dnf install -y" ;;
    pacman) install="${sudo}pacman -S --needed --noconfirm" ;;
    brew) install="brew install" ;;
  esac
  if [ -z "$sudo" ] || sudo -n true 2>/dev/null; then
    say "Installing$packages"
    DEBIAN_FRONTEND=noninteractive sh -c "$install$packages" >&2 </dev/null && return 0
  fi
  say "Missing:$missing. To install:"
  say "  $install$packages"
  return 1
}

find_python() {
  for python in "$venv/bin/python" "${PYTHON:-python3}" python3.11 python3.12 python3.13 python3.14; do
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && return 0
  done
  say "Rollcall needs Python 3.11 or newer. Install it, or name it in PYTHON."
  exit 1
}

# Make .venv and install the project ($1 is "" or "[dev]"), unless that was done for these pins.
ensure_venv() {
  local stamp="$venv/.installed${1:+-dev}" wanted
  find_python
  wanted="$root $(cat "$root/pyproject.toml" "$root/constraints.txt" | cksum)"
  [ "$python" != "$venv/bin/python" ] || [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ] || return 0
  if [ "$python" != "$venv/bin/python" ]; then
    ensure_system venv || exit 1
    "$python" -m venv --clear "$venv"
    python="$venv/bin/python"
  fi
  say "Installing Rollcall's Python packages into .venv"
  "$python" -m pip --version >/dev/null 2>&1 || "$python" -m ensurepip >/dev/null
  "$python" -m pip install --quiet --disable-pip-version-check \
    --constraint "$root/constraints.txt" --editable "$root$1" >&2
  echo "$wanted" >"$stamp"
}
