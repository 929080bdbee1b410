"""The Blend with the pretrained encoder, on a few papers such as a household keeps."""

import pytest

from shelver_engine.encoders.kept import KeptEncoder
from shelver_engine.methods.options import Options
from shelver_engine.suggestion import Status
from tests.engine.encoders.fakes import MemoryStore
from tests.engine.methods.corpora import suggested, trained

LETTERS = [
    "Dear customer, the interest rate on your savings account changes from {day} March.",
    "Dear customer, your current account went overdrawn on {day} May. A fee has been charged.",
    "Dear customer, your new debit card is enclosed. Use it with your account from {day} June.",
    "Dear customer, here is the statement of your account, with its balance on {day} July.",
]
GOODS = ["flour", "eggs", "soap", "milk", "apples", "tea", "rice", "butter", "sugar"]
RECIPES = [
    "Pancakes: whisk flour, eggs and milk until smooth. Fry in butter and serve warm with sugar.",
    "Apple crumble. 4 apples, 200 g flour, 100 g butter, 100 g sugar. Bake for 40 minutes.",
    "Lentil soup: soften an onion, add lentils and stock, simmer for half an hour and season.",
]
FOOTER = "Printed on recycled paper by Example Limited, registered office Mill Lane."
SUBJECTS = {
    "Physics": ["Quantum", "Optics", "Relativity", "Magnetism", "Acoustics"],
    "Biology": ["Genetics", "Botany", "Evolution", "Ecology", "Zoology"],
    "History": ["Napoleon", "Vikings", "Crusades", "Tudors", "Byzantium"],
}


@pytest.fixture(scope="module")
def encoder(real_encoder):
    return KeptEncoder(real_encoder, MemoryStore())


def papers(size):
    return {
        "Bank": [LETTERS[row % 4].format(day=10 + row) for row in range(size)],
        "Receipts": [
            f"Corner Shop receipt. {GOODS[row % 9]} 1.{10 + row} {GOODS[row * 2 % 7]} 2.49 "
            f"Total 3.{59 + row} VAT included. Paid in cash. Thank you for shopping with us."
            for row in range(size)
        ],
    }


@pytest.mark.parametrize("size", [3, 8, 30])
def test_letters_and_receipts_are_sure_and_recipes_are_not(encoder, size):
    model = trained(papers(size), Options(), encoder)
    letter = "Dear customer, we have raised the overdraft limit on your account."
    receipt = "Village Store receipt. Bread 1.20, cheese 3.10. Total 4.30, paid by card. Thank you."
    usual = [texts[-1] for texts in papers(size + 1).values()]
    answers = suggested(model, [*usual, letter, receipt, *RECIPES], encoder)
    assert [each.ranking[0].label for each in answers[:4]] == ["Bank", "Receipts"] * 2
    assert [each.status for each in answers[:2]] == [Status.SURE] * 2
    assert all(each.stranger.chance < 0.5 for each in answers[2:4])
    assert all(
        each.stranger.chance > 0.99 and "fits no class" in each.reason for each in answers[4:]
    )


def test_a_german_recipe_is_not_sure_though_all_german_is_alike_to_the_encoder(encoder):
    bank = "Sehr geehrter Kunde, die {} für Ihr Konto bei unserer Bank ändern sich im Mai."
    doctor = "Der Befund der {} ist unauffällig. Bitte kommen Sie zur Kontrolle in die Praxis."
    corpus = {
        "Bank": [bank.format(word) for word in ("Zinsen", "Gebühren", "Regeln", "Karten")],
        "Arzt": [doctor.format(word) for word in ("Lunge", "Leber", "Haut", "Blutprobe")],
    }
    model = trained(corpus, Options(language="german"), encoder)
    recipe = "Die Eier mit dem Zucker schaumig schlagen, das Mehl unterheben und im Ofen backen."
    answers = suggested(model, [doctor.format("Niere"), recipe], encoder)
    assert [each.status for each in answers] == [Status.SURE, Status.UNSURE]


def test_a_shared_footer_alone_is_not_sure(encoder):
    corpus = {
        subject: [f"{words[row % 5]}, part {10 + row}. {FOOTER}" for row in range(size)]
        for (subject, words), size in zip(SUBJECTS.items(), (60, 20, 20), strict=True)
    }
    model = trained(corpus, Options(), encoder)
    answers = suggested(model, [FOOTER, f"{FOOTER} Page 12 of 14"], encoder)
    assert [each.status for each in answers] == [Status.UNSURE] * 2


def test_words_that_no_example_holds_and_a_class_without_examples(encoder):
    model = trained(SUBJECTS | {"Cookery": []}, Options(), encoder)
    titles = ["Lasers and photons", "Bacteria", "The Roman Empire", "Baking bread and cakes"]
    answers = suggested(model, titles, encoder)
    assert [each.ranking[0].label for each in answers] == [*SUBJECTS, "Cookery"]
    assert answers[-1].status == Status.UNSURE


def test_a_relevant_word_counts_for_its_class_though_the_others_say_more(encoder):
    corpus = SUBJECTS | {"Computing": ["Programming", "Algorithms", "Compilers", "Databases"]}
    model = trained(corpus, Options(), encoder)
    explanation = model.explain("Advanced Java Programming", None, encoder)
    assert explanation.label == "Computing"
    assert {each.word: each.weight for each in explanation.words}["Java"] > 0
