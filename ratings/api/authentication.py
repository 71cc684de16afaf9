from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from ratings.models.users import User, digest


class DigestedToken(TokenAuthentication):
    """The only way in. A session cookie counts for nothing here, so no other site can act in a diner's name."""

    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        if user := User.objects.filter(token_digest=digest(key), is_active=True).first():
            return user, None
        raise AuthenticationFailed("This token is not valid. Make a new one on your account page.")
