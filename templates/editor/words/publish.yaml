publish_title: Publish
publish_getting_ready: Getting ready…
publish_getting_ready_help: New scans need small copies for the site, which can take a while. You can work on other things meanwhile.
publish_blocked: Nothing can be published until this is put right.
publish_nothing: Nothing has changed since you last published.
publish_summary: Summary
publish_preview: See the site as it will be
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
publish_list_committed_earlier: Committed earlier, and sent too
publish_list_held_back: Held back
publish_other_oaigen_yaml: The site’s settings have changed.
publish_other_pages: The About pages have changed.
publish_other_static: The site’s own files, such as the logo, have changed.
publish_other_templates: The site’s design has changed.
publish_show_all: "Show all {n}"
publish_more: "and {n} more"
publish_back: Back to Publish
publish_pages: Pages of the list
publish_previous: Previous
publish_next: Next
publish_page_of: "Page {page} of {pages}"

publish_note_deleted: Its file was deleted
publish_note_file_of: "In “{detail}”"
publish_note_draft: Still a draft
publish_note_withdrawn: Taken down
publish_note_embargo: "Not public until {detail}"
publish_note_withdrawn_earlier: Taken down earlier, and not yet put back
publish_note_closed_until: "Its scan stays offline until {detail}"
publish_note_closed: "Its scan stays offline, as its access says “{detail}”"
publish_note_closed_earlier: Its scan was closed earlier, and not yet put back
publish_note_same_file: "{detail} stays offline, as another item keeps the same scan back"
publish_note_file_closed_earlier: "{detail} was closed earlier, and not yet put back"
publish_note_add: New
publish_note_change: Changed
publish_note_remove: Deleted

publish_yes: "Yes"
publish_no: "No"
publish_reopen: Put these back online?
publish_reopen_help: They were taken down or closed, and are no longer marked so. Tick those that may be public again. The others stay offline.
publish_reopen_more: "{n} more are offered once you have dealt with these."
publish_help_deletions: They are listed under “Leaving the site”. If this is a mistake, put them back or undo it under History.
publish_help_renames: This happens when an item’s file or number is renamed. If it is a mistake, give the item its old name again.
publish_help_returns: Ask the person who took them down. This folder may be an old copy of the archive.
publish_help_repository_id: This is nearly always a mistake. Every aggregator would drop your items and list them anew. Undo the change to the settings.
publish_help_future_stamps: If the date or the time on this computer is wrong, correct it first.
publish_help_copies: If they must not be public, take them down too, and then come back here.
publish_help_older_copy: Someone has published from another copy of this archive. Unless you mean to lose their work, get their copy first.
publish_help_clock: If the date or the time on this computer is wrong, correct it first.
publish_help_never_uploaded: With Yes, they leave no trace. With No, aggregators are told that they are deleted. If you are not sure, answer No.
publish_help_pages: Move any that are not out of the folder “pages” first.

publish_expose: May everyone who can read the repository see these?
publish_expose_why: Your site does not show them, but GitHub keeps all that you send, for good. If the repository is public, anyone can read it.
publish_expose_help: "If the repository is private, answer Yes. You are not asked again once the settings say that the public cannot read the archive’s folder."
publish_exposed_held_back: {one: "1 draft or other item that is held back", other: "{n} drafts or other items that are held back"}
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
publish_cancel: Cancel

publish_end_passed: Your site is up to date
publish_end_passed_help: The live site was tested, and it has all that was last published from this folder.
publish_end_failed: The live site did not pass its test
publish_end_failed_help: Nothing is lost. If you cannot put this right yourself, send this page to the person who looks after your server.
publish_end_unreachable: The live site could not be reached
publish_end_unreachable_help: Nothing is lost. Check your internet connection, and then check the site again.
publish_end_late: The site is online, but aggregators may miss the changes
publish_end_late_help: The changes arrived later than the time that they are dated with. Publish again. If this keeps happening, “publish_delay” in the settings must be longer than an upload takes.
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
publish_remedy: "What to do: {remedy}"
publish_report: All that was tested
publish_next_steps: What to do next
publish_upload_yourself: "Upload all that is in this folder to {site}, in place of the old files:"
publish_remove_scans: {one: "Make sure that the scan that was taken down is deleted from the server.", other: "Make sure that the {n} scans that were taken down are deleted from the server."}
publish_install: "If this has not been done yet, pass it to the person who looks after your host: “{step}” The files are in:"
publish_back_up: Back up the archive’s folder. It remembers what you have published.
publish_watch_run: On GitHub, open Actions and then Publish, and see that the run turns green.
publish_answer_on_github: If the run has a question, or holds back an item that was once taken down, its summary gives a word such as “deletions” or “reopen=17”. To agree, choose “Run workflow” on the same page, and type that word in the box.
publish_open_site: Open your site
publish_open_settings: Open the site’s settings
