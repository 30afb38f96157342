"""The peer's half of node2vec-speed.ts: times gensim on the walks in a folder, and scores both sets of vectors."""
import json
import sys
import time

import numpy as np
from gensim.models import Word2Vec
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import cross_val_predict


def link_auc(vectors, test):
    """Over the pairs whose ends both have a vector. The fit is to the ends' product, cross-validated."""
    lengths = np.linalg.norm(vectors, axis=1)
    source, target, label = test[(lengths[test[:, 0]] > 0) & (lengths[test[:, 1]] > 0)].T
    products = vectors[source] * vectors[target]
    fitted = cross_val_predict(LogisticRegression(max_iter=1000), products, label, method="decision_function")
    return {
        "cosine": roc_auc_score(label, products.sum(axis=1) / lengths[source] / lengths[target]),
        "fitted": roc_auc_score(label, fitted),
    }


if __name__ == "__main__":
    folder, job = sys.argv[1], json.load(sys.stdin)
    walks = f"{folder}/walks"
    model = Word2Vec(
        vector_size=job["dimensions"],
        window=job["window"],
        negative=job["negatives"],
        workers=job["threads"],
        seed=job["seed"],
        sg=1,
        min_count=1,
    )
    # Only training is timed, and from a file, which is gensim's way round Python's lock.
    model.build_vocab(corpus_file=walks)
    started, cpu_before = time.perf_counter(), time.process_time()
    model.train(corpus_file=walks, total_words=model.corpus_total_words, epochs=1)
    timing = {"seconds": time.perf_counter() - started, "cpu": time.process_time() - cpu_before}

    ours = np.fromfile(f"{folder}/vectors", np.float32).reshape(-1, job["dimensions"])
    theirs = np.zeros_like(ours)
    theirs[[int(key) for key in model.wv.index_to_key]] = model.wv.vectors
    test = np.array(job["test"])
    print(json.dumps({"gensim": timing, "auc": {"ours": link_auc(ours, test), "gensim": link_auc(theirs, test)}}))
