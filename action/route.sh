# shellcheck shell=bash source-path=SCRIPTDIR
# Decides how the built site reaches its host.
source "${BASH_SOURCE[0]%/*}/repository.sh"

# Prints cloudflare, netlify, github-pages (this repository's own Pages), or oaigen.
route() {
  local host
  host=$(published host)
  case $host in
    cloudflare | netlify) echo "$host" ;;
    github-pages) if names_a_branch; then echo oaigen; else echo "$host"; fi ;;
    *) echo oaigen ;;
  esac
}

# Whether the site is to be pushed to a git branch, which may be in another repository.
names_a_branch() {
  [[ $UPLOAD_TO == *git+*://* ]] || grep -qE '^upload: *["'\'']?git\+' oaigen.yaml
}

# oaigen_upload [OPTION...]: a secret that is not set leaves the choice to the settings.
oaigen_upload() (
  if [[ $UPLOAD_TO ]]; then export OAIGEN_UPLOAD_TO=$UPLOAD_TO; fi
  if [[ $UPLOAD_KEY ]]; then export OAIGEN_UPLOAD_KEY=$UPLOAD_KEY; fi
  oaigen upload "$@"
)
