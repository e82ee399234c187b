import pytest
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User

from bridgesite.first_admin import new_link
from tests.factories import PASSWORD, UserFactory

pytestmark = pytest.mark.django_db

TYPED = {"username": "west", "password1": PASSWORD, "password2": PASSWORD}


def test_the_link_creates_an_admin_and_signs_them_in(client):
    link = new_link()
    assert "Create the admin" in client.get(link).text
    assert client.post(link, TYPED, follow=True).redirect_chain == [("/", 302)]
    assert User.objects.get(is_superuser=True).check_password(PASSWORD)
    assert new_link() is None


def test_the_link_works_once_even_if_the_admin_is_deleted(client):
    link = new_link()
    client.post(link, TYPED)
    User.objects.all().delete()
    assert client.post(link, TYPED).status_code == 404
    assert not User.objects.exists()


@pytest.mark.parametrize("locked_out", [{"is_active": False}, {"password": None}])
def test_there_is_a_link_when_no_admin_can_sign_in(client, locked_out):
    UserFactory(admin=True, **locked_out)
    assert client.post(new_link(), TYPED).status_code == 302
    assert User.objects.get(username="west").is_superuser


def test_a_wrong_or_replaced_link_creates_nobody(client):
    replaced = new_link()
    new_link()
    for link in (replaced, "/setup/♣/"):
        assert client.post(link, TYPED).status_code == 404
    assert not User.objects.exists()


def test_a_weak_password_is_refused_and_the_link_still_works(client):
    link = new_link()
    weak = {**TYPED, "password1": "password", "password2": "password"}
    assert "too common" in client.post(link, weak).text
    assert client.post(link, TYPED).status_code == 302


def test_the_loser_of_a_race_creates_nobody(client, monkeypatch):
    save = UserCreationForm.save

    def save_after_the_winner(form, commit):
        UserFactory(admin=True, username="winner")
        return save(form, commit)

    monkeypatch.setattr(UserCreationForm, "save", save_after_the_winner)
    assert client.post(new_link(), TYPED).status_code == 404
    assert User.objects.get().username == "winner"
