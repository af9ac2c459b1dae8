add_title: Add items
add_any_order: Add scans and the spreadsheet that describes them in any order, or drop them together.
add_one_item: Or type in one new item.
add_scans: Scans
add_scans_hint: Each becomes a draft, which stays off the site until you describe and publish it.
add_sheet: A spreadsheet
add_sheet_hint: Each row becomes an item, or corrects one. You see the result before anything is changed.
add_drop_sheet: Drop an Excel, LibreOffice or CSV file here.
add_nothing_dropped: No spreadsheet was among the files. Drop an Excel, LibreOffice or CSV file.
add_kept_sheets: Dropped earlier
add_waits: {one: "Waits for 1 scan", other: "Waits for {n} scans"}
add_not_imported: Not imported
add_forget: Remove
add_forgotten: "Removed the editor's copy of {name}. The items are unchanged."
add_export: Download the items
add_export_hint: >-
  To change many items at once, download them, drafts too, as a spreadsheet. Edit it, keeping its
  first and last columns, and drop it here again. To keep an item back, write “draft” under status.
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
add_scans_arrived: This spreadsheet was waiting for scans. Import it once more to give its items those that have arrived.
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
add_other_answer: change your answer about this column.
add_or_other_answer: Or change one of your answers.
add_saved_answers: See the saved answers.
add_more: "and {n} more"

add_result: What the import will do
add_outdated: >-
  Nothing was imported, because an answer or the archive has changed since the result was shown.
  Check the new result below, and press Import again.
add_totals: "{new} new, {changed} changed, {unchanged} unchanged"
add_is_public: Public
add_is_without_scans: Public, scan closed
add_is_draft: Draft
add_is_embargoed: Held back
add_is_withdrawn: Taken down
add_count_public: {one: "1 item will be on the site when you next publish.", other: "{n} items will be on the site when you next publish."}
add_count_without_scans: {one: "1 item will be on the site without its scan.", other: "{n} items will be on the site without their scans."}
add_count_draft: {one: "1 item stays off the site.", other: "{n} items stay off the site."}
add_count_embargoed: {one: "1 item stays off the site until its date.", other: "{n} items stay off the site until their dates."}
add_count_withdrawn: {one: "1 item will not be on the site.", other: "{n} items will not be on the site."}
add_fact_not_stored:
  one: 1 row is held back. It is not saved, because anyone can read this archive's files.
  other: "{n} rows are held back. They are not saved, because anyone can read this archive's files."
add_fact_pages: {one: "1 row becomes a page of another item.", other: "{n} rows become pages of other items."}
add_fact_replaced_drafts: {one: "A row takes the place of 1 empty draft.", other: "Rows take the place of {n} empty drafts."}
add_fact_new_sets: {one: "1 new collection is made.", other: "{n} new collections are made."}
add_fact_comment_rows: {one: "1 row is a comment, and is left out.", other: "{n} rows are comments, and are left out."}
add_awaited:
  one: "1 scan is not in the archive yet. You can import now, and drop it afterwards:"
  other: "{n} scans are not in the archive yet. You can import now, and drop them afterwards:"
add_list_no_longer_held: Held back until now, and to be published
add_list_taken_down: To be taken down
add_list_gone: No longer in the spreadsheet, but still published
add_list_changed: What changes
add_columns: Who sees each column
add_columns_public: Everyone
add_columns_decides: Decides what is published
add_columns_staff_only: Staff only
add_columns_not_stored: Left out, as anyone can read this archive's files
add_columns_left_out: Left out
add_samples: Some of the items
add_staff_only: Staff only, never published
add_import: Import
add_import_hint: You can undo this. The site stays as it is until you publish.
add_change: "Imported {name}"
add_imported: "Imported {name}: {new} new, {changed} changed."
add_now_drop: {one: "Now drop the scan that it names.", other: "Now drop the {n} scans that it names."}
