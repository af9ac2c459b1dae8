editor_name: Archive editor
editor_menu: Editor
editor_items: Items
editor_add: Add
editor_site: Site
editor_publish: Publish
editor_history: History
editor_preview: Preview
editor_new_tab: (opens in a new tab)
editor_undo: Undo
editor_save: Save
editor_cancel: Cancel
editor_remove: Remove
editor_pager: Pages of the list
editor_previous: ← Previous
editor_next: Next →
editor_has_error: Has an error
editor_item_count: {one: "1 item", other: "{n} items"}
editor_can_undo: You can undo this. Your site changes only when you publish.
editor_open_part: "Open “{name}”"
editor_under_site: under Site
editor_press_publish: press Publish
editor_settings_are_in_site: Change the settings under Site
editor_error: Error
editor_warning: Warning
editor_place: "{path}, line {n}"
editor_more: "and {n} more"
editor_broken:
  one: One file has an error. You can keep working, but must fix it before you publish.
  other: "{n} files have errors. You can keep working, but must fix them before you publish."
editor_fix: "Fix {path}"
editor_all_problems: See all problems
editor_changed_outside: Another program has changed files in the archive. What you typed here is kept, and saving will not overwrite those changes.
editor_stopped: The editor has stopped, so this page cannot be saved. Copy anything that you have typed, then start oaigen again.
editor_failed: That did not work
editor_faults: These errors must be fixed first.
editor_not_found: The editor has no page at this address.
editor_back: Back to the items
editor_crashed: oaigen has hit a fault of its own. The window in which it runs has the details. Please report them.
editor_needs_key: The editor needs its key. Look in the window in which oaigen runs, and open the whole address that is shown there.
editor_from_elsewhere: The editor cannot be opened from another page. Copy the address from the window in which oaigen runs into your browser's address bar.
editor_old_form: Nothing was saved, because this page was opened before the editor was last started. Go back, copy what you typed, and load the page again.
editor_form_too_large: "Nothing was saved, because a form can hold at most {n} MB. Go back, and send less at once."
editor_preview_wait: The preview is being made. With many new scans this takes some minutes. It will appear here by itself.
editor_preview_failed: The preview cannot be made, because the archive has errors. The editor's Publish page lists them. Fix them, then load this page again.

list_matching: "{n} of {total}"
list_empty_title: This archive has no items yet
list_empty: >-
  An item is one thing in your archive, such as a photograph or a letter, with its description
  and its scans. Nothing goes online until you publish.
list_empty_add: Add scans or a spreadsheet

list_search: Search
list_show: Show
list_clear: Show all
list_no_match: No item matches what you chose.
list_filter_off: Choose…
list_filter_set: Collection
list_filter_status: Status
list_filter_missing: Missing
list_filter_aggregator: Would be refused by
list_status_public: Public
list_status_not_public: Not public
list_status_draft: Draft
list_status_withdrawn: Taken down
list_status_embargo: Offline until a date
list_status_closed: Public, scan closed
list_missing_file: Scan
list_missing_title: Title
list_missing_date: Date
list_missing_description: Description
list_missing_creator: Creator
list_missing_subject: Subject
list_missing_coverage: Place or period
list_missing_type: Type
list_missing_rights: Rights
list_missing_sets: Collection

list_column_scan: Scan
list_column_title: Title
list_column_number: Number
list_column_date: Date
list_column_set: Collection
list_column_status: Status
list_column_item: Item
list_column_why: Why not
list_column_before: Now
list_column_after: After the change
list_column_where: Where
list_no_scan: No scan
list_files: {one: "1 file", other: "{n} files"}
list_tick: "Tick {name}"
list_tick_all: Tick all items on this page

list_why_public: Anyone can see it once you publish.
list_why_draft: It stays off the site while it is a draft.
list_why_withdrawn: It is removed from the site when you publish, and stays off it.
list_badge_embargo: "Offline until {detail}"
list_why_embargo: It appears the first time you publish on or after that date.
list_badge_withdrawn_earlier: Waiting to be reopened
list_why_withdrawn_earlier: It was taken down earlier, or held back. It stays off the site until you reopen it under Publish.
list_why_closed: "The scan stays offline because its access is “{detail}”."
list_why_closed_until: "The scan stays offline until {detail}."
list_why_closed_earlier: The scan was closed earlier. It stays offline until you reopen it under Publish.
list_why_file_closed_earlier: "{detail} was closed earlier. It stays offline until you reopen it under Publish."
list_why_same_file: "A scan stays offline because item {detail} has the same one and holds it back."

list_finding_required: "Required by {names}:"
list_finding_advised: "Advised by {names}:"
list_finding_advice: "Advice:"
list_finding_suggestion: "Suggestion:"
list_rules: "What {name} would say, with your drafts included"
list_rules_met: "Everything that {name} requires is in place."
list_rule_required: Required
list_rule_advised: Advised
list_setting_endpoint: GitHub Pages alone cannot answer an aggregator. Choose another host, or give the address of a Cloudflare Worker under “More settings”.
list_setting_edm_format: The format EDM is not ticked.
list_setting_page_size: “Records in one response” should be from 100 to 500.
list_setting_metadata_cc0: Some hubs require CC0 as the licence of your descriptions.
list_setting_openaire_set: Tick the format OpenAIRE 4, or make a collection named OpenAIRE that takes in every item with open access.
list_setting_openaire_terms: OpenAIRE is not ticked, so your records lack its terms for types, access and funding.

