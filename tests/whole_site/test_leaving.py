from ratings.models import Flag, Photo, Review, User
from tests.annotation.scenes import catch_up


def test_anyone_can_delete_their_account_whatever_they_have_done_on_the_site(scene, client):
    picture = scene.photo.image
    for user in User.objects.all():
        user.set_password("a long password")
        user.save()
        client.force_login(user)
        assert client.post("/account/delete/", {"password": "a long password"}).url == "/"
    catch_up()
    assert (User.objects.count(), Photo.objects.count()) == (0, 0)
    assert not Review.objects.filter(text__contains="Lovely ramen").exists()
    assert not Flag.objects.filter(quoted__contains="Lovely ramen").exists()
    assert client.get(picture.url).status_code == 404
