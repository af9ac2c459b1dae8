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
editor_required: (required)
editor_error: Error
editor_warning: Warning
editor_place: "{path}, line {n}"
editor_more: {one: And 1 more., other: "And {n} more."}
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
