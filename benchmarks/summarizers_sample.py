"""Prints a random sample of simplifications, each under its sentence, to be read for grammar."""

import random
from argparse import ArgumentParser

from summarizers.systems.folders import load_clusters
from summarizers.systems.simplification import simplify


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folders", metavar="FOLDER", nargs="+")
    parser.add_argument("--each", type=int, default=50, help="how many to draw from each folder")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    chance = random.Random(options.seed)
    for folder in options.folders:
        clusters = load_clusters(folder)
        sentences = dict.fromkeys((each.text, cluster.language) for cluster in clusters for each in cluster.sentences)
        forms = {text: simplify(text, language) for text, language in sentences}
        pairs = [(text, form) for text, own in forms.items() for form in own]
        touched = sum(map(bool, forms.values())) / len(forms)
        print(f"{folder}: {touched:.0%} of sentences have shorter forms, {len(pairs) / len(forms):.2f} a sentence")
        for number, (text, form) in enumerate(chance.sample(pairs, min(options.each, len(pairs))), 1):
            print(f"{number:3} {text}\n  → {form}")


if __name__ == "__main__":
    main()
