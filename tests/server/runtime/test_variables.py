from crescent_server.main import _warn_of_misspelt_variables


def test_a_misspelt_variable_is_warned_of_and_the_terminals_own_are_not(monkeypatch, caplog):
    for name in ("PRIVAT", "PRIVATE", "HOME", "LANG", "SERVER", "INVITATION"):
        monkeypatch.setenv(f"CRESCENT_{name}", "true")
    _warn_of_misspelt_variables()
    assert caplog.messages == ["CRESCENT_PRIVAT is no setting, and is ignored. Did you mean CRESCENT_PRIVATE?"]
