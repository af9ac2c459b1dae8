list_title: Items
list_matching: "{n} of {total}"
list_count: {one: "1 item", other: "{n} items"}
list_new: New item
list_back: Back to the list
list_more: "And {n} more."
list_empty_title: This archive has no items yet
list_empty: >-
  An item is one thing in your archive, such as a photograph or a letter, with its description
  and its scans. Nothing goes online until you publish.
list_empty_add: Add scans or a spreadsheet
list_empty_new: Describe one item by hand

list_search: Search
list_show: Show
list_clear: Show all
list_no_match: No item matches what you chose.
list_filter_off: —
list_filter_set: Collection
list_filter_status: Status
list_filter_missing: Missing
list_filter_aggregator: Would be refused by
list_status_public: Public
list_status_not_public: Not public
list_status_draft: Draft
list_status_withdrawn: Taken down
list_status_embargo: Held until a date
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
list_untitled: No title yet
list_no_scan: No scan
list_files: {one: "1 file", other: "{n} files"}
list_tick: "Tick {name}"
list_tick_all: Tick all items on this page
list_pages: Pages of the list
list_previous: Previous
list_next: Next

list_badge_error: Has an error
list_badge_public: Public
list_why_public: Anyone can see it once you publish.
list_badge_draft: Draft
list_why_draft: It stays off the site while it is a draft.
list_badge_withdrawn: Taken down
list_why_withdrawn: It is removed from the site when you publish, and stays off it.
list_badge_embargo: "Held until {detail}"
list_why_embargo: It appears the first time you publish on or after that date.
list_badge_withdrawn_earlier: Waiting to be reopened
list_why_withdrawn_earlier: It was taken down or held earlier. It stays off the site until you reopen it under Publish.
list_badge_closed: Public, scan closed
list_why_closed: "The scan stays offline because the item says “{detail}”."
list_badge_closed_until: Public, scan closed
list_why_closed_until: "The scan stays offline until {detail}."
list_badge_closed_earlier: Public, scan closed
list_why_closed_earlier: The scan was closed earlier. It stays offline until you reopen it under Publish.
list_badge_file_earlier: Public, scan closed
list_why_file_earlier: "{detail} was closed earlier. It stays offline until you reopen it under Publish."
list_badge_same_file: Public, scan closed
list_why_same_file: "A scan stays offline because item {detail} has the same one and keeps it back."

list_finding_required: "Required by {names}:"
list_finding_advised: "Advised by {names}:"
list_finding_advice: "Advice:"
list_finding_suggestion: "Suggestion: {advice}"
list_rules: "What {name} would say, with your drafts included"
list_rules_met: "Everything that {name} requires is in place."
list_rule_required: Required
list_rule_advised: Advised
list_rule_setting: "In the settings, {remedy}."
list_open_settings: Open the settings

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
list_action_close: Close the scans. Only the descriptions stay online.
list_action_open: Open the scans to everyone
list_change_set: Collection
list_action_add: Add them to a collection
list_action_move: Move them there, out of any others
list_action_remove: Take them out of a collection
list_which_set: Which collection?
list_no_sets: This archive has no collections yet.
list_make_set: Make one under Site.
list_change_value: One field
list_change_value_hint: Put one value in place of another, remove a value, or fill in the field where it is empty.
list_which_field: Which field?
list_continue: Continue
list_old: Where the field says
list_old_empty: Nothing, it is empty
list_new_value: Write this instead
list_new_value_hint: Leave this empty to remove the value.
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
  one: 1 item is still held until a later date.
  other: "{n} items are still held until a later date."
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
list_can_undo: You can undo this afterwards. Your site changes only when you publish.
list_changed: {one: "Changed 1 item.", other: "Changed {n} items."}
list_impossible_title: These stay as they are
list_hindrance_folder: This is set for the whole folder, and one item cannot overrule it.
list_hindrance_embargo: "It is held until {detail}. To publish it sooner, open it and remove that date."
list_hindrance_set_rule: The collection takes in this item by itself, because of what the item says.
list_hindrance_statement: "Its rights say “{detail}”, which keeps the scan closed. Change those words first."
list_hindrance_error: "Open the item and correct this first: {detail}."
list_open_defaults: Open the folder's values
list_inherited: from its folder
list_nothing: nothing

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
