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
