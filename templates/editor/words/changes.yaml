changes_history: History
changes_history_intro: These are the last changes made in this editor, with the newest first. If you undo one that you have already published, publish again to update the site.
changes_history_empty: Nothing has been changed in this editor yet. Each change will be listed here, so that you can undo it.
changes_history_limits: "The last {most} changes can be undone. A scan that was replaced or removed is kept for good, in the archive's hidden folder {folder}."
changes_just_now: Just now
changes_minutes_ago: {one: "1 minute ago", other: "{n} minutes ago"}
changes_hours_ago: {one: "1 hour ago", other: "{n} hours ago"}
changes_days_ago: {one: "1 day ago", other: "{n} days ago"}
changes_more_files: {one: "and 1 more file", other: "and {n} more files"}
changes_undid: "Undid:"
changes_redid: "Did again:"
changes_undo: Undo
changes_redo: Do it again
changes_was_undone: Undone
changes_unfinished: This change was interrupted, so only a part of it may have been made. You can undo that part.
changes_undone: The change was undone.
changes_undone_but_closed: The change was undone. What was taken down or closed stays off the site until you reopen it on the item's page.
changes_nothing_to_undo: There was nothing to undo. The files are already as they were before that change.
changes_undo_stale: "Nothing was undone, because {path} has been changed again since then. Undo the later change first, or correct the file by hand."

changes_problems: Problems
changes_no_problems: No problems were found in the archive's files.
changes_errors: {one: "1 error", other: "{n} errors"}
changes_errors_explained: An error stops publishing or importing until it is corrected. Choose a file's name to correct it.
changes_warnings: {one: "1 warning", other: "{n} warnings"}
changes_warnings_explained: Warnings do not stop you from publishing, but something may not be as you meant it.
changes_more_problems: {one: "1 more will be shown when these are corrected.", other: "{n} more will be shown when these are corrected."}
changes_not_all_checked: The scans and the About pages have not been checked yet. That takes a while, and starts only when no item or setting has an error.
changes_check_again: Look again
changes_all_problems: See all the archive's problems

changes_text: The file's text
changes_your_text: Your text, which is not saved yet
changes_newer_text: What the file says now
changes_save: Save
changes_saved: The file was saved.
changes_unchanged: Nothing was changed.
changes_edited_text: "Edited the text of {path}"
changes_to_mend: What to correct
changes_error: Error
changes_warning: Warning
changes_go_to_line: "Go to line {line}"
changes_file_is_fine: No errors were found in this file.
changes_file_not_checked: This file has not been checked yet. It is checked when the preview is ready, and no item or setting has an error.
changes_open_item: Open this item's form
changes_stale: Your text was not saved, because the file has changed since you opened it. Compare the two texts below. If you save again, yours replaces the other.
changes_stale_gone: Your text was not saved, because the file has been moved or deleted since you opened it. If you save again, the file is made anew.
changes_guessed: This file was saved in an old format (not UTF-8), so oaigen has had to guess some of its letters. Check the accents and quotation marks, and then press Save to convert it.
changes_not_text: This is not a text that can be edited here.
changes_no_such_file: The archive has no file of this name. It may have been moved or deleted.
