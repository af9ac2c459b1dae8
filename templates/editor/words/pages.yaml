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
pages_scans_private: A draft stays off your site until you have described it and made it public.
pages_scans_submit: Make the drafts
pages_scans_cancel: Cancel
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
pages_previous: ← Previous
pages_next: Next →
pages_go: Page to show
pages_number: "{number} of {total}: {name}"
pages_inner: "This file has {n} pages. Show page"
pages_inherited: Every item in this item's folder gets this file, unless it has one of its own.
pages_shared: "This scan also belongs to:"
pages_add: Add pages
pages_replace: Replace
pages_earlier: Move earlier
pages_later: Move later
pages_remove: Remove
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
pages_remedy_open_files: If it is private, remove it here. If anyone may see it, as with a blank page,
pages_setting_open_files: list it as always public under Site.
pages_remedy_originals: Replace it with an ordinary picture or PDF. Or, to publish such files with all that is hidden in them,
pages_setting_originals: list this kind of file under Site.
pages_remedy_keep_location: Replace it with a copy that has no location or attachments. Or, if locations may be public,
pages_setting_keep_location: say so under Site.
