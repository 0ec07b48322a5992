"""A new name, or a deletion, shows everywhere at once."""

from tests.support.admin import admin


async def test_a_second_device_is_told_the_new_name(site):
    phone = await site.player("Ann")
    laptop = await site.player(token=phone.token)
    await phone.ok("rename", name="Nan")
    assert (await laptop.next("account"))["player"] == {"id": phone.id, "name": "Nan"}
    await admin(site, "rename", "Nan", "Anna")
    await phone.next("account", player={"id": phone.id, "name": "Anna"})
    assert [frame["player"]["name"] for frame in phone.of_type("account")] == ["Nan", "Anna"]
