"""Reads teachers' own material, question packs and word lists, from spreadsheets."""