list_change_ticked: Change the ticked items…
list_change_all: {one: "Change this item…", other: "Change all {n} items…"}
list_none_ticked: First tick the items that you want to change.
list_no_change: That would change nothing. Go back and choose a change, or type a new value.
list_bulk_title: {one: "Change 1 item", other: "Change {n} items"}
list_bulk_intro: Choose one change. You will see what it does before anything is saved.
list_change_status: Status
list_action_publish: Make them public
list_action_draft: Make them drafts, as they are not ready
list_action_withdraw: Take them down, as they must not be online
list_change_access: Scans
list_action_close: Close the scans, and keep the descriptions online
list_action_open: Open the scans to everyone
list_change_set: Collection
list_action_add: Add them to a collection
list_action_move: Move them there, out of any others
list_action_remove: Take them out of a collection
list_which_set: Which collection?
list_no_sets: This archive has no collections yet.
list_change_value: One field
list_change_value_hint: Put one value in place of another, remove a value, or fill in the field where it is empty.
list_which_field: Which field?
list_continue: Continue
list_old: Where the field says
list_old_empty: Nothing, it is empty
list_new_value: Write this instead
list_new_value_hint: Leave this empty to remove the value.
list_respelling: This only corrects the spelling
list_respelling_hint: The value then keeps its details, such as an ORCID iD or a link to an authority. Otherwise they are removed with it.
list_statements_hint: Click in the box to choose a standard statement or licence.
list_preview: See what changes

list_confirm_title: Check the change
list_outdated: >-
  Nothing was saved, because some items changed while you were looking. This page now shows what
  would happen to them as they are. Check it and try again.
list_will_change: {one: "1 item will change.", other: "{n} items will change."}
list_none_will_change: No item will change.
list_needless: {one: "1 item needs no change.", other: "{n} items need no change."}
list_impossible:
  one: 1 item cannot be changed this way. See why below.
  other: "{n} items cannot be changed this way. See why below."
list_then_published: {one: "1 item becomes public.", other: "{n} items become public."}
list_then_unlinked:
  one: 1 item loses the old value’s details, such as an ORCID iD or a link to an authority.
  other: "{n} items lose the old value’s details, such as an ORCID iD or a link to an authority."
list_then_untitled:
  one: 1 item that becomes public has no title yet.
  other: "{n} items that become public have no title yet."
list_then_awaits:
  one: 1 item was closed or taken down earlier. You can reopen it under Publish.
  other: "{n} items were closed or taken down earlier. You can reopen them under Publish."
list_then_remote:
  one: 1 item links to a file on another site. That file cannot be closed from here.
  other: "{n} items link to files on other sites. Those files cannot be closed from here."
list_then_hidden: {one: "1 item leaves the site.", other: "{n} items leave the site."}
list_then_returns:
  one: 1 item had been taken down. If you have published since then, Publish asks before it returns.
  other: "{n} items had been taken down. If you have published since then, Publish asks before they return."
list_then_embargo:
  one: 1 item stays offline until a later date.
  other: "{n} items stay offline until a later date."
list_then_opened:
  one: The scans of 1 item are opened. If you have published it closed, Publish asks you first.
  other: The scans of {n} items are opened. If you have published them closed, Publish asks you first.
list_then_closed: {one: "The scans of 1 item are closed.", other: "The scans of {n} items are closed."}
list_then_sets:
  one: 1 item joins or leaves a collection that is filled by this field.
  other: "{n} items join or leave a collection that is filled by this field."
list_then_inherited:
  one: 1 item takes this field from its folder. It gets a value of its own, and the folder's stays as it is.
  other: "{n} items take this field from their folder. Each gets a value of its own, and the folder's stays as it is."
list_apply: {one: "Change 1 item", other: "Change {n} items"}
list_changed: {one: "Changed 1 item.", other: "Changed {n} items."}
list_impossible_title: These stay as they are
list_hindrance_folder: This is set for the whole folder, and one item cannot overrule it.
list_hindrance_embargo: "It stays offline until {detail}. To publish it sooner, open it and remove that date."
list_hindrance_set_rule: The collection takes in this item by itself, because of what the item says.
list_hindrance_statement: "Its rights say “{detail}”, which keeps the scan closed. Change those words first."
list_hindrance_error: "Open the item and correct this first:"
list_open_defaults: Open the folder's values
list_inherited: from its folder
list_nothing: not filled in

list_fixes_link: Find corrections…
list_fixes_title: Corrections
list_fixes_intro: >-
  Aggregators such as DPLA and Europeana want dates, languages, types and rights in a standard
  form. These corrections change only the form, never the meaning. You can undo them afterwards.
list_fixes_found: {one: "1 value can be corrected", other: "{n} values can be corrected"}
list_fixes_none: There is nothing to correct
list_fixes_apply: {one: "Correct 1 value", other: "Correct {n} values"}
list_fixed: {one: "Corrected 1 value.", other: "Corrected {n} values."}
list_offers: Usually right, but worth a look
list_offer_markup: Remove web page code, such as <b>, from texts
list_offer_subject_list: Split “Mills; Bridges” into separate subjects
list_offers_show: Update the corrections
list_more_places: {one: "and 1 more place", other: "and {n} more places"}
list_left_alone: Left for you to decide

