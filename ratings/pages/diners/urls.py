from django.contrib.auth import views as auth
from django.urls import path, re_path, reverse_lazy

from ratings.pages.diners import accounts, flags, photos, recovery, reviews, try_text
from ratings.pages.throttles import MAILING, SIGNING_IN, GivingPassword, SignUp, throttled

sign_in = auth.LoginView.as_view(template_name="diners/sign_in.html")
password = auth.PasswordChangeView.as_view(template_name="diners/password.html", success_url=reverse_lazy("account"))

urlpatterns = [
    path("account/", accounts.account, name="account"),
    path("account/sign-up/", throttled(SignUp, *MAILING)(accounts.SignUpView.as_view()), name="sign-up"),
    path("account/sign-in/", throttled(*SIGNING_IN)(sign_in), name="login"),
    path("account/sign-out/", auth.LogoutView.as_view(), name="logout"),
    path("account/password/", throttled(GivingPassword)(password), name="password"),
    path("account/forgotten/", recovery.forgotten, name="forgotten"),
    path("account/reset/<uidb64>/<token>/", recovery.ResetView.as_view(), name="reset"),
    path("account/email/", accounts.email, name="email"),
    path("account/email/<token>/", accounts.confirm_email, name="confirm-email"),
    path("account/token/", accounts.new_token, name="new-token"),
    path("account/delete/", accounts.delete_account, name="delete-account"),
    path("restaurants/<uslug:slug>/my-review/", reviews.own, name="own-review"),
    path("restaurants/<uslug:slug>/my-review/write/", reviews.write, name="write-review"),
    path("restaurants/<uslug:slug>/my-review/delete/", reviews.delete, name="delete-review"),
    path("flag/<int:pk>/", flags.flag, name="flag"),
    path("try/", try_text.try_text, name="try"),
    re_path(r"^photos/(?P<name>[-\w./]+)$", photos.photo, name="photo"),
]
