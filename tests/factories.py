import factory
from django.contrib.auth.models import User
from factory.django import DjangoModelFactory, Password

from explorer.models import Example, Member, Note, Notebook, Role
from tests.servers import PASSWORD


class UserFactory(DjangoModelFactory):
    class Meta:
        model = User

    class Params:
        admin = factory.Trait(is_staff=True, is_superuser=True)

    username = factory.Sequence("player{}".format)
    password = Password(PASSWORD)


class NotebookFactory(DjangoModelFactory):
    """Private, as a user's new system is."""

    class Meta:
        model = Notebook

    slug = factory.Sequence("system-{}".format)
    name = factory.Sequence("System {}".format)


class NoteFactory(DjangoModelFactory):
    class Meta:
        model = Note

    notebook = factory.SubFactory(NotebookFactory)
    slug = factory.Sequence("note-{}".format)
    title = factory.Sequence("Note {}".format)
    body = "Bid what you have."


class ExampleFactory(DjangoModelFactory):
    class Meta:
        model = Example

    notebook = factory.SubFactory(NotebookFactory)
    slug = factory.Sequence("example-{}".format)
    title = factory.Sequence("Example {}".format)
    west = "AKQ2.A4.KJ52.A32"
    east = "6.KQT32.T63.KQ94"
    auction = "1C-1N-2C-2D-2H-2N-3C-3D"


class MemberFactory(DjangoModelFactory):
    class Meta:
        model = Member

    notebook = factory.SubFactory(NotebookFactory)
    user = factory.SubFactory(UserFactory)
    role = Role.EDITOR
