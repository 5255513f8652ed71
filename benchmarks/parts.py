import argparse
import resource
from collections.abc import Callable


def run_parts(description: str | None, *parts: Callable[[], None]) -> None:
    """Run those parts of a benchmark that the command line names, or all."""
    by_name = {part.__name__: part for part in parts}
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("parts", nargs="*", help=f"any of: {', '.join(by_name)} (default: all)")
    names = parser.parse_args().parts or list(by_name)
    if unknown := set(names) - set(by_name):
        parser.error(f"no such part: {', '.join(unknown)}")
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 8192), hard))
    for name in names:
        by_name[name]()
        print(flush=True)
