"""Made-up texts for check_main_job.py. They test that a copy works, and measure no accuracy."""

import random

_WORDS = {
    "Bank": "account balance interest loan deposit statement overdraft savings credit payment",
    "Health": "doctor patient clinic blood prescription symptom hospital vaccine nurse treatment",
    "Recipes": "flour butter oven onion simmer garlic bake sauce pepper dough",
}
CLASSES = tuple(_WORDS)

# These share no word with the examples, so only their meaning can place them.
PARAPHRASES = {
    "Bank": "Money funds mortgage debt",
    "Health": "Physician diagnoses illness",
    "Recipes": "Cooking tasty soup",
}
# For the multilingual encoder. The new titles share no word with the examples.
GERMAN_EXAMPLES = {
    "1": "Die Zinsen für das Konto bei der Sparkasse",
    "2": "Der Arzt untersucht einen Kranken in seiner Praxis",
    "3": "Einen Kuchen mit Mehl und Eiern backen",
}
GERMAN_PARAPHRASES = ("Schulden tilgen", "Fieber senken", "Suppe würzen")


def text_about(label: str, number: int) -> str:
    return " ".join(random.Random(f"{label} {number}").sample(_WORDS[label].split(), 7))
