"""Files to records. Plain Python: nothing here knows of Django or the database.

`files` opens paths, `tables` turns a file into rows, `formats` says what the columns mean, and `source` puts the
three together and yields the frozen records of `records`.
"""
