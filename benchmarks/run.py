"""Times every feature through every interface, and prints one table. docs/speed.md explains it.

Each size is a site of its own, made and removed here. Without DATA the large one is left out, and the demo is grown.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from figures import Figure, table
from parts import PARTS, SLOW
from scratch import eatery, new_site

SIZES = ["demo", "large", "tenfold"]
# No model was trained or tuned on these reviews.
UNSEEN = "portland"


def measure(options: argparse.Namespace, site: dict[str, str], *arguments: object) -> Iterator[Figure]:
    """In a process of its own, since Django is set up for one database for good."""
    command = [sys.executable, Path(__file__).with_name("one_site.py"), *options.only, *map(str, arguments)]
    command += ["--cpu"] * options.cpu + ["--data", options.data] * bool(options.data)
    with subprocess.Popen(command, env=os.environ | site, stdout=subprocess.PIPE, text=True) as child:
        yield from (Figure(**json.loads(line)) for line in child.stdout)
    if child.returncode:
        sys.exit(child.returncode)


def sites(options: argparse.Namespace) -> Iterator[tuple[str, dict[str, str], list[object]]]:
    """Each one's size, its variables, and the arguments that fill it. It lasts until the next is asked for."""
    if options.site:
        yield "this site", {"REDIS_URL": ""}, []
        return
    folders = {"demo": Path(str(files("ratings") / "demo"))}
    if options.data:
        folders["large"] = options.data / "places" / options.place
    usual = list(folders)[-1]
    with TemporaryDirectory(prefix="eatery-benchmark-") as scratch:
        seed = Path(scratch, "seed")
        for size, folder in folders.items():
            grown = size == usual and "tenfold" in options.sizes
            if size in options.sizes or grown:
                with new_site(options.postgres) as site:
                    eatery("migrate", site=site)
                    if size in options.sizes:
                        yield size, site, ["--ingest", folder, *["--back-up", seed] * grown]
                    else:
                        eatery("ingest", folder, site=site)
                        eatery("backup", seed, site=site)
        if "tenfold" in options.sizes:
            with new_site(options.postgres) as site:
                eatery("restore", seed, site=site)
                yield "tenfold", site, ["--grow"]


def parsed() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", nargs="?", type=Path, metavar="DATA", help="a folder that holds places/ and labelled/")
    parser.add_argument("--only", nargs="+", choices=PARTS, metavar="PART", help=f"of: {', '.join(PARTS)}")
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=SIZES)
    parser.add_argument("--place", default=UNSEEN, help="the large site's folder in places/ (default: %(default)s)")
    parser.add_argument("--postgres", default="", metavar="URL", help="make the sites on this server, not on SQLite")
    parser.add_argument("--cpu", action="store_true", help="count CPU time, for a busy machine")
    parser.add_argument(
        "--site", action="store_true", help="measure the site that the environment names. It is changed: use a copy"
    )
    options = parser.parse_args()
    options.only = options.only or [part for part in PARTS if part not in SLOW]
    if options.data and not (options.site or (options.data / "places" / options.place).is_dir()):
        parser.error(f"{options.data} has no places/{options.place}")
    if options.sizes == ["large"] and not options.data:
        parser.error("the large site needs DATA")
    return options


def main() -> None:
    options, began = parsed(), time.perf_counter()
    found: dict[str, list[Figure]] = defaultdict(list)
    try:
        with closing(sites(options)) as each:
            for size, site, filling in each:
                for figure in measure(options, site, *filling, *["--first"] * (not found)):
                    found[size].append(figure)
    finally:
        # What a failure or Ctrl-C cuts short still shows.
        print(table(found))
    missed = sum(figure.missed for figures in found.values() for figure in figures)
    print(f"\n{'CPU' if options.cpu else 'Wall-clock'} times, taken in {time.perf_counter() - began:.0f} s.", end=" ")
    print(f"Figures that miss their targets, marked with !: {missed}.")


if __name__ == "__main__":
    main()
