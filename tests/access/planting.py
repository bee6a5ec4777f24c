"""Every text of the campaign is a secret that can be searched for, and does harm unless it is kept as text.

Visitors go by letters:
    O  the organizer                      P  a participant, who is also given peers to mark
    A  an assessor with every task        R  a participant of a rival team
    I  an assessor without a task         X  an organizer who has been removed
    S  someone who is signed out          N  the organizer of another campaign
"""

import re

EVERYONE, SIGNED_IN, MEMBERS = "OAIPRXNS", "OAIPRXN", "OAIPR"
HARM = "<zqtag>\" zqattribute=\"' zqattribute='&\x1b$\\zq$/../\r\n@{{x}}"
GRADE_OF_ANOTHER = 7391.25

# Who may know each secret before the release, and who may learn it then.
KNOWN_TO = {
    "public": (EVERYONE, ""),
    "typed": (EVERYONE, ""),  # what the visitor has just sent
    "campaign": (MEMBERS, ""),
    "topic": (MEMBERS, ""),
    "document": (MEMBERS, ""),
    "corpus": ("OAI", ""),
    "drafttopic": ("OA", ""),
    "question": ("OA", "PR"),
    "reference": ("OA", "PR"),
    "unseenreference": ("O", "PR"),  # on a topic for which A has yet to write one
    "draft": ("A", ""),
    "anothersdraft": ("", ""),
    "scu": ("OA", "PR"),
    "unfinishedscu": ("OA", ""),
    "comment": ("OA", ""),
    "grade": ("O", "PR"),
    "assessor": ("OA", ""),
    "colleague": ("O", ""),
    "person": ("O", ""),
    "team": ("OP", ""),
    "rival": ("OR", ""),
    "run": ("OAP", "R"),
    "rivalrun": ("OAR", "P"),
    "runcode": ("O", "PR"),  # which would tell a judge who wrote a summary
    "runname": ("O", ""),  # of an imported run
    "release": ("O", "PR"),
    "organizing": ("O", ""),
    "invitation": ("O", ""),
    "applicant": ("O", ""),
}
SECRET = re.compile(rf"zq({'|'.join(KNOWN_TO)})qz|{re.escape(str(GRADE_OF_ANOTHER))}".encode())


def word(secret):
    assert secret in KNOWN_TO
    return f"zq{secret}qz"


def planted(secret):
    return f"={word(secret)} {HARM}"


def file_name(secret):
    """Django drops slashes and control characters from an upload's name."""
    return f'={word(secret)} <zqtag>" zqattribute="; é.jsonl'


def secrets_in(content):
    return {name.decode() or "grade" for name in SECRET.findall(content.lower())}


def may_know(visitor, secret, is_released):
    before, after = KNOWN_TO[secret]
    return visitor in before or (is_released and visitor in after)


TYPED = planted("typed")