item_new: New item
item_untitled: Untitled item
item_known_as: "Its permanent number is {id}."
item_as_text: Edit its file as text
item_not_found: There is no such item. It may have been moved or deleted.
item_opened_as_text: This item's file has a mistake, so it cannot be shown as a form. Correct it here.

item_section_description: Description
item_section_staff: Staff only, never published
item_section_publication: Who may see it
item_more_fields: Choose another field…
item_add_field: Add the field
item_show_details: Show language and link boxes
item_add_another: Add another
item_remove: "Remove this value of:"
item_own_words: Or say it in your own words

item_save_and_next: Save and next
item_save_and_new: Save and add another
item_save_and_finish: Save and go to the list
item_shortcut: or press Ctrl+Enter
item_saved: "Saved “{name}”."
item_unchanged: "Nothing was changed in “{name}”."
item_history_added: "Added “{name}”"
item_history_edited: "Edited “{name}”"

item_not_saved: This was not saved. What you typed is still here.
item_correct: "Correct:"
item_stale: >-
  The item was changed elsewhere while you had it open. The form now shows those changes together
  with yours. Look it over, and save again.
item_gone: The item was moved or deleted while you had it open. To make it again, without its scans, save once more.
item_broken: >-
  The item's file was changed elsewhere, and now has a mistake. Correct it with “Edit its file as
  text” below the form, and then save here again.
item_rival: "Meanwhile, this was changed to “{text}”. Saving will replace that with yours."
item_rival_empty: Meanwhile, this was emptied. Saving will put yours in.

item_delete: Delete this draft…
item_delete_text: Its description will be deleted. Its scans stay in the archive's folder, and you can undo this in History.
item_delete_confirm: Delete the draft
item_deleted: "Deleted the draft “{name}”"
item_not_deleted: The draft was not deleted, because it was changed elsewhere while you had it open.
item_only_drafts: Only a draft can be deleted. To take this item off the site, set its status to “Taken down”.

item_go_to_status: Change who may see it
item_go_to_publish: Go to Publish

item_as_folder: As its folder says
item_from_folder: "from the folder {folder}"
item_from_archive: set for all items
item_inherited: Anything that you enter here replaces this, for this item only.
item_inherited_status: You can choose otherwise for this item, unless the folder is taken down.
item_inherited_embargo: Of the folder's day and the item's own, the later one counts.

item_status_published: Public
item_status_draft: "Draft: not on the site yet"
item_status_withdrawn: "Taken down: removed from the site"
item_none_accessRights: Open, unless its rights say otherwise
item_access_open: Open to everyone
item_access_embargoed: Closed until the day in “Available from”
item_access_restricted: "Restricted: offline, but shown on request"
item_access_closed: "Closed: only the description is online"
item_none_featured: Not featured
item_featured_yes: Featured on the home page
item_featured_no: Not featured
item_none_rights: Choose a standard statement…
item_none_license: Choose a licence…
item_none_sets: Choose a collection…

# Any other key is called what the catalogue calls it.
item_label_title: Title
item_label_sets: Collections
item_label_status: Status
item_label_accessRights: Access to the scan
item_label_available: Available from
item_label_embargo: Keep the whole item offline until
item_label_featured: Home page
item_label_private: Staff notes
item_label_note: Public note
item_label_coverage: Place or period
item_label_extent: Size or length
item_label_medium: Material
item_label_identifier: Reference number
item_label_id: Permanent number
item_label_oai_identifier: Identifier in your old system
item_label_url: Its page on another site
item_label_old_url: Its address in your old system
item_label_provider: Aggregator that passes it on
item_label_funding: Funder
item_label_pages: Page numbers
item_label_file: Scan

item_hint_date: Such as 1914, 1914-03 or 1914-03-21. If you are not sure, circa 1914.
item_hint_creator: Who made it, surname first. One name in each box.
item_hint_subject: What it shows or is about. One subject in each box.
item_hint_type: Such as StillImage for a photograph, Text for a letter, or Sound.
item_hint_language: A code, such as eng for English or spa for Spanish.
item_hint_coordinates: The latitude, then the longitude, such as 46.73, -117.00. They are published.
item_hint_note: Everyone can read this. For anything private, use the staff notes.
item_hint_private: Such as the shelf, or a donor's address. You can give each note a heading.
item_hint_status: Your site changes when you next publish. To reopen what was taken down or closed, change it here, and confirm that under Publish.
item_hint_available: If the scan is closed until a day, it appears the first time you publish on or after that day.
item_hint_embargo: Optional. The item appears the first time you publish on or after that day.
item_hint_featured: The home page shows up to 24 featured items, once they are public.
item_hint_id: Changing this gives the item a new address, and links to the old one stop working.
item_hint_oai_identifier: If you change this, aggregators take it for another item.

item_detail_lang: Language, such as en
item_detail_orcid: ORCID iD
item_detail_uri: Link to an authority
item_detail_affiliation: Institution
item_detail_programme: Programme
item_detail_award: Grant number
item_detail_label: Heading

