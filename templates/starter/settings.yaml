<% if has_schemas %>
# yaml-language-server: $schema=.schemas/settings.json

<% endif %>
<% macro setting(answer) %><< answer.text | yaml >><% if answer.is_stand_in %> # << placeholder >><% endif %><% endmacro %>
# The archive's name, as people and harvesters see it.
name: << setting(name) >>

# Whom harvesters write to. It is published.
<% if more_emails %>
admin_email:
<% for address in [email.text] + more_emails %>
  - << address | yaml >>
<% endfor %>
<% else %>
admin_email: << setting(email) >>
<% endif %>

# The address of the published site.
site: << setting(site) >>

# Part of every item's identifier. Once you have published, keep it even if the site moves.
repository_id: << setting(repository_id) >>

# Where the site is published: << hosts | join(", ") >>.
host: << host >>

# Where "oaigen publish" sends the site. Write no password here.
<% if upload %>
upload: << upload | yaml >>
<% else %>
# upload: << "git+https://SERVER/ACCOUNT/NAME.git" if needs_worker else "sftp://USER@SERVER/~/public_html/archive" >>
<% endif %>
<% if source_is_private is not none %>

# Whether this folder is closed to the public. Only then can it hold private notes and closed scans.
source_is_private: << "true" if source_is_private else "false" >>
<% endif %>

<% if needs_worker %>
# The address of the Cloudflare Worker that answers harvesters. Without it there is no endpoint.
<% else %>
# The address that harvesters use, if it is not the site's with "<< usual_endpoint >>" after it.
<% endif %>
<% if base_url %>
base_url: << base_url | yaml >>
<% else %>
# base_url: https://<< "archive.your-account.workers.dev" if needs_worker else "oai.example.org" >>/
<% endif %>

# Groups that harvesters can ask for. An item joins one with a line such as "sets: photos".
# sets:
#   photos: Photographs
#   letters: Letters and diaries

# The aggregators whose requirements "oaigen check" holds the items to.
# aggregators: [dpla]
