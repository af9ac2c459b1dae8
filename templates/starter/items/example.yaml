# One file describes one item, and the file's name becomes part of the item's identifier.
# To add an item, copy this file under a new name, edit the copy, and delete its line "status: draft".
status: draft
title: Mill bridge in flood
creator: Alder, Ada
date: 1914-03
type: StillImage
subject:
  - Bridges
  - Floods
description: The river at its height, seen from the east bank.
language: en
rights: http://rightsstatements.org/vocab/NoC-US/1.0/
# A scan in the files/ folder, or its address elsewhere:
# file: mill-bridge.jpg
