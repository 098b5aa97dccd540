from django.urls import reverse

from curation import definitions
from curation.models import Category, Pack
from tests.items import make_pack


def test_a_team_sets_up_its_own_pack_domain_category_and_prefixes(curator):
    response = curator.post(
        reverse("setup:new_pack") + "?next=/items/new/", {"slug": "lfs", "name": "Labour Force"}
    )
    assert response.url == "/items/new/"
    curator.post(reverse("setup:set_domain", args=["lfs"]), {"name": "wages", "letters": "wag"})
    domain = Pack.objects.get().domains.get(name="wages")
    curator.post(reverse("setup:set_category", args=[domain.pk]), {"name": "topcoding"})
    assert definitions.propose_id(domain, "topcoding") == "WAG-TOP-001"

    curator.post(reverse("setup:remove_category", args=[Category.objects.get().pk]))
    assert not Category.objects.exists()


def test_an_id_that_could_not_name_a_file_is_refused(curator):
    response = curator.post(reverse("setup:new_pack"), {"slug": "../acs", "name": "ACS"})
    assert "Use letters, digits" in response.text
    assert not Pack.objects.exists()


def test_an_id_is_kept_in_lower_case(curator):
    curator.post(reverse("setup:new_pack"), {"slug": "ACS", "name": "American Community Survey"})
    assert Pack.objects.get().slug == "acs"


def test_a_prefix_holds_letters_only(curator, domain):
    url = reverse("setup:set_category", args=[domain.pk])
    assert (
        "capital letters only"
        in curator.post(url, {"name": "a", "letters": "A1"}, follow=True).text
    )


def test_a_publisher_gives_a_pack_its_parent(publisher, domain):
    parent = make_pack("general")
    publisher.post(reverse("setup:pack", args=["test"]), {"name": "Test", "parent": parent.pk})
    assert Pack.objects.get(slug="test").ancestors() == [parent]
