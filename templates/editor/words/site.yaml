# Starting and opening an archive
site_start_welcome: Welcome
site_start: Start a new archive
site_start_folder: Keep it in this folder
site_start_folder_hint: The folder is made for you. It will hold all your descriptions and scans, so back it up.
site_start_online: Say where the site will be online (you can do this later)
site_start_button: Start the archive
site_start_needs_folder: Give the folder in which to keep the archive.
site_start_has_archive: This folder belongs to an archive already. Open that archive, or give another folder.
site_started: "Your archive is in {folder}. Now add your first items."
site_open: Open an archive
site_open_look: Look for one on this computer
site_open_folder: The archive's folder
site_open_folder_hint: Paste the folder's path here, or find it in the list below.
site_open_button: Open
site_open_up: Go up one folder
site_open_no_folder: There is no such folder, or you may not read it.
site_open_no_archive: This folder is not an archive. An archive's folder has a file called oaigen.yaml.
site_other_archive: Open another archive

# All forms
site_menu: Parts of the site
site_save: Save
site_cancel: Cancel
site_more: More settings
site_none: None
site_saved: Saved. Your public site changes the next time you publish.
site_unchanged: There was nothing new to save.
site_changed: "Changed “{name}”"
site_has_errors: Nothing was saved. Please correct what is marked below.
site_stale: Nothing was saved, because this was changed elsewhere after you opened the form. What you typed is still below.
site_stale_link: Open the newest version in a new tab, and make your changes there.
site_drop_picture: Drop a picture here
site_not_a_picture: Browsers cannot show this kind of file. Use a PNG, JPEG, WebP, GIF or SVG picture.
site_effects: Nothing is saved yet. If your archive is online, others will notice this change.
site_agree: Save it anyway
site_effect_new_identifiers: Every item gets a new identifier. Aggregators will see all your items deleted, and added again. You need not change the domain name in identifiers when the site moves.
site_effect_site_moves: "Links that others have made to your items lead to {old}, and will stop working when the site is no longer there."
site_effect_endpoint_moves: "Aggregators collect your records from {old}. You will have to give each of them the new address, {new}."
site_effect_format_ends:
  one: "Aggregators that collect the format {name} will be told that its one record is deleted."
  other: "Aggregators that collect the format {name} will be told that its {n} records are deleted."
site_effect_set_ends:
  one: "Aggregators that collect “{name}” will hear nothing more of its item, and links to the collection's page will stop working."
  other: "Aggregators that collect “{name}” will hear nothing more of its {n} items, and links to the collection's page will stop working."

# Name and look
site_part_look: Name and look
site_part_look_lead: How your archive introduces itself on its public site.
site_name: The archive's name
site_name_hint: Such as Riverside Historical Society. It stands at the top of every page.
site_description: Description
site_description_hint: A few sentences for the home page.
site_admin_email: Contact email
site_admin_email_hint: It is published, so use the archive's address and not a private one.
site_logo: Logo
site_logo_hint: It stands beside the name. Choose one that suits a light background.
site_logo_now: The logo as it is now
site_logo_remove: Remove the logo
site_accent: Colour
site_accent_hint: For links and buttons. It is made darker or lighter if text would be hard to read.
site_language: Language of the site
site_language_hint: For the site's own words, such as “Search”. Your descriptions stay as you wrote them.
site_catalogue: Make pages for people to read
site_catalogue_hint: Without them, the site has only records for aggregators.
site_search: Let visitors search
site_search_hint: This adds a search box to the site.
site_search_files: Search the text of documents too
site_search_files_hint: Only documents and transcripts that are public are searched.

