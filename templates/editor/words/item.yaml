item_new: New item
item_untitled: Untitled item
item_back: Back to the list
item_known_as: "Its permanent number is {id}."
item_as_text: Edit its file as text
item_not_found: There is no such item. It may have been moved or deleted.
item_opened_as_text: This item's file has a mistake, so it cannot be shown as a form. Correct it here.

item_section_description: Description
item_section_staff: For staff only. This is never published
item_section_publication: Who may see it
item_more_fields: Choose another field…
item_add_field: Add the field
item_show_details: Show language and link boxes
item_add_another: Add another
item_remove: "Remove this value of:"
item_own_words: Or say it in your own words

item_save: Save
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
item_access_restricted: "Restricted: not online, but some people may see it"
item_access_closed: "Closed: only the description is online"
item_none_rights: Choose a standard statement…
item_none_license: Choose a licence…
item_none_sets: Choose a collection…

# Any other key is called what the catalogue calls it.
item_label_title: Title
item_label_sets: Collections
item_label_status: Status
item_label_accessRights: Its scan
item_label_available: Available from
item_label_embargo: Keep the whole item offline until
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
item_hint_creator: Who made it, with the surname first. Put each name in a box of its own.
item_hint_subject: What it shows or is about. Put each subject in a box of its own.
item_hint_type: What kind of thing it is, such as StillImage, Text or Sound.
item_hint_language: A code, such as en for English or es for Spanish.
item_hint_coordinates: The latitude, then the longitude, such as 46.73, -117.00. They are published.
item_hint_note: Everyone can read this. For anything private, use the staff notes.
item_hint_private: Such as a shelf, or a donor's address. The heading says which it is.
item_hint_status: Your site changes when you next publish. To bring back what was taken down or closed, change it here, and then confirm it on the Publish screen.
item_hint_available: If the scan is closed until a day, it appears the first time you publish on or after that day.
item_hint_embargo: Optional. The item appears the first time you publish on or after that day.
item_hint_id: Changing this gives the item a new address, and links to the old one stop working.
item_hint_oai_identifier: If you change this, aggregators take it for another item.

item_detail_lang: Language, such as en
item_detail_orcid: ORCID iD
item_detail_uri: Link to an authority
item_detail_affiliation: Institution
item_detail_programme: Programme
item_detail_award: Grant number
item_detail_label: Heading
