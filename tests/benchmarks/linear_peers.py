"""What someone would try first with scikit-learn. Each peer gives a label for each text."""

from functools import cache

from shelver_engine.progress import Progress

# On unit vectors scikit-learn's default of 1 underfits, which would flatter Shelver.
_LOGISTIC_C = 10


def _svm(examples, texts, **reading):
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    peer = make_pipeline(TfidfVectorizer(sublinear_tf=True, **reading), LinearSVC(random_state=0))
    return peer.fit(examples.texts, examples.labels).predict(texts)


def svm_on_stems(examples, texts, _encoder):
    """Sublinear TF-IDF over English stems, without English stop words."""
    from nltk.stem.snowball import SnowballStemmer
    from sklearn.feature_extraction.text import TfidfVectorizer

    stem = cache(SnowballStemmer("english").stem)
    split = TfidfVectorizer(stop_words="english").build_analyzer()
    return _svm(examples, texts, analyzer=lambda text: [stem(word) for word in split(text)])


def svm_on_characters(examples, texts, _encoder):
    """For scripts without spaces."""
    return _svm(examples, texts, analyzer="char", ngram_range=(1, 2))


def logistic_on_vectors(examples, texts, encoder):
    """On the very vectors that the Blend gets."""
    from sklearn.linear_model import LogisticRegression

    peer = LogisticRegression(C=_LOGISTIC_C, max_iter=1_000)
    peer.fit(encoder.encode(examples.texts, Progress()), examples.labels)
    return peer.predict(encoder.encode(texts, Progress()))


PEERS = {
    "scikit-learn": svm_on_stems,
    "characters": svm_on_characters,
    "logistic": logistic_on_vectors,
}
