"""What surrounds a story without being part of it: datelines, captions, credits and notes."""

import re

import regex

DASH = r"(?:--|[-–—_])"
NAME = r"\p{Lu}[\p{L}.'’-]{0,25}+(?: (?:\p{Lu}[\p{L}.'’-]{0,25}+|d[aeo]s?|del|la|of)){0,3}"
CAPITALS = r"\p{Lu}[\p{Lu}.'’/-]{2,25}+(?: \p{Lu}[\p{Lu}.'’/-]{0,25}+){0,4}"
REGION_AND_DAY = rf"(?:, (?:\d\d? )?(?:{NAME}|\p{{Ll}}{{3,9}}\.?)(?: \d\d?)?(?:,? \d{{4}})?){{0,3}}"
AGENCY = r"\( ?(?i:ap|afp|reuters|cnn\w*|xinhua|upi|dpa|efe|ansa|lusa|pti|bloomberg|kyodo|yonhap|tass) ?\)"
OPENING = r"(?=[\p{Lu}\d\"'`“‘«¿¡])"
DATELINE = regex.compile(
    rf"(?:[\p{{L}}\d.,'’/-]{{1,25}} ){{0,6}}?{AGENCY}\.? ?{DASH} ?"
    rf"|(?:(?:{NAME}|\p{{Ll}}+(?: ,? ?\p{{Ll}}+)?){REGION_AND_DAY} )?{AGENCY}:? ?(?(?<=\w \(\w+\):? ?){OPENING})"
    rf"|(?:{NAME}{REGION_AND_DAY} )?\({NAME}\) ?{DASH} ?{OPENING}"
    rf"|{CAPITALS}{REGION_AND_DAY} (?:\({NAME}\)|/[\w -]{{3,40}}/) ?{DASH} ?{OPENING}"
    rf"|\p{{Lu}}[\p{{L}}., ]{{2,40}}--\({NAME}\)--"
    rf"|{CAPITALS}, [^—]{{3,20}} {DASH} (?:РИА Новости|ТАСС|Интерфакс)\. "
    r"|(?:UPDATE|WRAPUP) \d+ ?- ?|(?:[\p{Lo}\p{M}]{2,20} ){1,3}\([\p{Lo}\p{M} ]{2,20}\) [-–—] |【[^】]{1,20}】 ?"
    rf"|{CAPITALS}{REGION_AND_DAY}(?: {DASH} ?|--|[–—] ?|: ){OPENING}"
    r"|[\p{Han}\d]{2,20}日[电電][ ，]?(?:[（(][^）)]{1,30}[）)] ?)?"
)
# In mixed case, only the place in the document tells it from a sentence with a dash or a colon.
FIRST_DATELINE = regex.compile(rf"{NAME}{REGION_AND_DAY}(?:\.? {DASH} {OPENING}(?!.{{0,80}} {DASH} )|: (?=\p{{Lu}}))")
NOTE = regex.compile(r"\[[^\[\]]{0,30}?(?:note|illustration|footnote)[^\[\]]{0,1000}\] ?", regex.IGNORECASE)
BULLET = regex.compile(r"(?:[-–•*·▪]|\d{1,2}[.)]) (?=\w)")
CAPTION = re.compile(
    r"\W{0,2}(?:(?:file |ap )?(?:photos?|photograph|fotos?|picture|image|imagem|imagen|bild|caption|legenda|graphic"
    r"|credit|source|fonte|fuente|quelle|pictured|read more|related|editor['’]s note)(?: \d+)? ?:|(?:photo|map|chart),"
    r"|fig(?:ure|\.) \d+ ?[:.]|(?:image|media) (?:caption|copyright)|copyright (?:©|\(c\)|\d{4}))",
    re.IGNORECASE,
)
ASIDE = re.compile(
    r"\( ?(?:(?:ap|file) photo|photo ?(?:by|:)|foto ?:|pictured\b|(?:additional )?(?:reporting|editing) by "
    r"|(?:far |second |top |bottom )?"
    r"(?:left|right|centre|center|above|below|inset|shown) ?\))|getty images|©|all rights reserved|click here"
    r"|(?:,| is| are) (?:pictured|seen here|shown here)\b"
    r"|scroll down for|contributed (?:to this (?:report|story|article)|reporting)"
    r"|(?:sign up for|subscribe to) our |follow us on "
)


def without_lead_in(passage: str, is_first: bool) -> str:
    for pattern in [NOTE, BULLET, DATELINE] + [FIRST_DATELINE] * is_first:
        if found := pattern.match(passage):
            passage = passage[found.end() :]
    return passage


def is_caption(passage: str) -> bool:
    return CAPTION.match(passage) is not None


def is_aside(sentence: str) -> bool:
    """Whether a sentence speaks of a picture or of the page."""
    return ASIDE.search(sentence.lower()) is not None
