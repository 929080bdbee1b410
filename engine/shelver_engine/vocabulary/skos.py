"""Reading a thesaurus from SKOS: Turtle, N-Triples or RDF/XML."""

import io
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any
from xml.parsers import expat

from shelver_engine.errors import ShelverError
from shelver_engine.progress import Progress
from shelver_engine.vocabulary.labels import tidy_label
from shelver_engine.vocabulary.thesaurus import (
    Label,
    Subject,
    Thesaurus,
    check_label_count,
    language_code,
)

if TYPE_CHECKING:
    from pyoxigraph import Quad

STEP = "Reading the vocabulary"
_SKOS = "http://www.w3.org/2004/02/skos/core#"
_XL = "http://www.w3.org/2008/05/skos-xl#"
_TYPE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"
_DEPRECATED = "http://www.w3.org/2002/07/owl#deprecated"
_IS_PREFERRED = {"prefLabel": True, "altLabel": False}
_LABELS = {space + name: is_so for space in (_SKOS, _XL) for name, is_so in _IS_PREFERRED.items()}
_LINKS = {_SKOS + name: name for name in ("broader", "narrower", "related")}
# What only groups concepts. Beside SKOS's types, ISO 25964's and those of STW and Getty.
_GROUPS = {"Collection", "OrderedCollection", "ConceptScheme", "ConceptGroup", "ThesaurusArray"}
_GROUPS |= {"Thsys", "GuideTerm"}
_NO_ADDRESS = "file:///"  # The base of relative addresses, which identify nothing outside the file.
_CHUNK = 1 << 20


def read_skos(data: bytes, is_xml: bool, progress: Progress) -> Thesaurus:
    """Errors name the line. N-Triples is a part of Turtle."""
    from pyoxigraph import RdfFormat, parse

    data = data.removeprefix(b"\xef\xbb\xbf")
    if is_xml:
        _check_xml(data, progress)
    kind = RdfFormat.RDF_XML if is_xml else RdfFormat.TURTLE

    def triples(source: "_Source") -> "Iterator[Quad]":
        return parse(source, kind, base_iri=_NO_ADDRESS, lenient=True)

    try:
        return _Graph(triples(_Source(data, progress))).thesaurus(progress)
    except SyntaxError as error:
        line, cause = error.lineno, error.msg.partition(": ")[2] if error.lineno else error.msg
    if line is None:  # The XML parser names none, so it is fed line by line until it stops again.
        source = _Source(data, progress, by_line=True)
        try:
            for _ in triples(source):
                pass
        except SyntaxError:
            line = data.count(b"\n", 0, max(source.tell() - 1, 0)) + 1
    raise _damaged(line, cause)


def _damaged(line: int | None, cause: str) -> ShelverError:
    return ShelverError(f"Line {line:,} is damaged: {cause[:200].rstrip('.')}.")


def _check_xml(data: bytes, progress: Progress) -> None:
    """The RDF parser would take a file that is cut short for a whole one."""
    parser = expat.ParserCreate()
    try:
        for start in range(0, len(data), _CHUNK):
            progress.report("Checking the vocabulary", start, len(data))
            parser.Parse(data[start : start + _CHUNK], False)
        parser.Parse(b"", True)
    except expat.ExpatError as error:
        raise _damaged(error.lineno, expat.ErrorString(error.code)) from None


class _Source(io.BytesIO):
    def __init__(self, data: bytes, progress: Progress, by_line: bool = False) -> None:
        super().__init__(data)
        self._size, self._progress, self._by_line = len(data), progress, by_line

    def read(self, size: int | None = -1) -> bytes:
        self._progress.report(STEP, self.tell(), self._size)
        return self.readline(size) if self._by_line else super().read(size)


class _Graph:
    """The statements that matter, by their subject."""

    def __init__(self, triples: "Iterable[Quad]") -> None:
        self._labels: defaultdict[str, list[Label]] = defaultdict(list)
        self._links: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
        self._pointers: list[tuple[str, str, bool]] = []  # SKOS-XL gives a label a node of its own.
        self._forms: dict[str, Label] = {}
        self._left_out: set[str] = set()
        self._count = 0
        for triple in triples:
            self._take(triple.predicate.value, triple)

    def _take(self, predicate: str, triple: Any) -> None:
        if predicate in _LABELS:
            node, value, is_preferred = _name(triple.subject), triple.object, _LABELS[predicate]
            self._count += 1
            check_label_count(self._count)
            if not hasattr(value, "language"):
                self._pointers.append((node, _name(value), is_preferred))
            elif (label := _label(value, is_preferred)).text:
                self._labels[node].append(label)
        elif predicate in _LINKS:
            node, other, link = _name(triple.subject), _name(triple.object), _LINKS[predicate]
            if link == "narrower":
                node, other, link = other, node, "broader"
            self._links[node, link].append(other)
        elif predicate == _XL + "literalForm" and hasattr(triple.object, "language"):
            self._forms[_name(triple.subject)] = _label(triple.object, True)
        elif (predicate == _DEPRECATED and _name(triple.object).lower() in ("true", "1")) or (
            predicate == _TYPE and _local_name(_name(triple.object)) in _GROUPS
        ):
            self._left_out.add(_name(triple.subject))

    def thesaurus(self, progress: Progress) -> Thesaurus:
        for node, pointer, is_preferred in self._pointers:
            if (form := self._forms.get(pointer)) and form.text:
                self._labels[node].append(form._replace(preferred=is_preferred))
        nodes = [
            node
            for node, labels in self._labels.items()
            if node not in self._left_out and any(label.preferred for label in labels)
        ]
        if not nodes:
            raise ShelverError("It holds no SKOS concept with a preferred label.")
        positions = {node: at for at, node in enumerate(nodes)}

        def linked(node: str, link: str) -> tuple[int, ...]:
            others = self._links.get((node, link), ())
            return tuple(sorted({positions[other] for other in others if other in positions}))

        subjects = []
        for at, node in enumerate(nodes):
            if not at % 1_000:
                progress.report("Gathering the subjects", at, len(nodes))
            labels = sorted(set(self._labels[node]), key=lambda it: (not it.preferred, *it[::-1]))
            uri = None if node.startswith(("_:", _NO_ADDRESS)) else node
            subjects.append(
                Subject(tuple(labels), uri, linked(node, "broader"), linked(node, "related"))
            )
        return Thesaurus(subjects)


def _name(term: Any) -> str:
    return f"_:{term.value}" if type(term).__name__ == "BlankNode" else getattr(term, "value", "")


def _local_name(address: str) -> str:
    return address.rpartition("#")[2].rpartition("/")[2]


def _label(literal: Any, is_preferred: bool) -> Label:
    return Label(tidy_label(literal.value), language_code(literal.language or ""), is_preferred)
