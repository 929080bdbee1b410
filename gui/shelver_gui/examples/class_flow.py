"""Adding, renaming, merging, describing and excluding classes."""

from pathlib import Path

from shelver_gui.dialogs.class_picker import ClassPicker
from shelver_gui.session.flow import Flow
from shelver_gui.widgets.questions import ask_text, choose_file, confirm


class ClassFlow(Flow):
    def add(self) -> None:
        def named(text: str) -> None:
            names = [line for line in text.splitlines() if line.strip()]
            self.session.edit(self.tr("adding classes"), lambda: self.project.classes.add(names))

        question = self.tr("Name your classes, one on each line, such as Insurance or Recipes.")
        ask_text(self.window, self.tr("Add classes"), question, "", named, lines=True)

    def rename(self, name: str) -> None:
        def renamed(new: str) -> None:
            other = self.session.overview.book.present(new)
            if other != name and other in self.session.overview.classes:
                self.merge(name, other)
            else:
                self._rename(self.tr("renaming"), name, new)

        question = self.tr("A new name for “{}”. Its folder keeps the old one.").format(name)
        ask_text(self.window, self.tr("Rename class"), question, name, renamed)

    def choose_merge(self, name: str) -> None:
        ClassPicker(self.window, self.session.overview, "", lambda it: self.merge(name, it.label))

    def merge(self, name: str, into: str) -> None:
        confirm(
            self.window,
            self.tr("Merge “{}” into “{}”?").format(name, into),
            self.tr("Their examples become one class. No file is moved, and you can undo this."),
            self.tr("Merge"),
            lambda: self._rename(self.tr("merging"), name, into),
        )

    def describe(self, name: str) -> None:
        def described(text: str) -> None:
            self.session.edit(
                self.tr("describing"), lambda: self.project.classes.describe({name: text})
            )

        question = self.tr("What belongs in “{}”? A few words help most while it has few examples.")
        known = self.session.overview.book.description(name)
        ask_text(
            self.window,
            self.tr("Describe class"),
            question.format(name),
            known,
            described,
            lines=True,
        )

    def exclude(self, name: str, excluded: bool) -> None:
        title = self.tr("excluding") if excluded else self.tr("including")
        self.session.edit(title, lambda: self.project.classes.exclude(name, excluded))

    def delete(self, name: str) -> None:
        self.session.edit(self.tr("deleting"), lambda: self.project.classes.delete(name))

    def choose_captions(self) -> None:
        choose_file(
            self.window, self.tr("A table of classes and their captions"), self.load_captions
        )

    def load_captions(self, path: Path) -> None:
        def done(count: int) -> None:
            text = self.tr("Loaded 1 caption.") if count == 1 else self.tr("Loaded {:,} captions.")
            self.window.tell(text.format(count), "good")

        self.session.work(
            self.tr("Reading the captions"),
            lambda progress: self.project.classes.load_captions(path, progress),
            done,
        )

    def _rename(self, title: str, name: str, new: str) -> None:
        self.session.edit(title, lambda: self.project.classes.rename(name, new))
