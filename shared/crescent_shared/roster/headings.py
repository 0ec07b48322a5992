"""What a heading says of its column. No list here is complete: an unknown word leads to a question."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal, NamedTuple

from crescent_shared.roster.cells import is_data, is_sentence, small_words

Role = Literal["name", "first", "last", "player", "other", "unknown"]


def _words(text: str) -> set[str]:
    """Without case, accents and punctuation. FirstName is two words."""
    parted = re.sub("(?<=[a-z]{2})(?=[A-Z][a-z])", " ", text).replace("Ф.И.О", "ФИО")
    return set(
        re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]|['’]s?", "", unicodedata.normalize("NFD", parted.casefold())))
    )


_NAME = _words("""
    name names namen nom noms nombre nombres nome naam namn navn nimi név jméno meno ime nume nama isim adı adınız имя
    имена ім'я όνομα ονοματεπώνυμο שם اسم الاسم نام 姓名 氏名 名前 お名前 이름 성명 фио піб зовут heißt fullname
""")
_FIRST = _words("firstname forename vorname prénom voornaam förnamn fornavn etunimi keresztnév imię prenume 名")
_LAST = _words("""
    lastname surname nachname familienname apellido apellidos cognome sobrenome achternaam efternamn etternavn
    efternavn sukunimi vezetéknév nazwisko příjmení priezvisko prezime soyad soyadı soyadınız фамилия фамилию прізвище
    επώνυμο 姓
""")
# These head the players too, but a cell may also hold one as an answer.
_PLAYER = _words("""
    player players participant participants entrant entrants competitor attendee attendees student students pupil
    member members nickname nicknames nick username handle alias gamertag pseudo spieler teilnehmer spitzname joueur
    joueurs jugador participante giocatore jogador speler deelnemer deelnemers zawodnik gracz hráč игрок игроки игрока
    игроков участник участники участника участников ученик ученика ник никнейм псевдоним гравець учасник учасники
    osallistujat pelaajat deltagare deltakere deltagere uczestnicy jugadores participantes partecipanti résztvevők
""")
# These rule a column out, even beside a word for a name.
_OTHER = _words("""
    email mail rating rtg elo club team phone mobile telephone telefon seed notes note comment comments id no nr
    number score points rank place grade class age date time timestamp city town country fed school company address
    status paid fee gender group section division category level role title ticket event file parent guardian coach
    teacher captain partner opponent emergency contact middle patronymic verein mannschaft klasse ort équipe ville
    equipo klub рейтинг клуб клуба команда команды почта телефон город класс школа школы группа возраст дата время
    очки место номер разряд тренер тренера родителя отчество комментарий
""")
_AND = _words("and und et y e i a и ve en та")
_FILLER = _AND | _words("""
    what is your the of or full first given last family please enter list display user preferred complete completo
    complet de famille ваше ваша ваши вас как полное список dein ihr wie du votre
""")
_TITLE = _words("""
    crescent cup tournament championship league open roster registration registrations signup signups turnier
    meisterschaft teilnehmerliste tournoi torneo turniej турнир турнира кубок чемпионат первенство список лига
""")
_TITLE_IN_PHRASE = _words("club players participants list игроков участников")  # "Club night", but not "Anna List"
_WAITING = _words("waiting waitlist reserve reserves maybe cancelled absent warteliste резерв запасные ожидания придут")
_LABEL = _WAITING | _words("""
    total totals grand sum count average summe gesamt totale razem итого всего table round page printed generated
    updated thanks end juniors seniors veterans adults children beginners advanced boys girls men women ladies u8 u10
    u12 u14 u16 u18 юниоры взрослые дети ветераны новички юноши девушки мужчины женщины стол лист не спасибо anonymous
    unknown none null nan tbd tba bye true false yes response ended night evening cards monday tuesday wednesday
    thursday friday saturday sunday понедельник вторник среда четверг пятница суббота воскресенье
""")
_PLACEHOLDERS = ("n/a", "-", "?", "first", "last", "first last")


class Heading(NamedTuple):
    role: Role
    is_plain: bool = False  # it has no word that we do not know

    @property
    def is_of_names(self) -> bool:
        return self.role not in ("other", "unknown")


@lru_cache(maxsize=1024)
def heading(cell: str) -> Heading:
    words, aside = _words(cell.partition("(")[0]), _words(cell.partition("(")[2])
    if is_data(cell) or not words:
        return Heading("unknown")
    is_plain = words <= _NAME | _FIRST | _LAST | _PLAYER | _OTHER | _FILLER
    is_name = bool(words & _NAME) or words in ({"first"}, {"last"})
    words |= aside & {"first", "last"}
    is_first = words & _FIRST or (is_name and words & {"first", "given"})
    is_last = words & _LAST or (is_name and words & {"last", "family", "famille"})
    # "Name and surname" and "Фамилия Имя" ask for both halves, but "Last name" for one.
    is_both = (is_first and is_last) or (is_name and words & (_FIRST | _LAST | _AND))
    if words & _OTHER and not (is_both and words & _LAST):
        return Heading("other", is_plain)
    if is_first or is_last or is_name:
        return Heading("name" if is_both else "first" if is_first else "last" if is_last else "name", is_plain)
    return Heading("player", True) if is_plain and words & _PLAYER and "last" not in words else Heading("unknown")


def is_title(text: str) -> bool:
    words = _words(text)
    telling = _TITLE | _TITLE_IN_PHRASE if small_words(text) else _TITLE
    return text.endswith(":") or text.startswith("# ") or (len(words) > 1 and bool(words & telling))


def is_label(text: str) -> bool:
    """Such as "Group B", "Total" or "Arbiter: Mary Oak"."""
    words = {word for word in _words(text) if len(word) > 1 and not word[0].isdecimal()} - _FILLER
    is_made_of_labels = bool(words) and words <= _LABEL | _OTHER | _NAME | _FIRST | _LAST | _TITLE
    return is_made_of_labels or is_title(text) or ": " in text or text.lower() in _PLACEHOLDERS


def is_no_name(text: str) -> bool:
    return not text or is_data(text) or is_label(text) or is_sentence(text)


def opens_waiting_list(text: str) -> bool:
    return bool(_words(text) & _WAITING)


def known_headings(cells: list[str]) -> int:
    """Nick alone is more often a player."""
    known = [cell for cell in cells if cell and (heading(cell).is_plain or heading(cell).is_of_names)]
    return 0 if [cell.lower() for cell in known] == ["nick"] else len(known)
