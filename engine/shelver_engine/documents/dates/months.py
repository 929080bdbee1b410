"""The names of the months, for reading dates and for naming folders and files."""

import unicodedata

_ABBREVIATED = {
    "english": "January February March April May June July August September October November "
    "December",
    "german": "Januar Februar März April Mai Juni Juli August September Oktober November Dezember",
    "french": "janvier février mars avril mai juin juillet août septembre octobre novembre "
    "décembre",
    "spanish": "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre "
    "diciembre",
    "italian": "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre "
    "novembre dicembre",
    "portuguese": "janeiro fevereiro março abril maio junho julho agosto setembro outubro "
    "novembro dezembro",
    "dutch": "januari februari maart april mei juni juli augustus september oktober november "
    "december",
    "swedish": "januari februari mars april maj juni juli augusti september oktober november "
    "december",
    "danish": "januar februar marts april maj juni juli august september oktober november december",
    "norwegian": "januar februar mars april mai juni juli august september oktober november "
    "desember",
}
# Several of these languages have one form for a date, and another for the month by itself.
_IN_FULL = {
    "polish": "styczeń luty marzec kwiecień maj czerwiec lipiec sierpień wrzesień październik "
    "listopad grudzień",
    "polish dates": "stycznia lutego marca kwietnia maja czerwca lipca sierpnia września "
    "października listopada grudnia",
    "czech dates": "ledna února března dubna května června července srpna září října listopadu "
    "prosince",
    "finnish dates": "tammikuuta helmikuuta maaliskuuta huhtikuuta toukokuuta kesäkuuta "
    "heinäkuuta elokuuta syyskuuta lokakuuta marraskuuta joulukuuta",
    "hungarian": "január február március április május június július augusztus szeptember "
    "október november december",
    "romanian": "ianuarie februarie martie aprilie mai iunie iulie august septembrie octombrie "
    "noiembrie decembrie",
    "turkish": "Ocak Şubat Mart Nisan Mayıs Haziran Temmuz Ağustos Eylül Ekim Kasım Aralık",
    "russian": "январь февраль март апрель май июнь июль август сентябрь октябрь ноябрь декабрь",
    "russian dates": "января февраля марта апреля мая июня июля августа сентября октября ноября "
    "декабря",
    "greek dates": "Ιανουαρίου Φεβρουαρίου Μαρτίου Απριλίου Μαΐου Ιουνίου Ιουλίου Αυγούστου "
    "Σεπτεμβρίου Οκτωβρίου Νοεμβρίου Δεκεμβρίου",
}
_OTHER_FORMS = {"janv": 1, "janner": 1, "febr": 2, "fevr": 2, "maerz": 3, "mrz": 3, "mrt": 3}
_OTHER_FORMS |= {"juil": 7, "sept": 9, "setiembre": 9}

MONTH_NAMES = {
    language: tuple(names.split()) for language, names in (_ABBREVIATED | _IN_FULL).items()
}


def folded(text: str) -> str:
    """In lower case and without accents, which recognition and file names often lose."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


_NUMBERS = _OTHER_FORMS | {
    folded(form): number
    for language, names in MONTH_NAMES.items()
    for number, name in enumerate(names, 1)
    for form in ((name, name[:3]) if language in _ABBREVIATED else (name,))
    if form != "jui"  # It begins both juin and juillet.
}


def month_number(word: str) -> int | None:
    return _NUMBERS.get(folded(word))
