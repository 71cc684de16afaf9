from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed, Throttled
from rest_framework.request import Request

from ratings.models.users import User, digest
from ratings.pages.throttles import WrongToken


class DigestedToken(TokenAuthentication):
    """The only way in. A session cookie counts for nothing here, so no other site can act in a diner's name."""

    def authenticate(self, request: Request) -> tuple[User, None] | None:
        """The usual limits come after this, so a wrong token would never meet them."""
        try:
            return super().authenticate(request)
        except AuthenticationFailed as error:
            if not (limit := WrongToken()).allow_request(request):
                raise Throttled(limit.wait(), "Too many wrong tokens have come from this address.") from error
            raise

    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        if user := User.objects.filter(token_digest=digest(key), is_active=True).first():
            return user, None
        raise AuthenticationFailed("This token is not valid. Make a new one on your account page.")
