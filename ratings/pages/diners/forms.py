from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.forms import UserCreationForm
from django.core.files.uploadedfile import UploadedFile

from ratings.models import Photo, Review, User
from ratings.pages.parameters import RowsField
from ratings.pipeline.diners import LONGEST_REVIEW, NewPhoto
from ratings.pipeline.photos import PhotoError, reencode
from ratings.sources.limits import PHOTO_SIZE

PHOTOS_AT_ONCE = 3
LONGEST_CAPTION = 200
LONGEST_NOTE = 500


class TextField(forms.CharField):
    """Browsers count a line break as one character and send it as two."""

    def __init__(self, rows: int, **options: Any) -> None:
        super().__init__(widget=forms.Textarea({"rows": rows}), **options)

    def to_python(self, value: Any) -> str | None:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class PhotoField(forms.FileField):
    """Cleans to the bytes of a fresh JPEG."""

    def clean(self, data: Any, initial: Any = None) -> bytes | None:
        upload: UploadedFile[bytes] | None = super().clean(data, initial)
        try:
            return reencode(upload.read(PHOTO_SIZE + 1)) if upload else None
        except PhotoError as error:
            raise forms.ValidationError(str(error)) from error


class PhotoChoices(RowsField):
    def label_from_instance(self, obj: Photo) -> str:
        return obj.caption or "Photo with no caption"


class SignUpForm(UserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username"]
        labels = {"username": "Name"}
        help_texts = {"username": "Shown with your reviews. Letters, digits and . _ - only."}


def email_field(**options: Any) -> forms.EmailField:
    return forms.EmailField(max_length=254, widget=forms.EmailInput({"autocomplete": "email"}), **options)


class DinerSignUpForm(SignUpForm):
    """The email address is no field of the model here, since it is stored only once it is confirmed."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        if settings.MAIL:
            about = "Only for a link if you forget your password. It is never shown."
            self.fields["email"] = email_field(label="Email (optional)", required=False, help_text=about)


class ForgottenForm(forms.Form):
    email = email_field()


class PasswordForm(forms.Form):
    password = forms.CharField(strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"}))

    def __init__(self, user: User, data: Any) -> None:
        super().__init__(data)
        self.user = user

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")


class EmailForm(PasswordForm):
    def __init__(self, user: User, data: Any) -> None:
        super().__init__(user, data)
        if settings.MAIL:
            about = "Leave it empty to have none." if user.email else ""
            self.fields["email"] = email_field(required=not user.email, initial=user.email, help_text=about)
            self.order_fields(["email"])


class ReviewForm(forms.Form):
    text = TextField(
        rows=8,
        label="Your review",
        max_length=LONGEST_REVIEW,
        help_text="Name the dishes that you had, and say how they were. The scores come from your words.",
    )
    stars = forms.TypedChoiceField(
        choices=[("", "No stars"), *((n, "★" * n) for n in range(5, 0, -1))],
        coerce=int,
        empty_value=None,
        required=False,
    )
    remove = PhotoChoices(Photo.objects.none(), required=False, label="Remove", widget=forms.CheckboxSelectMultiple)

    def __init__(self, data: Any, files: Any, review: Review | None) -> None:
        stars = review and review.stars and round(review.stars)
        super().__init__(data, files, initial={"text": review and review.text, "stars": stars})
        if review:
            self.fields["remove"].queryset = review.photos.order_by("pk")  # type: ignore[attr-defined]
        for n in range(PHOTOS_AT_ONCE):
            picker = forms.FileInput({"accept": "image/jpeg,image/png,image/webp"})
            self.fields[f"photo{n}"] = PhotoField(label=f"Photo {n + 1}", required=False, widget=picker)
            self.fields[f"caption{n}"] = forms.CharField(
                label=f"What photo {n + 1} shows", required=False, max_length=LONGEST_CAPTION
            )

    def photo_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith(("photo", "caption"))]

    def new_photos(self) -> list[NewPhoto]:
        given = ((self.cleaned_data[f"photo{n}"], self.cleaned_data[f"caption{n}"]) for n in range(PHOTOS_AT_ONCE))
        return [NewPhoto(jpeg, caption) for jpeg, caption in given if jpeg]


class FlagForm(forms.Form):
    note = TextField(rows=3, label="What is wrong with it? (optional)", required=False, max_length=LONGEST_NOTE)


class SentenceForm(forms.Form):
    at = forms.IntegerField(required=False, min_value=0)


class TryForm(forms.Form):
    text = TextField(rows=6, label="A review, or just a sentence", max_length=LONGEST_REVIEW)
