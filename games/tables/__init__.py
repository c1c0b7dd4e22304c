"""The only code that changes a table. Every change goes through `Tables.change`."""
