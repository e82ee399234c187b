#!/usr/bin/env python3
from bridgesite.cli import main

if __name__ == "__main__":
    main()
