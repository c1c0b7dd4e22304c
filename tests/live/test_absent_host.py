from tests.support.site import ROOT, Site


def test_the_next_person_online_takes_over_from_a_host_who_has_gone(tmp_path):
    hasty = {"DJANGO_SETTINGS_MODULE": "tests.support.hasty_settings", "PYTHONPATH": str(ROOT)}
    with Site(tmp_path, **hasty) as site:
        ada, ben, cleo = site.seated("Ada", "Ben", "Cleo")
        ada.do("start")
        ada.do("pause")
        ben.close()
        cleo.next("presence", online=sorted([ada.guest.id, cleo.guest.id]))
        ada.close()
        cleo.until(lambda table: table["host"] == cleo.guest.id).do("resume")
        assert not cleo.table["paused"]
