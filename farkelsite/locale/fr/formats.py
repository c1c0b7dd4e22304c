# As browsers write it. Django has a wider space.
THOUSAND_SEPARATOR = "\N{NARROW NO-BREAK SPACE}"
