"""How large a project may grow. Readers state the limits on single files."""

MAX_EXAMPLES = 1_000_000
MAX_LIST_ITEMS = 1_000_000
MAX_CLASSES = 5_000
MAX_RULES = 1_000
MAX_SUBJECT_LABELS = 3_000_000
