"""Reading and writing spreadsheets and files of match records."""
