"""Reading and writing spreadsheets and files of match records.

An import goes through these steps, and only the last one writes:

    grid       bytes                 -> pages of text
    columns    a page                -> headers, and what each column holds
    shapes     columns               -> a role for each, chosen by how well the tables then add up (`fit`);
                                        numbers that are left over and could be chips are asked about (`unused`)
    layout     rows and roles        -> the cells of each seat
    reading    cells                 -> tables, problems and questions (`records` does the same for match records)
    planning   tables and the club   -> which are new, and who is who (`people`)
    importing  a plan                -> the database; `undoing` takes it back

Whatever a file doesn't settle is a question, and `answers` holds what the organiser says to those.
"""
