"""Model-written words that say what a date is the date of. They match folded text."""

import re


def _any_of(words: str, before: str = r"\b", after: str = r"\b") -> re.Pattern[str]:
    return re.compile(f"{before}(?:{'|'.join(words.split())}){after}".replace("_", r"[ .'’]*"))


_KINDS = (
    "invoice bill billing statement issue issuing letter document notice receipt report credit_note"
    " tax payslip quote quotation rechnungs? beleg ausstellungs auszugs? brief dokumenten"
    " erstellungs bescheid abrechnungs? factuur factur[ae] facturation faktura fattura fatura"
    " emission emision emissione emissao expedicion edition releve documento wystawienia vystaveni"
)
_KIND = "|".join(_KINDS.split())
_DATE = "date|datum|fecha|data|dato"

OWN = _any_of(
    f"(?:{_KIND})_(?:{_DATE})"
    f" (?:{_DATE})_(?:of|de|di|del|der|da|du|d)?_(?:la|the|this)?_(?:{_KIND})"
    " tax_point dagtekening date_(?:issued|sent)"
)
# Before such a label, these make it another document's: "Next bill date".
ANOTHER = _any_of("next last previous prior first original policy card passport", after=" $")
ISSUED = _any_of(
    r"(?:issued|printed|prepared|generated|signed|billed)(?:_on)? pay_date"
    r" (?:erstellt|ausgestellt|gedruckt)_am (?:emise?|etablie?|editee?)_le emitid[oa]_e[lm]"
    r" fait_a_\w+,?_le",
    after=r"\W*$",
)
DATE_WORD = _any_of(rf"\w*datum {_DATE} dated datert paivamaara pvm tarih tarihi дата kelt")
# The document itself, as in "Invoice 17 of 3 March".
KIND_OF = re.compile(
    rf"\W*(?:(?:your|ihre?|votre|su|uw) )?(?!letter|brief)(?:{_KIND}|kontoauszug)\b"
    r"\D{0,24}[\w/-]*\W*\b(?:of|dated|vom|du|del|de|van|z dnia)\W*$"
)
_ABOUT_OTHER = _any_of(
    r"due overdue payable deadline birth\w* born d_o_b expir\w* exp valid\w* effective start\w*"
    r" begin\w* ends ending ended period next last previous renew\w* deliver\w* shipped shipping"
    r" dispatch\w* appointment depart(?:s|ure|ing)? arriv\w* check-?_(?:in|out) join\w* hired?"
    r" matur\w* reading admi(?:tted|ssion) incident accident loss will shall revised rev sort_code"
    r" version travel event your_\w+_(?:of|dated)"
    r" \w*fallig\w* zahlbar \w*ziel spatestens \w*frist geb gebo\w+ geburts\w+ gultig\w*"
    r" \w*zeitraum liefer\w* leistungs\w+ \w*beginn \w{4,}ende \w*termin nachste\w* letzte\w*"
    r" eintritt\w* wird werden ihre?[mn]?_\w+_vom"
    r" echeance limite jusqu\w* partir compter naissance nee?_le periode livraison prochaine?"
    r" preleve\w* effet rendez-vous votre_\w+_du"
    r" venc\w* nacim\w+ nascim\w+ nacid[oa] periodo entrega caducidad scadenza nascita nat[oa]_il"
    r" consegna verval\w* uiterlijk geldig lever\w* ingangs\w+"
    r" forfal\w+ senast fodt fodd platnosci splatnosti urodzenia narozeni erapaiva"
)
# Words so common that they count only straight before the date.
_LEADING_TO_OTHER = _any_of(
    "by before until till through thru to from since after between end ship bis ab seit zum avant"
    " depuis hasta desde antes ate entro dal fino voor tot vanaf",
    after=r"(?: (?:the|date|dem|le|el|del|il|al|\w+day))?\W*$",
)
OTHER = re.compile(f"{_ABOUT_OTHER.pattern}|{_LEADING_TO_OTHER.pattern}")
PREPOSITION = _any_of("on of at for in am vom im le du en el del il op em na", after=r"\W*$")
# What may stand before a letter's date on its line: a place, a weekday, an article.
DATELINE = re.compile(
    r"\W*(?:(?:[^\W\d]+[ .'’/-]{0,2}){1,4},\s*){0,2}"
    r"(?:(?:\w+day|mon|tue|wed|thu|fri|sat|sun|\w+tag|mittwoch|den|der|le|el|a|li|il|the|dnia|dne)"
    r"\b\W*){0,2}$"
)
WEEKDAY = re.compile(
    r"\b(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?|the)\W*$"
)
RANGE = re.compile(r"\s*(?:[-–—]|to|until|till|through|thru|and|bis(?: zum)?|au|al?|t/m|tot)\s*")
RANGE_START = re.compile(rf"(?<!\d)\d\d?(?:st|nd|rd|th|er|\.)?(?: [^\W\d]{{3,9}})?{RANGE.pattern}$")
