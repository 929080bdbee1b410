"""Deciding where each file goes and under what name. Nothing here changes a disk."""

import functools
import os
import stat
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from shelver_engine.counting import counted
from shelver_engine.documents import packages
from shelver_engine.errors import ShelverError
from shelver_engine.filing.content import Stamp, stamp_of
from shelver_engine.filing.duplicates import FiledDocuments
from shelver_engine.filing.lengths import excess
from shelver_engine.filing.names import MAX_NAME_BYTES, ClassFolders, FreeNames, portable_name
from shelver_engine.filing.reasons import reason
from shelver_engine.progress import Progress
from shelver_engine.stored_paths import shown

IN_PLACE = "Already in this folder."


@dataclass(frozen=True, slots=True)
class Request:
    item_id: int
    source: Path
    label: str
    folder: Path | None = None  # The class's own folder among the example folders.
    levels: tuple[str, ...] = ()  # The nested folders of a class such as Tax/2024.
    name: str | None = None  # The user's choice of a new name.
    included: bool | None = None  # The user's choice. Without one, all but duplicates go.
    base: Path | None = None  # Must exist, and holds `folder`. By default, that folder's parent.
    proposed_name: str | None = None  # By a pattern.
    duplicate_of: Path | None = None
    question: str | None = None  # Why a person must first choose its folder.

    @property
    def wanted_name(self) -> str:
        return self.name or self.proposed_name or self.source.name


@dataclass(frozen=True, slots=True)
class Step:
    request: Request
    target: Path
    duplicate_of: Path | None = None
    problem: str | None = None  # Why the step cannot be included.
    included: bool = False
    companions: tuple[str, ...] = ()  # The names, beside the source, that travel with it.
    stamp: Stamp | None = None
    blocked: bool = False  # The problem lies with the folder, not with the file.
    makes_folder: bool = False

    @property
    def in_place(self) -> bool:
        return self.problem == IN_PLACE


@dataclass(frozen=True)
class Plan:
    steps: tuple[Step, ...]  # One for each request, in their order.
    root: Path | None
    copy: bool

    @property
    def included(self) -> list[Step]:
        return [step for step in self.steps if step.included]

    @property
    def obstacle(self) -> str | None:
        """The first reason why a class's folder cannot take its files."""
        return next((step.problem for step in self.steps if step.blocked), None)


def make_plan(
    requests: Iterable[Request], root: Path | None, copy: bool, progress: Progress
) -> Plan:
    """Plan to file under `root`, or without one into each request's own folder."""
    if root is not None:
        root = Path(os.path.realpath(root))
        if obstacle := _obstacle(root):
            raise ShelverError(obstacle)
    requests = list(requests)
    survey = _Survey(requests, root, copy, progress)
    steps = []
    for done, request in enumerate(requests):
        progress.report("Planning", done, len(requests))
        steps.append(survey.step(request))
    steps = _with_free_names(_without_overlaps(steps), progress)
    return Plan(tuple(map(_within_length, steps)), root, copy)


def renamed(request: Request, name: str) -> Request:
    """The request with another file name. The extension stays, so that the file still opens."""
    name = name.strip()
    if not name:
        raise ShelverError("A file needs a name.")
    suffix = request.source.suffix
    whole = name if name.lower().endswith(suffix.lower()) else name + suffix
    if len(os.fsencode(whole)) > MAX_NAME_BYTES:
        raise ShelverError(f"This name is too long: disks allow {MAX_NAME_BYTES} bytes.")
    if portable_name(whole) != whole:
        raise ShelverError(
            f"“{name}” cannot be a file's name. Avoid / \\ : * ? \" < > |, a dot at either end, "
            "and names that Windows reserves, such as CON."
        )
    return replace(request, name=whole)


def with_included(plan: Plan, rows: Iterable[int], included: bool) -> Plan:
    """The plan with steps put in or left out. No name changes, and a problem keeps a step out."""
    steps = list(plan.steps)
    for row in rows:
        if steps[row].problem is None:
            request = replace(steps[row].request, included=included)
            steps[row] = replace(steps[row], request=request, included=included)
    return replace(plan, steps=tuple(steps))


def _nearest_existing(folder: Path) -> Path | None:
    return next((path for path in (folder, *folder.parents) if os.path.lexists(path)), None)


def _write_protection(folder: Path) -> str | None:
    nearest = _nearest_existing(folder) or folder
    return None if os.access(nearest, os.W_OK) else f"The folder “{shown(nearest)}” is read-only."


def _obstacle(folder: Path) -> str | None:
    nearest = _nearest_existing(folder)
    if nearest is None:
        return f"The disk of “{shown(folder)}” is not connected."
    if not os.path.isdir(nearest):  # noqa: PTH112 (`Path.is_dir` raises on a closed folder)
        return f"“{shown(nearest)}” is not a folder, so nothing can be filed there."
    return None


def _is_alone(page: Path, companions: Sequence[str]) -> bool:
    """Whether a page has a folder to itself, as it gets when its name is taken."""
    return {path.name for path in page.parent.iterdir()} <= {page.name, *companions}


def _sharing_page(page: Path) -> Path | None:
    """`a.htm` beside `a.html`, which would lose `a_files` if that were moved."""
    others = (page.with_suffix(ending) for ending in packages.WEB_PAGE_EXTENSIONS)
    return next((other for other in others if other.is_file() and not other.samefile(page)), None)


