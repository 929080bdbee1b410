"""Which items of a pile belong together. Shapes: n items. -1 is no group."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from shelver_engine.analysis.weighting import document_frequency, unit_rows, with_values
from shelver_engine.arrays import Flags, Floats, Integers
from shelver_engine.methods.groups.communities import communities, membership, unit
from shelver_engine.methods.groups.features import Features, read_features
from shelver_engine.methods.groups.naming import Naming
from shelver_engine.progress import Progress

STEP = "Finding groups"
_COMPARED = 3_000  # Items that are compared in pairs. The others join the nearest group.
_BLOCK = 1_000
_HEAD_SHARE, _SAME_SENDER = 0.75, 0.35
_SAME_FORM = 0.5
_LONG_SERIES = 6
_LEAST_TOPIC = 3
_SAME_TOPIC = 0.75
_WORD_WEIGHT = 1.5  # Beside meaning, whose cosines are larger.
# What an item must share with two others of its topic: either cosine will do.
_NEAR_WORDS, _NEAR_MEANING = 0.04, 0.3
# What the senders leave of somebody's post is odds and ends, which all share its owner's name.
_NEAR_WORDS_IN_POST, _NEAR_MEANING_IN_POST = 0.2, 0.6
_MANY_SERIES, _COMMON_WEIGHT = 5, 0.2  # A word that opens so many is the reader's, or a form's.


@dataclass(frozen=True)
class FoundGroup:
    name: str
    words: tuple[str, ...]  # That tell it from the rest.
    rows: tuple[int, ...]  # The most typical first.


def find_groups(
    texts: Sequence[str],
    openings: Sequence[str],
    meanings: Floats | None,
    language: str,
    progress: Progress,
    background: Sequence[str] = (),
) -> list[FoundGroup]:
    """The largest first. An opening is where a text would name its sender; it may be empty."""
    if len(texts) < 2:
        return []
    features = read_features(texts, openings, background, meanings, language, progress.within(STEP))
    compared = np.sort(np.random.default_rng(0).permutation(len(texts))[:_COMPARED])
    features, groups = _past_the_reader(features, compared), np.full(len(texts), -1)
    groups[compared], senders = _senders_and_topics(features.of(compared), progress)
    others = np.setdiff1d(np.arange(len(texts)), compared)
    if len(others) and groups.max() >= 0:
        groups[others] = _nearest(features, groups, senders, others, progress)
    numbers = np.argsort(-np.bincount(groups + 1)[1:], kind="stable").tolist()
    found, naming = [], Naming(texts, features)
    for number in numbers:
        progress.check()
        rows = _typical_first(features, np.flatnonzero(groups == number))
        words = naming.telling_words(rows)
        if name := naming.name(rows, words, openings[rows[0]] if number < senders else ""):
            found.append(FoundGroup(name, words, tuple(rows.tolist())))
    return found


def _senders_and_topics(features: Features, progress: Progress) -> tuple[Integers, int]:
    """Each item's group, and how many of the groups, which come first, are senders."""
    series, topics = _series(features), _topics(features, progress, 0)
    groups = _numbered(series, _are_senders(series, topics, features))
    senders, rest = int(groups.max()) + 1, np.flatnonzero(groups < 0)
    if senders:
        topics = _topics(features.of(rest), progress, 1 - len(rest) / len(groups))
    groups[rest] = np.where(topics >= 0, topics + senders, -1)
    return groups, senders


def _past_the_reader(features: Features, compared: Integers) -> Features:
    """Letters that begin with the reader's address would be taken for one sender's."""
    heads, sample = features.heads, features.of(compared)
    spread = document_frequency((membership(_linked(sample)) @ sample.heads).tocsr())
    weights = np.where(spread < _MANY_SERIES, 1, _COMMON_WEIGHT).astype(np.float32)
    return replace(
        features, heads=unit_rows(with_values(heads, heads.data * weights[heads.indices]))
    )


def _linked(features: Features) -> Integers:
    """Items that open alike. Rival firms word their letters alike, so the rest counts little."""
    heads, words = features.heads, features.words
    likeness = _HEAD_SHARE * (heads @ heads.T).toarray()
    likeness += (1 - _HEAD_SHARE) * (words @ words.T).toarray()
    tree = linkage(squareform(np.clip(1 - likeness, 0, 1), checks=False), "average")
    linked: Integers = fcluster(tree, 1 - _SAME_SENDER, "distance")
    return linked


def _series(features: Features) -> Integers:
    series, has_head = _linked(features), np.diff(features.heads.indptr) > 0
    return _numbered(series, has_head & (np.bincount(series)[series] > 1))


