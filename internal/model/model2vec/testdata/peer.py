"""The Python model2vec package, as the tests use it.

usage: peer.py distil DIR    write a test model of 256 dimensions to DIR
       peer.py encode DIR    read a JSON array of texts, print an array of vectors
"""

import json
import sys

TEACHER = "sentence-transformers/all-MiniLM-L6-v2"


def distil(folder: str) -> None:
    """Distil the test model, which stands in where the default cannot be downloaded."""
    from model2vec.distill import distill

    distill(TEACHER, pca_dims=256, device="cpu").save_pretrained(folder)


def encode(folder: str) -> None:
    """Embed the texts on standard input."""
    from model2vec import StaticModel

    vectors = StaticModel.from_pretrained(folder).encode(json.load(sys.stdin))
    json.dump(vectors.tolist(), sys.stdout)


if __name__ == "__main__":
    commands = {"distil": distil, "encode": encode}
    if len(sys.argv) != 3 or sys.argv[1] not in commands:
        sys.exit(__doc__)
    commands[sys.argv[1]](sys.argv[2])
