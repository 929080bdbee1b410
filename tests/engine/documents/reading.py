"""Short ways to call the readers in tests."""

from shelver_engine.documents.extraction import read_documents
from shelver_engine.progress import Progress


def read_all(paths, language="english"):
    return list(read_documents(paths, language, Progress()))


def read(path, language="english"):
    (reading,) = read_all([path], language)
    return reading
