"""usage: parse.py yang|mib FILE...

Prints one line for each file that pyang or pysmi cannot parse.
"""

import sys
from pathlib import Path

from pyang import context, repository, yang_parser
from pysmi.error import PySmiError
from pysmi.parser.dialect import smi_v1_relaxed
from pysmi.parser.smi import parserFactory


def yang_failures(paths: list[Path]) -> None:
    for path in paths:
        state = context.Context(repository.FileRepository("", use_env=False))
        text = path.read_text(encoding="utf-8")
        if yang_parser.YangParser().parse(state, path.name, text) is None:
            print(path.name, [tag for _, tag, _ in state.errors])


def mib_failures(paths: list[Path]) -> None:
    parser = parserFactory(**smi_v1_relaxed)()
    for path in paths:
        try:
            parser.parse(path.read_text(encoding="utf-8"))
        except PySmiError as error:
            print(path.name, " ".join(str(error).split()))
            parser.reset()


if __name__ == "__main__":
    failures = {"yang": yang_failures, "mib": mib_failures}[sys.argv[1]]
    failures([Path(name) for name in sys.argv[2:]])
