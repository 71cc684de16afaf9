from django.contrib.auth import views as auth
from django.urls import path, re_path, reverse_lazy

from ratings.pages.diners import accounts, flags, photos, reviews, try_text
from ratings.pages.throttles import SignIn, SignUp, throttled

sign_in = auth.LoginView.as_view(template_name="diners/sign_in.html")
password = auth.PasswordChangeView.as_view(template_name="diners/password.html", success_url=reverse_lazy("account"))

urlpatterns = [
    path("account/", accounts.account, name="account"),
    path("account/sign-up/", throttled(SignUp)(accounts.SignUpView.as_view()), name="sign-up"),
    path("account/sign-in/", throttled(SignIn)(sign_in), name="login"),
    path("account/sign-out/", auth.LogoutView.as_view(), name="logout"),
    path("account/password/", throttled(SignIn)(password), name="password"),
    path("account/token/", accounts.new_token, name="new-token"),
    path("account/delete/", accounts.delete_account, name="delete-account"),
    path("restaurants/<uslug:slug>/my-review/", reviews.own, name="own-review"),
    path("restaurants/<uslug:slug>/my-review/write/", reviews.write, name="write-review"),
    path("restaurants/<uslug:slug>/my-review/delete/", reviews.delete, name="delete-review"),
    path("flag/<int:pk>/", flags.flag, name="flag"),
    path("try/", try_text.try_text, name="try"),
    re_path(r"^photos/(?P<name>[-\w./]+)$", photos.photo, name="photo"),
]
