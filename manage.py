#!/usr/bin/env python
from eatery_site.cli import main

if __name__ == "__main__":
    main()
