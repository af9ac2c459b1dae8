<% if has_schemas %>
# yaml-language-server: $schema=.schemas/settings.json

<% endif %>
<% macro setting(answer) %><< answer.text | yaml >><% if answer.is_stand_in %> # << placeholder >><% endif %><% endmacro %>
# The archive's name, as people and harvesters see it.
name: << setting(name) >>

# The archive's contact address. It is published, and aggregators write to it.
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

# Write true if the public cannot read this folder. Only then can it hold staff notes and closed scans.
source_is_private: << "true" if source_is_private else "false" >>
<% endif %>

<% if needs_worker %>
# The address of your Cloudflare Worker. Without one, aggregators cannot harvest a site on GitHub Pages.
<% else %>
# The address that harvesters use, if it is not the site's with "<< usual_endpoint >>" after it.
<% endif %>
<% if base_url %>
base_url: << base_url | yaml >>
<% else %>
# base_url: https://<< "archive.your-account.workers.dev" if needs_worker else "oai.example.org" >>/
<% endif %>

# The archive's collections. To put an item in one, give the item a line such as "sets: photos".
# sets:
#   photos: Photographs
#   letters: Letters and diaries

# The aggregators that you send records to. "oaigen check" tests your items against their rules.
# aggregators: [dpla]
