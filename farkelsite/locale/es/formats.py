# As browsers write it. Django has a space.
THOUSAND_SEPARATOR = "."
