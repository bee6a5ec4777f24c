from django.http import HttpRequest
from ninja.errors import HttpError
from ninja.security import HttpBearer

from annotation.campaigns.models import Member, Role
from annotation.campaigns.tokens import member_with_token


class TokenRequest(HttpRequest):
    auth: Member


class Token(HttpBearer):
    """A token names its campaign, so no address does."""

    def __init__(self, *roles: Role) -> None:
        super().__init__()
        self.roles = roles

    def authenticate(self, request: HttpRequest, token: str) -> Member | None:
        member = member_with_token(token)
        if member and member.role not in self.roles:
            raise HttpError(403, f"This is for {' and '.join(f'{role}s' for role in self.roles)}.")
        return member


ORGANIZER, PARTICIPANT, EITHER = Token(Role.ORGANIZER), Token(Role.PARTICIPANT), Token(Role.ORGANIZER, Role.PARTICIPANT)
ZIP_ANSWER = {"responses": {200: {"description": "A zip archive", "content": {"application/zip": {}}}}}