pages_upload_choose_one: Choose a file
pages_upload_choose_many: Choose files
pages_upload_choose_folder: Choose a folder
pages_upload_progress: How much has been copied
pages_upload_stop: Stop
pages_upload_sending: "Copying {name} ({number} of {total})"
pages_upload_ready: "Received {name}"
pages_upload_kept: The file that you chose is still here.
pages_upload_failed: "Copying stopped at {name}, so nothing was added. Check that oaigen is still running, and try again."
pages_upload_too_large: "{name} is larger than {gigabytes} GB, which is the most that the editor takes. Save a smaller copy."
pages_upload_too_many: "The editor takes up to {most} files at a time. Add them in parts."
pages_upload_only_one: Please choose just one file.
pages_upload_empty: No file could be read there. Try choosing it with the button.
pages_upload_icloud: "{name} is only in iCloud. Download it in Finder, and try again."
pages_upload_long_name: "The name of {name} is too long. Give it or its folders shorter names, and try again."
pages_upload_bad_name: "“{name}” cannot be used as the name of a file. Rename it, and try again."
pages_upload_twice: "Two of these files are called {name}. Rename one, or add them one after the other."
pages_upload_disk_full: "There is no room for {name} on the archive's disk. Make room, and try again."

pages_scans_drop: Drop scans, recordings or a whole folder here.
pages_scans_title: {one: "Add 1 scan", other: "Add {n} scans"}
pages_scans_others:
  one: "1 file is not a picture, a PDF or a recording, so it gets no draft:"
  other: "{n} files are not pictures, PDFs or recordings, so they get no drafts:"
pages_scans_question: How do these scans belong together?
pages_scans_each: Each scan is an item of its own
pages_scans_each_hint: Such as the photographs in a box.
pages_scans_subfolders: Each inner folder is one item
pages_scans_subfolders_hint: Its scans are the pages. Each scan outside the inner folders is an item of its own.
pages_scans_folders: Each folder is one item
pages_scans_folders_hint: Its scans are the pages, in the order of their names.
pages_scans_one: They are the pages of one item
pages_scans_one_hint: Such as a letter or an album. The pages go in the order of their names.
pages_scans_drafts: {one: "1 draft", other: "{n} drafts"}
pages_scans_waiting:
  one: "1 item is missing a scan with one of these names"
  other: "{n} items are missing scans with these names"
pages_scans_fill: Give these items their scans
pages_scans_fill_hint: Otherwise those scans get other names, and drafts of their own.
pages_scans_fill_public: Some of these items are not drafts, so their scans can go online the next time you publish. Without a tick, the scans get drafts of their own.
pages_scans_set: Put them in a collection
pages_scans_no_set: No collection
pages_scans_private: A draft stays off your site until you make it public.
pages_scans_submit: Make the drafts
pages_scans_change: {one: "Added 1 scan", other: "Added {n} scans"}
pages_scans_made: {one: "Made 1 draft.", other: "Made {n} drafts."}
pages_scans_named:
  one: "1 scan belongs to an item that was already there."
  other: "{n} scans belong to items that were already there."

pages_title: Scans
pages_save_first: Save the item first. Then you can add its scans here.
pages_unreadable: The scans are shown once the errors in this item's file are corrected.
pages_none: This item has no scan yet. Drop its scans, a PDF or a recording here.
pages_elsewhere: This file is on another site. Your site only links to it.
pages_missing: "The file {name} is missing. Press Replace to choose it, or remove this page."
pages_enlarge: Open the picture in a new tab
pages_go: Page to show
pages_number: "{number} of {total}: {name}"
pages_inner: "This file has {n} pages. Show page"
pages_inherited: Every item in this item's folder gets this file, unless it has one of its own.
pages_shared: "This scan also belongs to:"
pages_add: Add pages
pages_replace: Replace
pages_earlier: Move earlier
pages_later: Move later
pages_details: Transcript and label of this page
pages_label: Label
pages_label_hint: Such as Front, Back or Envelope.
pages_alt: What the picture shows
pages_alt_hint: It is read aloud to people who cannot see the picture.
pages_position: Page number
pages_position_hint: Type another number to move the page there.
pages_transcript: Transcript
pages_transcript_hint: The words on the page or in the recording. Visitors can read and search them.
pages_transcript_untyped: "The transcript is {name}. It cannot be edited here, but you can choose another file."
pages_transcript_choose: Use a file as transcript
pages_transcript_remove: Remove the transcript
pages_save: Save this page
pages_thumbnail: Thumbnail
pages_thumbnail_own: Thumbnail (chosen for this item)
pages_thumbnail_hint: Lists show a small picture of the first page, unless you choose another.
pages_thumbnail_use: Use this page
pages_thumbnail_choose: Choose a picture
pages_thumbnail_remove: Remove the thumbnail
pages_change: "Changed the pages of “{title}”"
pages_saved: Saved.
pages_old_scan_kept: "Saved. A copy of {name} is kept, off the site."
pages_old_scan_stays: "Saved. {name} stays in the archive, because another item may use it."
pages_history: Undo in History
pages_stale: Nothing was saved, because this item has changed since it was shown. Check that this is still the right page, and try again.
pages_failed: Nothing was saved. Check that oaigen is still running and that this item has no errors, and try again.
pages_held_closed: "{name} stays off the site, because the item's access is “{statement}”."
pages_held_until: "{name} stays off the site until you publish on or after {day}."
pages_held_earlier: "{name} stays off the site, because it was closed earlier and nobody has reopened it."
pages_held_reopen: Reopen it under Publish
pages_held_same: "{name} stays off the site, because the same scan belongs to an item that is not open:"
pages_remedy_open_files: If it is private, remove it from this item. If anyone may see it, as with a blank page,
pages_setting_open_files: list it as always public under Site.
pages_remedy_originals: Replace it with an ordinary picture or PDF. Or, to publish such files with all that is hidden in them,
pages_setting_originals: list this kind of file under Site.
pages_remedy_keep_location: Replace it with a copy that has no location or attachments. Or, if locations may be public,
pages_setting_keep_location: say so under Site.
pages_remedy_access: oaigen does not know whether these words let everyone see the scan.
pages_setting_access: Say what they mean under Site.

