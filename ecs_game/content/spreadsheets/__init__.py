"""Reads tables as people save them: workbooks, CSV, plain lists and flash card exports."""
