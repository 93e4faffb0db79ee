"""Table 3 of Syed et al. 2023. The same as `pt-frames table3`; see `--help`."""

import sys

from transformers_pt.cli import main

if __name__ == "__main__":
    sys.exit(main(["table3", *sys.argv[1:]]))