changes_history_intro: These are the last changes made in this editor, with the newest first. If you undo one that you have already published, publish again to update the site.
changes_history_empty: Nothing has been changed in this editor yet. Each change will be listed here, so that you can undo it.
changes_history_limits: "The last {most} changes can be undone. A scan that was replaced or removed is kept for good, in the archive's hidden folder {folder}."
changes_just_now: Just now
changes_minutes_ago: {one: "1 minute ago", other: "{n} minutes ago"}
changes_hours_ago: {one: "1 hour ago", other: "{n} hours ago"}
changes_days_ago: {one: "1 day ago", other: "{n} days ago"}
changes_undid: "Undid:"
changes_redid: "Did again:"
changes_redo: Do it again
changes_was_undone: Undone
changes_unfinished: This change was interrupted, so only a part of it may have been made. You can undo that part.
changes_undone: The change was undone.
changes_undone_but_closed: The change was undone. What was taken down or closed stays off the site until you reopen it under Publish.
changes_nothing_to_undo: There was nothing to undo. The files are already as they were before that change.
changes_undo_stale: "Nothing was undone, because {path} has been changed again since then. Undo the later change first, or correct the file by hand."

changes_problems: Problems
changes_no_problems: No problems were found in the archive's files.
changes_errors: {one: "1 error", other: "{n} errors"}
changes_errors_explained: An error stops publishing or importing until it is corrected. Choose a file's name to correct it.
changes_warnings: {one: "1 warning", other: "{n} warnings"}
changes_warnings_explained: Warnings do not stop you from publishing, but something may not be as you meant it.
changes_more_problems: {one: "1 more will be shown when these are corrected.", other: "{n} more will be shown when these are corrected."}
changes_not_all_checked: The scans and the About pages are checked last, once no item or setting has an error. That can take a while.
changes_check_again: Look again

changes_text: The file's text
changes_your_text: Your text, which is not saved yet
changes_newer_text: What the file says now
changes_saved: The file was saved.
changes_unchanged: Nothing was changed.
changes_edited_text: "Edited the text of {path}"
changes_to_mend: What to correct
changes_go_to_line: "Go to line {line}"
changes_file_is_fine: No errors were found in this file.
changes_file_not_checked: This file has not been checked yet. It is checked when the preview is ready, and no item or setting has an error.
changes_open_item: Open this item's form
changes_stale: Your text was not saved, because the file has changed since you opened it. Compare the two texts below. If you save again, yours replaces the other.
changes_stale_gone: Your text was not saved, because the file has been moved or deleted since you opened it. If you save again, the file is made anew.
changes_not_text: This is not a text that can be edited here.
changes_no_such_file: The archive has no file of this name. It may have been moved or deleted.

add_title: Add items
add_any_order: If you have both scans and a spreadsheet that describes them, add them in either order.
add_scans: Scans
add_scans_hint: Each becomes a draft, which stays off the site until you make it public.
add_sheet: A spreadsheet
add_sheet_hint: Each row adds or corrects an item. You see the result first.
add_drop_sheet: Drop an Excel, LibreOffice or CSV file here.
add_nothing_dropped: No spreadsheet was among the files. Drop an Excel, LibreOffice or CSV file.
add_kept_sheets: Dropped earlier
add_waits: {one: "Waits for 1 scan", other: "Waits for {n} scans"}
add_not_imported: Not imported
add_forgotten: "Removed the editor's copy of {name}. The items are unchanged."
add_export: Download the items as a spreadsheet
add_export_hint: >-
  It has every item, drafts too. You can edit it and drop it here again, as long as you keep its
  first and last columns. To keep an item off the site, write “draft” in the column “status”.
add_export_format: Kind of file
add_export_xlsx: Excel workbook (.xlsx)
add_export_csv: CSV
add_export_staff: Include the staff-only fields
add_export_staff_hint: Then take care whom you give the file to.
add_export_button: Download

add_sheet_title: "Import {name}"
add_rows: {one: "It has 1 row.", other: "It has {n} rows."}
add_rows_in_tab: {one: "The tab “{tab}” has 1 row.", other: "The tab “{tab}” has {n} rows."}
add_header_row: "The names of the columns are in row {row}."
add_other_tabs: "These tabs are left out: {tabs}."
add_nothing_yet: Nothing is changed until you press Import.
add_scans_arrived: This spreadsheet was waiting for scans, and some have arrived. Import it once more to give them to their items.
add_questions: Questions
add_questions_hint: A likely answer is already chosen for each. Correct those that are wrong.
add_cells: Examples
add_new_question: New question
add_new_questions:
  one: There is 1 new question above. This result uses its proposed answer, so please check that.
  other: There are {n} new questions above. This result uses their proposed answers, so please check those.
add_other_questions:
  one: There is 1 more question like these. What should happen there?
  other: There are {n} more questions like these. What should happen in all of them?
add_show_result: Show the result
add_ask_again: Ask about every column again
add_back: Back, without importing

add_errors: This cannot be imported yet
add_errors_hint: >-
  After you have corrected the spreadsheet, save it and drop it on the Add screen again. If only scans
  are missing, drop those there, and then open this spreadsheet under “Dropped earlier”.