def _are_senders(series: Integers, topics: Integers, features: Features) -> Flags:
    """(n,) Replies share a first line too, but they are few of a pile and differ further down."""
    places, members = series + 1, membership(series + 1)
    sizes, sums = np.bincount(places), members @ features.words
    likeness = (sums.multiply(sums).sum(axis=1) - sizes) / np.maximum(sizes * (sizes - 1), 1)
    few = len(series) ** 0.5 // 3
    is_telling = (series >= 0) & ((sizes >= few) | (likeness >= _SAME_FORM))[places]
    # A topic that is mostly in such series is split into them. A long one stands anywhere.
    is_split = 2 * np.bincount(topics + 1, is_telling) >= np.bincount(topics + 1)
    is_split[0] = True
    stands: Flags = 2 * np.bincount(places, is_split[topics + 1]) >= sizes
    return (stands | (sizes >= max(_LONG_SERIES, 2 * few)))[places]


def _topics(features: Features, progress: Progress, post: float) -> Integers:
    """`post` is the share of the pile that came from senders."""
    if features.words.shape[0] < _LEAST_TOPIC:
        return np.full(features.words.shape[0], -1)
    words, meanings = (features.words @ features.words.T).toarray(), features.meanings
    is_near = words >= np.interp(post, (0, 1), (_NEAR_WORDS, _NEAR_WORDS_IN_POST))
    if meanings is None:
        topics = _rejoined(communities(np.sqrt(words), progress), words)
    else:
        cosines, centred = meanings @ meanings.T, unit(meanings - meanings.mean(axis=0))
        is_near |= cosines >= np.interp(post, (0, 1), (_NEAR_MEANING, _NEAR_MEANING_IN_POST))
        words *= _WORD_WEIGHT
        topics = _rejoined(communities(centred @ centred.T + words, progress), cosines + words)
    is_near &= topics[:, None] == topics
    np.fill_diagonal(is_near, False)
    fits = is_near.sum(axis=1) >= _LEAST_TOPIC - 1
    return _numbered(topics, fits & (np.bincount(topics, fits)[topics] >= _LEAST_TOPIC))


def _rejoined(topics: Integers, likeness: Floats) -> Integers:
    """Even a single topic has communities. They are nearly as like each other as themselves."""
    np.fill_diagonal(likeness, 0)
    while True:
        members, sizes = membership(topics), np.bincount(topics)
        pairs = np.maximum(np.outer(sizes, sizes) - np.diag(sizes), 1)
        means = members @ (members @ likeness).T / pairs
        own = np.sqrt(np.where(means.diagonal() > 0, means.diagonal(), np.inf))
        ratios = np.triu(means / np.outer(own, own), 1)
        if ratios.max() < _SAME_TOPIC:
            return topics
        one, other = np.unravel_index(ratios.argmax(), ratios.shape)
        topics = np.where(topics == other, one, topics)


def _nearest(
    features: Features, groups: Integers, senders: int, rows: Integers, progress: Progress
) -> Integers:
    """The sender whose letterhead each has, or else the topic that it is most like."""
    members = membership(groups)
    means = members.multiply(1 / members.sum(axis=1)[:, None]).tocsr()
    heads, words = (means @ features.heads).T.tocsr(), (means @ features.words).T.tocsr()
    meanings = None
    if features.meanings is not None:
        meanings = means @ features.meanings
    is_sender, found = np.arange(members.shape[0]) < senders, []
    for start in range(0, len(rows), _BLOCK):
        progress.report(STEP, start, len(rows))
        part = features.of(rows[start : start + _BLOCK])
        by_words = (part.words @ words).toarray()
        by_head = _HEAD_SHARE * (part.heads @ heads).toarray() + (1 - _HEAD_SHARE) * by_words
        by_topic = by_words
        if meanings is not None and part.meanings is not None:
            by_topic = part.meanings @ unit(meanings).T + _WORD_WEIGHT * by_words
        # Any sender that is like enough outranks every topic.
        scores = np.where(is_sender, (by_head >= _SAME_SENDER) * (10 + by_head), by_topic)
        least = 0 if meanings is None else _NEAR_MEANING
        found.append(np.where(scores.max(axis=1) > least, scores.argmax(axis=1), -1))
    return np.concatenate(found)


def _numbered(groups: Integers, kept: Flags) -> Integers:
    """From 0 without gaps."""
    kept, numbers = kept & (groups >= 0), np.full(len(groups), -1)
    numbers[kept] = np.unique(groups[kept], return_inverse=True)[1]
    return numbers


def _typical_first(features: Features, rows: Integers) -> Integers:
    own = features.of(rows)
    likeness = own.words @ own.words.sum(axis=0) + own.heads @ own.heads.sum(axis=0)
    if own.meanings is not None:
        likeness += own.meanings @ own.meanings.sum(axis=0)
    return rows[np.argsort(-likeness, kind="stable")]