# Address and upload
site_part_address: Address and upload
site_part_address_lead: Where the public finds your site, and how it gets there. You can look at the preview without any of this.
site_host: Where will the site be?
site_host_hint: If you rent web space, or your organisation has a website, choose the web host.
site_host_github_pages: GitHub Pages (free)
site_host_cloudflare: Cloudflare (free)
site_host_netlify: Netlify (free)
site_host_php: A web host, or any server that runs PHP
site_host_apache: Our own Apache server, without PHP
site_host_nginx: Our own nginx server
site_site: The site's address
site_site_hint: Such as https://example.org/archive/. For GitHub Pages, the address of your repository will do.
site_upload: Where to upload
site_upload_hint: This is filled in from your answers above. For a folder, type its whole path here. Never put a password here; you are asked for it when you publish.
site_upload_way: How is the site uploaded?
site_upload_way_hint: Your web host tells you which way it offers. SFTP is the best choice.
site_upload_way_none: Not decided, or by another program
site_upload_way_sftp: By SFTP
site_upload_way_ftps: By FTP with TLS (FTPS)
site_upload_way_git: To a repository on GitHub
site_upload_way_folder: To a folder or a shared drive
site_upload_server: Server
site_upload_server_hint: Such as ftp.example.org. If your host names a port, add it like this, ftp.example.org:2222.
site_upload_user: User name
site_upload_user_hint: The name with which you sign in to the server.
site_upload_folder: Folder on the server
site_upload_folder_hint: An empty folder that you have made for the site, such as public_html/archive.
site_upload_repository: The repository's address
site_upload_repository_hint: Such as https://github.com/riverside/archive.
site_source_is_private: The public cannot read the archive's own folder
site_source_is_private_hint: True of a folder on this computer, but not of one that is also in a public repository. With GitHub Pages, only then can it hold staff notes and closed scans.
site_base_url: The address for aggregators
site_base_url_hint: Usually left empty. With GitHub Pages, give the address of your Cloudflare Worker.
site_repository_id: The domain name in identifiers
site_repository_id_hint: It is made from the site's first address, such as archive.example.org. Once you have published, keep it even if the site moves.
site_publish_delay: Time allowed for an upload
site_publish_delay_hint: Such as 30m or 2 days. It is one hour if you leave this empty.
site_gateway: Static Repository gateway
site_gateway_hint: Only for GitHub Pages. The gateway's web address, if you use one.

# Aggregators
site_part_aggregators: Aggregators
site_part_aggregators_lead: An aggregator collects the records of many archives, and shows them together.
site_aggregators: Who should collect your records?
site_aggregators_hint: Your items are then checked against their rules. You still have to write to each of them.
site_aggregator_dpla: DPLA. Ask your hub which format it prefers. Every item needs a title and rights.
site_aggregator_europeana: Europeana. Also tick EDM below, and name your aggregator under “Values for all items”.
site_aggregator_openaire: OpenAIRE. Also tick its format below.
site_aggregator_base: BASE
site_aggregator_primo: Primo
site_aggregator_worldcat: WorldCat
site_formats: Formats of the records
site_formats_hint: Simple Dublin Core is always offered. Add a format only if someone asks for it.
site_format_oai_qdc: Qualified Dublin Core, for DPLA's hubs
site_format_mods: MODS, for DPLA's hubs
site_format_oai_openaire: OpenAIRE 4
site_format_edm: EDM, for Europeana
site_format_marc21: MARC 21, for library catalogues
site_thumbnail_element: Field for the thumbnail in Dublin Core
site_thumbnail_element_hint: Ask your DPLA hub where it looks. The other formats have thumbnails already.
site_metadata_rights: Licence of your descriptions
site_metadata_rights_hint: This is about the records, and not about the scans. Some of DPLA's hubs require CC0.
site_iiif: Let other sites' viewers show your pictures (IIIF)
site_iiif_hint: This covers only the pictures that are public anyway.
site_page_size: Records in one response
site_page_size_hint: A number up to 10,000. It is 200 if you leave this empty.
site_friends: Related archives
site_friends_hint: The addresses from which aggregators collect them, one on each line.

# Scans and privacy
site_part_files: Scans and privacy
site_part_files_lead: An item's scan stays offline if its access is worded in a way that oaigen does not know. Say here what your own wordings mean.
site_access_open: Wordings that mean the scan is public
site_access_open_hint: One on each line, such as “The collection is open for research”. The scans of all items that say this will be published.
site_access_restricted: Wordings that mean the scan is restricted
site_access_restricted_hint: One on each line, such as “Reading room only”. Only the description is published.
site_access_closed: Wordings that mean the scan is closed
site_access_closed_hint: One on each line. Only the description is published.
site_access_embargoed: Wordings that mean the scan is under embargo
site_access_embargoed_hint: One on each line. The scan is published from the item's date of availability.
site_access_open_files: Files that are public even if a closed item has them
site_access_open_files_hint: One file or folder on each line, such as no-image.jpg. Use this for a blank page, or for previews with a watermark.
site_originals: Kinds of file to publish exactly as they are
site_originals_hint: Their endings, such as tif, docx. They go out with all that is hidden in them, so look through them first. Otherwise only copies of pictures are published.
site_zoom: Let visitors zoom into large scans
site_zoom_hint: This publishes a copy of up to 4,000 pixels. Without it, the largest copy has 1,600.
site_pictures: Show pictures on the site
site_pictures_hint: Without this, no thumbnails or other copies of your scans are made.
site_keep_location: Publish the place where a photograph or film was made
site_keep_location_hint: Cameras and phones store this in the file. It can give away someone's home.