add_warnings: Warnings
add_remedy: "What to do:"
add_other_answer: Change your answer about this column.
add_or_other_answer: Or change one of your answers.
add_saved_answers: See the saved answers.

add_result: What the import will do
add_outdated: >-
  Nothing was imported, because an answer or the archive has changed since the result was shown.
  Check the new result below, and press Import again.
add_totals: "{new} new, {changed} changed, {unchanged} unchanged"
add_count_public: {one: "1 item will be on the site when you next publish.", other: "{n} items will be on the site when you next publish."}
add_count_without_scans: {one: "1 item will be on the site without its scan.", other: "{n} items will be on the site without their scans."}
add_count_draft: {one: "1 item stays off the site.", other: "{n} items stay off the site."}
add_count_embargoed: {one: "1 item stays off the site until its date.", other: "{n} items stay off the site until their dates."}
add_count_withdrawn: {one: "1 item will not be on the site.", other: "{n} items will not be on the site."}
add_fact_not_stored:
  one: 1 row must stay off the site. It is not saved, because anyone can read this archive's files.
  other: "{n} rows must stay off the site. They are not saved, because anyone can read this archive's files."
add_fact_pages: {one: "1 row becomes a page of another item.", other: "{n} rows become pages of other items."}
add_fact_replaced_drafts: {one: "A row takes the place of 1 empty draft.", other: "Rows take the place of {n} empty drafts."}
add_fact_new_sets: {one: "1 new collection is made.", other: "{n} new collections are made."}
add_fact_comment_rows: {one: "1 row is a comment, and is left out.", other: "{n} rows are comments, and are left out."}
add_awaited:
  one: "1 scan is not in the archive yet. You can import now, and drop it afterwards:"
  other: "{n} scans are not in the archive yet. You can import now, and drop them afterwards:"
add_list_no_longer_held: Becoming public
add_list_taken_down: Leaving the site
add_list_gone: No longer in the spreadsheet, but still published
add_list_changed: What changes
add_columns: Who sees each column
add_columns_public: Everyone
add_columns_decides: Decides what is published
add_columns_staff_only: Staff only
add_columns_not_stored: Left out, as anyone can read this archive's files
add_columns_left_out: Left out
add_samples: Some of the items
add_import: Import
add_change: "Imported {name}"
add_imported: "Imported {name}: {new} new, {changed} changed."
add_now_drop: {one: "Now drop the scan that it names.", other: "Now drop the {n} scans that it names."}

# Starting and opening an archive
site_start_welcome: Welcome
site_start: Start a new archive
site_start_folder: Keep it in this folder
site_start_folder_hint: The folder is made for you. It will hold all your descriptions and scans, so back it up.
site_start_readers: Who can read this folder?
site_start_readers_hint: It will hold drafts, staff notes and closed scans too. If you later put the folder itself on GitHub for anyone to see, first change this answer under Site.
site_start_readers_choose: Choose…
site_start_readers_trusted: Only people whom we trust
site_start_readers_anyone: Anyone, as in a public repository on GitHub
site_start_needs_readers: Choose who can read the folder.
site_start_online: Say where the site will be online (you can do this later)
site_start_button: Start the archive
site_start_needs_folder: Give the folder in which to keep the archive.
site_start_has_archive: This folder belongs to an archive already. Open that archive, or give another folder.
site_started: "Your archive is in {folder}. Now add your first items."
site_open: Open an archive
site_open_look: Look for one on this computer
site_open_folder: The archive's folder
site_open_folder_hint: Type or paste where it is, or choose folders below until you find it.
site_open_button: Open
site_open_up: Go up one folder
site_open_no_folder: There is no such folder, or you may not read it.
site_open_no_archive: This folder is not an archive. Choose one that has an Open button beside it in the list.
site_other_archive: Open another archive

# All forms
site_menu: Parts of the site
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
site_sort: Order of the items
site_sort_hint: For the list of all items, and for each collection that has no order of its own.
site_sort_id: By number
site_sort_date: By date, oldest first
site_sort_title: By title
site_language: Language of the site
site_language_hint: For the site's own words, such as “Search”. Your descriptions stay as you wrote them.
site_catalogue: Make pages for people to read
site_catalogue_hint: Without them, the site has only records for aggregators.
site_map: Show a map
site_map_hint: Items that have coordinates appear on it. When a visitor asks to see the map, it is loaded from other sites.
site_map_tiles: Address of the map’s background
site_map_tiles_hint: "Leave this empty to use OpenStreetMap. Another maker of maps gives you an address with {z}, {x} and {y} in it."
site_map_attribution: Credit for the map’s background
site_map_attribution_hint: The words that its maker asks you to show. You need them only with another address.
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
site_upload_hint: Your answers above fill this in. For a folder or a shared drive, type its whole path. Leave out the password, as you are asked for it when you publish.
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
site_source_is_private_hint: Tick this if the folder is only on your own computers, or in a private repository. With GitHub Pages, you must tick it before you keep staff notes or closed scans.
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
site_part_aggregators_lead: An aggregator, such as DPLA or Europeana, collects the descriptions of many archives so that people can search them together. You can skip this until you join one.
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
site_format_marcxml: MARC 21 under the name marcxml, for Koha
site_metadata_language: The language in which you describe items
site_metadata_language_hint: A code such as en or es. Europeana ranks your items higher if you give it.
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
site_part_files_lead: An item's scan goes online only if its access is open. If your items describe their access in their own words, say here what those words mean. Until you do, their scans stay offline.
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
site_default_language_hint: A code, such as eng for English or spa for Spanish.

