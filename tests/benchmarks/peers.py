"""The peers as whole programs: `peers.py PEER train|classify MODEL TABLE`.

Each reads the same CSV file as Shelver, and prints one label for each item that it classifies.
"""

import csv
import pickle
import re
import sys
from pathlib import Path


def scikit_learn(action, model, rows):
    texts = [row["text"] for row in rows]
    if action == "classify":
        return pickle.loads(model.read_bytes()).predict(texts)
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    pipeline = make_pipeline(TfidfVectorizer(), LinearSVC())
    model.write_bytes(pickle.dumps(pipeline.fit(texts, [row["label"] for row in rows])))
    return []


def fast_text(action, model, rows):
    import fasttext

    texts = [" ".join(re.findall(r"\w+", row["text"].lower())) for row in rows]
    if action == "classify":
        labels, _ = fasttext.load_model(str(model)).predict(texts)
        return [label[0].removeprefix("__label__") for label in labels]
    lines = (f"__label__{row['label']} {text}\n" for row, text in zip(rows, texts, strict=True))
    examples = model.with_suffix(".txt")
    examples.write_text("".join(lines), encoding="utf-8")
    # Its default of five epochs at 0.1 is quicker, and far less accurate.
    trained = fasttext.train_supervised(str(examples), epoch=25, lr=1.0, thread=2, verbose=0)
    trained.save_model(str(model))
    return []


if __name__ == "__main__":
    peer, action, model, table = sys.argv[1:]
    csv.field_size_limit(2**30)
    with Path(table).open(encoding="utf-8", newline="") as file:
        run = {"scikit-learn": scikit_learn, "fastText": fast_text}[peer]
        sys.stdout.writelines(
            f"{label}\n" for label in run(action, Path(model), list(csv.DictReader(file)))
        )