# Defaults
site_part_defaults: Values for all items
site_part_defaults_lead: Every item has these values, unless it or its folder gives its own.
site_default_rights: Rights
site_default_rights_hint: Choose a statement only if it is true of every item that has none of its own.
site_default_publisher: Publisher
site_default_publisher_hint: Often the archive itself. For several, put one on each line.
site_default_provider: Your aggregator for Europeana
site_default_provider_hint: The national or thematic aggregator through which Europeana gets your records.
site_default_data_provider: Holding institution
site_default_data_provider_hint: Only if this is not the archive's name.
site_default_rightsHolder: Rights holder
site_default_rightsHolder_hint: For several, put one on each line.
site_default_language: Language of the items
site_default_language_hint: A code such as eng, spa or deu.

# Collections
site_part_collections: Collections
site_part_collections_lead: Visitors can browse a collection, and aggregators can ask for one. To fill a collection, tick its items under Items.
site_set_add: Add a collection
site_set_edit: Edit the collection
site_set_none: There are no collections yet.
site_set_size: {one: "1 item", other: "{n} items"}
site_set_name: Name
site_set_name_hint: The name is public, even before the collection has items. Its first name stays in its web address.
site_set_description: Description
site_set_description_hint: A few sentences for the collection's page.
site_set_parent: Part of
site_set_parent_hint: A collection includes the items of those that are part of it.
site_set_no_parent: No other collection
site_set_match_subject: Also take in every item with one of these subjects
site_set_match_subject_hint: One on each line. If you fill in several of these three boxes, an item must fit each of them.
site_set_match_type: Also take in every item of one of these types
site_set_match_type_hint: One on each line, such as Thesis.
site_set_match_accessRights: Also take in every item with this access
site_set_match_accessRights_hint: Such as open. Version 3 of OpenAIRE's guidelines needs such a collection, named OpenAIRE.
site_set_remove: Remove the collection
site_set_changed: "Saved the collection “{name}”"
site_set_removed: "Removed the collection “{name}”"
site_set_needs_name: Give the collection a name.
site_set_name_too_long: Give the collection a shorter name at first. You can lengthen it afterwards.
site_set_wrong_parent: Choose one of the collections in the menu.
site_set_not_empty: A collection can be removed once it has no items, and no other collection is part of it.
site_no_such_collection: This collection is no longer there.

# Pages
site_part_pages: Pages
site_part_pages_lead: Your own pages, such as About us or Opening hours, in the order of the site's menu.
site_page_add: Add a page
site_page_edit: Edit the page
site_page_none: There are no pages yet.
site_page_draft: Draft
site_page_broken: Has an error
site_page_up: Move up
site_page_down: Move down
site_page_title: Title
site_page_title_hint: It also stands in the menu.
site_page_status: Who can read it?
site_page_status_draft: Only we can. It is a draft
site_page_status_published: Everyone, once we publish
site_page_body: Text
site_page_body_hint: "Leave an empty line between paragraphs. Start a line with ## for a heading, or with - for a list. Write **bold**, *italic* and [a link](https://example.org) like this."
site_page_picture: Add a picture
site_page_picture_hint: It goes at the end of the text; describe it between the square brackets there. The picture itself is public once you publish, even if the page is a draft.
site_page_preview: See it in the preview
site_page_remove: Remove the page
site_page_needs_title: Give the page a title.
site_page_changed: "Saved the page “{name}”"
site_page_removed: "Removed the page {name}"
site_pages_reordered: Changed the order of the pages
site_no_such_page: This page is no longer there.
