"""What a project's language means for reading its documents."""

# Keyed by the Snowball stemmers' names.
TESSERACT_NAMES = {
    "arabic": "ara",
    "danish": "dan",
    "dutch": "nld",
    "english": "eng",
    "finnish": "fin",
    "french": "fra",
    "german": "deu",
    "hungarian": "hun",
    "italian": "ita",
    "norwegian": "nor",
    "portuguese": "por",
    "romanian": "ron",
    "russian": "rus",
    "spanish": "spa",
    "swedish": "swe",
}

# Where text files from before Unicode are not in the Western code page.
CODE_PAGES = {"arabic": "cp1256", "hungarian": "cp1250", "romanian": "cp1250", "russian": "cp1251"}
