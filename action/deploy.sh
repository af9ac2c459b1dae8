#!/usr/bin/env bash
# Sends public/ to the host that it was built for.
# shellcheck source-path=SCRIPTDIR
source "${BASH_SOURCE[0]%/*}/route.sh"

export NO_COLOR=1 FORCE_COLOR=0
# A secret that was pasted may have white space around it.
account=${UPLOAD_TO//[[:space:]]/}
token=${UPLOAD_KEY//[[:space:]]/}

to_cloudflare() {
  CLOUDFLARE_ACCOUNT_ID=$account CLOUDFLARE_API_TOKEN=$token WRANGLER_SEND_METRICS=false \
    npx --yes wrangler@4.86.0 deploy --config hosting/wrangler.toml
}

to_netlify() {
  [[ $(git ls-files netlify.toml) ]] || cp hosting/netlify.toml .
  NETLIFY_SITE_ID=$account NETLIFY_AUTH_TOKEN=$token \
    npx --yes netlify-cli@23.15.1 deploy --prod --no-build
}

case $(route) in
  github-pages) exec bash "$scripts/deploy-pages.sh" ;;
  cloudflare) upload=(to_cloudflare) ;;
  netlify) upload=(to_netlify) ;;
  oaigen) upload=(oaigen_upload) ;;
esac
section "Upload" "${upload[@]}" || give_up "The upload failed, and the summary says why."