# Collections
site_part_collections: Collections
site_part_collections_lead: Visitors can browse a collection, and aggregators can ask for one. To fill a collection, tick its items under Items.
site_set_add: Add a collection
site_set_edit: Edit the collection
site_set_none: There are no collections yet.
site_set_name: Name
site_set_name_hint: The name is public, even before the collection has items. If you rename it later, its web address stays the same.
site_set_description: Description
site_set_description_hint: A few sentences for the collection's page.
site_set_cover: Cover picture
site_set_cover_hint: It stands for the collection on the home page. The menu has the collection's public items that have a scan.
site_set_cover_any: Choose one for me
site_set_sort: Order of the items
site_set_sort_hint: Items without a date or a title come last. “The granary” is under G.
site_set_sort_usual: As in the collection above, or as for all items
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
site_part_pages: About pages
site_part_pages_lead: Pages that you write yourself, such as About us or Opening hours. The site's menu has them in this order.
site_page_add: Add a page
site_page_edit: Edit the page
site_page_none: There are no pages yet.
site_page_up: Move up
site_page_down: Move down
site_page_title: Title
site_page_title_hint: It is the page's heading, and its name in the site's menu.
site_page_status: Who can read it?
site_page_status_draft: Only we can. It is a draft
site_page_status_published: Everyone, once we publish
site_page_intro: Where is it shown?
site_page_intro_hint: A collection's introduction is public only while that collection is.
site_page_intro_none: On a page of its own, in the menu
site_page_intro_home: As the introduction on the home page
site_page_intro_set: "As the introduction to {name}"
site_page_is_intro: Introduction
site_page_body: Text
site_page_body_hint: "Leave an empty line between paragraphs. Start a line with ## for a heading, or with - for a list. Write **bold**, *italic* and [a link](https://example.org) like this. For the item with the number 17, [these words](item:17) link to it, and ![](item:17) shows its picture."
site_page_picture: Add a picture
site_page_picture_hint: It goes at the end of the text; describe it between the square brackets there. It is public only while a published page shows it.
site_page_remove: Remove the page
site_page_needs_title: Give the page a title.
site_page_changed: "Saved the page “{name}”"
site_page_removed: "Removed the page {name}"
site_pages_reordered: Changed the order of the pages
site_no_such_page: This page is no longer there.

publish_getting_ready: Getting ready…
publish_getting_ready_help: New scans need small copies for the site, which can take a while. You can work on other things meanwhile.
publish_blocked: Nothing can be published until this is put right.
publish_nothing: Nothing has changed since you last published.
publish_first_time: Your site has not been published yet. This is what it will start with.
publish_summary: Summary
publish_preview: See it in the preview
publish_button_upload: Publish
publish_button_build: Make the site’s files
publish_button_push: Send to GitHub
publish_button_fetch: Get the latest from GitHub
publish_way_upload: "This puts the changes online at {site} and then tests the site."
publish_way_build: You have not said where to upload, so this only makes the files on this computer. You then upload them yourself.
publish_way_push: "This fetches what others have changed, and sends the files listed here to {repository}. GitHub then publishes the site. If it has a question, or you want an item back online, you answer there."
publish_set_up_upload: Set up uploading
publish_check: Check the live site
publish_warnings: {one: "1 warning, which does not stop you", other: "{n} warnings, which do not stop you"}
publish_never_uploaded:
  one: One of these changes was made ready earlier, but never uploaded.
  other: "{n} of these changes were made ready earlier, but never uploaded."
publish_unconfirmed:
  one: One of these changes was made ready earlier. Your site does not answer, so it may not have been uploaded.
  other: "{n} of these changes were made ready earlier. Your site does not answer, so they may not have been uploaded."
publish_again_changed: The archive has changed since you saw this page, so it was not published. Please look it over again.
publish_again_questions: Nothing was published yet. Please answer one more question first.
publish_again_unanswered: Nothing was published. Each question needs an answer, and after a No there is something to put right first.

publish_list_new_items: Becoming public
publish_list_new_files: New scans and files
publish_list_changed: Changed
publish_list_leaving: Leaving the site
publish_list_to_commit: To send to GitHub
publish_list_committed_earlier: Saved in git earlier, and sent too
publish_list_held_back: Held back
publish_other_oaigen_yaml: The site’s settings have changed.
publish_other_pages: The About pages have changed.
publish_other_static: The site’s own files, such as the logo, have changed.
publish_other_templates: The site’s design has changed.
publish_show_all: "Show all {n}"
publish_back: Back to Publish

publish_note_deleted: Its file was deleted
publish_note_file_of: "In “{detail}”"
publish_note_draft: Still a draft
publish_note_on_no_page: No published page shows this picture
publish_note_withdrawn: Taken down
publish_note_embargo: "Offline until {detail}"
publish_note_withdrawn_earlier: Taken down earlier, and not yet reopened
publish_note_closed_until: "Its scan stays offline until {detail}"
publish_note_closed: "Its scan stays offline, as its access says “{detail}”"
publish_note_closed_earlier: Its scan was closed earlier, and not yet reopened
publish_note_same_file: "{detail} stays offline, as another item holds the same scan back"
publish_note_file_closed_earlier: "{detail} was closed earlier, and not yet reopened"
publish_note_add: New
publish_note_change: Changed
publish_note_remove: Deleted