class _Survey:
    """Looks at the disk for one plan, and at each folder once."""

    def __init__(
        self, requests: Sequence[Request], root: Path | None, copy: bool, progress: Progress
    ) -> None:
        self._root = root
        self._copy = copy
        self._progress = progress
        self._class_folders = ClassFolders(root) if root else None
        self._real = functools.cache(lambda folder: Path(os.path.realpath(folder)))
        self._exists = functools.cache(os.path.lexists)
        self._enclosing = functools.cache(packages.enclosing_document)
        self._destination = functools.cache(self._find_destination)
        self._sources = {self._real(each.source.parent) / each.source.name for each in requests}
        self._filed: dict[Path, FiledDocuments] = {}

    def step(self, request: Request) -> Step:
        """The request's step, with the name that it would like to have."""
        # Undo must find the way back even if a link on the way is changed or removed.
        request = replace(request, source=self._real(request.source.parent) / request.source.name)
        if request.question:
            return Step(request, request.source, request.duplicate_of, request.question)
        where = (request.label, request.levels, request.folder, request.base)
        folder, problem = self._destination(*where)
        if folder is None:
            return Step(request, request.source, problem=problem, blocked=True)
        target = folder / request.wanted_name
        if problem:
            return Step(request, target, problem=problem, blocked=True)
        try:
            return self._examine(request, folder, target)
        except (OSError, ShelverError) as error:
            return Step(request, target, problem=reason(error))

    def _find_destination(
        self, label: str, levels: tuple[str, ...], own: Path | None, base: Path | None
    ) -> tuple[Path | None, str | None]:
        root = self._root
        if own and self._real(own.parent) == root and os.path.lexists(own):
            folder = self._real(own.parent) / own.name  # A renamed class keeps its old folder.
        elif own and base and root and root in own.parents and root.is_relative_to(base):
            folder = own
        elif self._class_folders:
            folder = self._class_folders.find(label, levels)
        elif own is None:
            return None, "This class has no example folder. File it into another folder."
        elif not os.path.lexists(base or own.parent):
            return own, f"The example folder “{shown(own)}” cannot be found."
        else:
            folder = own.absolute()
        return folder, _obstacle(folder) or _write_protection(folder)

    def _examine(self, request: Request, folder: Path, target: Path) -> Step:
        source = request.source
        status = source.lstat()
        if stat.S_ISLNK(status.st_mode):
            raise ShelverError("This is a link. File the document that it points to.")
        if stat.S_ISDIR(status.st_mode):
            if self._real(folder).is_relative_to(self._real(source)):
                raise ShelverError("A folder cannot be filed inside itself.")
        elif not stat.S_ISREG(status.st_mode):
            raise ShelverError("This is not an ordinary file.")
        if whole := self._enclosing(source.parent):
            raise ShelverError(f"This is a part of “{shown(whole.name)}”, which stays together.")
        companions = tuple(path.name for path in packages.companions(source))
        home = source.parent
        if companions and home.parent == self._real(folder) and _is_alone(source, companions):
            home = home.parent
        if home == self._real(folder) and target.name == source.name:
            return Step(request, source, problem=IN_PLACE)
        if companions and not self._copy and (other := _sharing_page(source)):
            name = shown(other.name)
            raise ShelverError(f"“{name}” uses the same pictures, so this page can only be copied.")
        if folder not in self._filed:
            self._filed[folder] = FiledDocuments(self._real(folder), self._sources, self._progress)
        twin = self._filed[folder].twin(source, status, companions) or request.duplicate_of
        included = twin is None if request.included is None else request.included
        step = Step(request, target, twin, None, included, companions, stamp_of(status))
        return step if self._exists(folder) else replace(step, makes_folder=True)


def _without_overlaps(steps: list[Step]) -> list[Step]:
    """Leave out a file that is listed twice, or that is part of another step's document."""
    owners: dict[Path, Step] = {}
    for step in steps:
        for name in step.companions:
            owners.setdefault(step.request.source.with_name(name), step)
    for step in steps:
        owners.setdefault(step.request.source, step)

    @functools.cache
    def owner_around(folder: Path) -> Step | None:
        return next((owners[path] for path in (folder, *folder.parents) if path in owners), None)

    def checked(step: Step) -> Step:
        source = step.request.source
        owner = owner_around(source.parent) or owners[source]
        if owner is step or step.problem:
            return step
        problem = f"This is filed together with “{shown(owner.request.source.name)}”."
        return replace(step, problem=problem, included=False)

    return [checked(step) for step in steps]


def _within_length(step: Step) -> Step:
    if step.problem or not (over := excess(step.request.source, step.target, step.companions)):
        return step
    problem = (
        f"The new path is {counted(over, 'character')} too long for Windows. "
        "Shorten the name of the file or of a folder."
    )
    return replace(step, problem=problem, included=False)


def _with_free_names(steps: list[Step], progress: Progress) -> list[Step]:
    """Steps that are left out get names too, so that including one later changes no other."""
    names = FreeNames()
    for included in (True, False):
        # Whatever can keep its name does, before any number is handed out.
        crowded = []
        for row, step in enumerate(steps):
            if step.included == included and step.problem is None:
                progress.check()
                name = step.target.name
                nested = step.companions and name != step.request.source.name
                if nested or not names.claim(step.target.parent, (name, *step.companions)):
                    crowded.append(row)
        for row in crowded:
            progress.check()
            step = steps[row]
            target = names.claim_place(
                step.target.parent, step.target.name, step.request.source.name, step.companions
            )
            steps[row] = replace(step, target=target)
    return steps
