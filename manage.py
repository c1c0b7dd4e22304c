#!/usr/bin/env python
from farkelsite.cli import main

if __name__ == "__main__":
    main()
