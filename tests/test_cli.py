import re

from django.core.management import get_commands

from eatery_site.cli import main


def test_help_describes_each_of_eaterys_own_commands(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["eatery", "--help"])
    main()
    own = {command for command, app in get_commands().items() if app in ("ratings", "annotation")}
    assert set(re.findall(r"^  (\w+)  +\w", capsys.readouterr().out, re.MULTILINE)) == own | {"migrate"}