publish_yes: "Yes"
publish_no: "No"
publish_reopen: Reopen these?
publish_reopen_help: They were taken down or closed, and someone has changed that since. Tick those that may be public again. The others stay offline.
publish_reopen_more: "{n} more are offered once you have dealt with these."
publish_help_deletions: They are listed under “Leaving the site”. If this is a mistake, put them back or undo it under History.
publish_help_renames: This happens when an item’s file or number is renamed. If it is a mistake, give the item its old name again.
publish_help_returns: Ask the person who took them down. This folder may be an old copy of the archive.
publish_help_repository_id: This is nearly always a mistake. Every aggregator would drop your items and list them anew. Undo the change under History.
publish_help_future_stamps: If the date or the time on this computer is wrong, correct it first.
publish_help_copies: If they must not be public, take them down too, and then come back here.
publish_help_older_copy: Someone has published from another copy of this archive. Unless you mean to lose their work, get their copy first.
publish_help_clock: If the date or the time on this computer is wrong, correct it first.
publish_help_never_uploaded: With Yes, they leave no trace. With No, aggregators are told that they are deleted. If you are not sure, answer No.
publish_help_pages: If one is not meant for the public, make it a draft or remove it first, under Site, About pages.

publish_expose: May everyone who can read the repository see these?
publish_expose_why: Your site does not show them, but GitHub keeps all that you send, for good. If the repository is public, anyone can read it.
publish_expose_help: "If the repository is private, answer Yes. You are not asked again once the settings say that the public cannot read the archive’s folder."
publish_exposed_held_back: {one: "1 draft or other item that stays offline", other: "{n} drafts or other items that stay offline"}
publish_exposed_staff_fields: {one: "1 item with staff-only fields", other: "{n} items with staff-only fields"}
publish_exposed_masters: {one: "1 original scan, at full size", other: "{n} original scans, at full size"}
publish_exposed_earlier_commits: {one: "1 file committed earlier, in all its versions", other: "{n} files committed earlier, in all their versions"}
publish_exposed_other_files: {one: "1 other file in the archive’s folder", other: "{n} other files in the archive’s folder"}

publish_step_upload: Making the site’s files…
publish_step_build: Making the site’s files…
publish_step_push: Sending to GitHub…
publish_step_connecting: Connecting to the server…
publish_step_sending: Uploading…
publish_step_check: Testing the live site…
publish_step_waiting: Waiting for the site to show the changes…
publish_step_again: The upload took longer than planned, so the changes get a new date and are sent once more…
publish_sent: "{sent} of {total}"
publish_may_leave: You can leave this page and come back. Keep oaigen running until it has finished.
publish_secret_help: It is remembered until you close oaigen, and is not saved with the archive.
publish_have_key: I have a key instead of a password
publish_key: The whole text of your private SSH key
publish_trust: "Is {host} your server?"
publish_trust_help: This is the first upload to it. Compare its fingerprint with the one that your provider gives. It is then remembered, and uploads stop if it ever changes.
publish_go_on_trust: Yes, this is my server
publish_go_on_secret: Sign in and go on

publish_end_passed: Your site is up to date
publish_end_passed_help: The live site was tested, and it has all that was last published from this folder.
publish_end_failed: The live site did not pass its test
publish_end_failed_help: Nothing is lost. If you cannot put this right yourself, send this page to the person who looks after your server.
publish_end_unreachable: The live site could not be reached
publish_end_unreachable_help: Nothing is lost. Check your internet connection, and then check the site again.
publish_end_late: The site is online, but aggregators may miss the changes
publish_end_late_help: The changes arrived later than the time that they are dated with. Publish again. If this keeps happening, raise “Time allowed for an upload”, under Site, Address and upload, More settings.
publish_end_switched_off: The site is uploaded, but not online yet
publish_end_switched_off_help: Switch it on as described below, and then publish again.
publish_end_built: The site’s files are ready
publish_end_built_help: They are not online until you upload them. When you have, check the live site.
publish_end_pushed: Your changes are on GitHub
publish_end_pushed_help: GitHub now publishes them, which takes a few minutes.
publish_end_fetched: This folder is up to date
publish_end_fetched_help: It has all that is on GitHub, and there was nothing to send.
publish_end_cancelled: Nothing was uploaded
publish_end_cancelled_help: You cancelled. Your changes are kept, and you can publish them later.
publish_end_error: This did not finish
publish_end_error_help: Your changes are kept. Put this right, and try again.
publish_report: All that was tested
publish_next_steps: What to do next
publish_upload_yourself: "Upload all that is in this folder to {site}, in place of the old files:"
publish_remove_scans: {one: "Make sure that the scan that was taken down is deleted from the server.", other: "Make sure that the {n} scans that were taken down are deleted from the server."}
publish_install: "If this has not been done yet, pass it to the person who looks after your host: “{step}” The files are in:"
publish_back_up: Back up the archive’s folder. It remembers what you have published.
publish_watch_run: On GitHub, open Actions and then Publish, and see that the run turns green.
publish_answer_on_github: If the run has a question, or holds back an item that was once taken down, its summary gives a word such as “deletions” or “reopen=17”. To agree, choose “Run workflow” on the same page, and type that word in the box.
publish_open_site: Open your site
