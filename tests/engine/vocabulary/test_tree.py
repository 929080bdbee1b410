from itertools import pairwise

from shelver_engine.vocabulary.tree import ClassTree, lineage


def nested(*labels, is_path=True):
    lines = [lineage(label, is_path=is_path) for label in labels]
    return ClassTree.of(labels, {low: high for line in lines for high, low in pairwise(line)})


def test_folders_nest_and_a_folder_with_files_is_a_class_too():
    tree = nested("Money/Bank/Barclays", "Money/Tax", "Money", "Health")
    assert tree.roots == ("Health", "Money")
    assert tree.classes == ["Health", "Money", "Money/Bank/Barclays", "Money/Tax"]
    assert tree.ancestors("Money/Bank/Barclays") == ("Money", "Money/Bank")
    assert not tree.nodes["Money/Bank"].is_class
    assert tree.nodes["Money/Bank/Barclays"].name == "Barclays"
    assert list(tree.branch("Money/Bank")) == ["Money/Bank", "Money/Bank/Barclays"]
    assert tree.totals({"Money": 1, "Money/Tax": 2, "Money/Bank/Barclays": 4})["Money"] == 7


def test_a_table_label_is_split_only_at_an_arrow():
    tree = nested("TCP/IP", "Networks > TCP/IP", "TCP/IP > Routing", is_path=False)
    assert tree.roots == ("Networks", "TCP/IP")
    assert tree.nodes["Networks > TCP/IP"].name == "TCP/IP"
    assert tree.nodes["TCP/IP > Routing"].name == "Routing"


def test_a_label_with_an_empty_level_is_one_name():
    assert lineage("/etc", is_path=True) == ["/etc"]
    assert lineage("a//b", is_path=True) == ["a//b"]


def test_names_stand_as_people_order_them():
    labels = ["Box 10", "Zebra", "box 9", "Éclair", "Fig"]
    assert ClassTree.of(labels).classes == ["box 9", "Box 10", "Éclair", "Fig", "Zebra"]


def test_lc_numbers_stand_in_shelf_order():
    tree = ClassTree.of(["QA76.9", "QA9", "QA76.73", "Q335", "B105", "Fiction"], None, "lcc", 4)
    assert tree.classes == ["B105", "Q335", "QA9", "QA76.73", "QA76.9", "Fiction"]
    assert tree.ancestors("QA76.73") == ("Q-", "QA", "QA75-76", "QA76")
    assert ClassTree.of(["QA75-76"], None, "lcc").ancestors("QA75-76") == ("Q-", "QA")


def test_dewey_numbers_stand_under_their_ranges():
    tree = ClassTree.of(["598", "Fiction", "510", "004", "512"], None, "dewey", 3)
    assert tree.roots == ("0--", "5--", "Fiction")
    assert tree.nodes["51-"].children == ("510", "512")
    assert ClassTree.of(["510"], None, "dewey", 2).ancestors("510") == ("5--",)
