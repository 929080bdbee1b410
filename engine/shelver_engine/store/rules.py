"""What a person simply knows about documents."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from shelver_engine.store.table import Table
from shelver_engine.vocabulary.labels import NONE_OF_THESE


@dataclass(frozen=True)
class Rule:
    """A document that meets all the conditions that are not empty gets the class."""

    label: str = NONE_OF_THESE  # That one leaves the document alone.
    text: str = ""
    sender: str = ""
    name: str = ""
    types: str = ""  # Extensions, such as "jpg, png".

    @property
    def leaves_alone(self) -> bool:
        return self.label == NONE_OF_THESE

    @property
    def conditions(self) -> str:
        """In words. Empty if it has none."""
        parts = (
            ("the sender is “{}”", self.sender),
            ("the text contains “{}”", self.text),
            ("the file’s name contains “{}”", self.name),
            ("the type is {}", self.types),
        )
        return " and ".join(words.format(given.strip()) for words, given in parts if given.strip())


class RuleTable(Table):
    def load(self, names: Mapping[int, str]) -> tuple[Rule, ...]:
        """In the order in which they are tried."""
        rows = self._rows("SELECT class_id, text, sender, name, types FROM rules ORDER BY id")
        return tuple(Rule(names.get(row[0], NONE_OF_THESE), *row[1:]) for row in rows)

    def save(self, rules: Sequence[Rule], class_ids: Mapping[str, int]) -> None:
        self._write("DELETE FROM rules")
        self._write_many(
            "INSERT INTO rules (class_id, text, sender, name, types) VALUES (?, ?, ?, ?, ?)",
            [(class_ids.get(it.label), it.text, it.sender, it.name, it.types) for it in rules],
        )
