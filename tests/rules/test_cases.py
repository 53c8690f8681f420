import pytest

from rule_cases import Player, read_cases

CASES = {f"{case.title} ({id})": (id, case) for case in read_cases() for id in case.rulesets}


@pytest.mark.parametrize(("ruleset", "case"), CASES.values(), ids=CASES)
def test_case(ruleset, case):
    assert any(
        name == "Now" or name.startswith("After") or "=>" in str(lines) for name, lines in case.sections
    )
    Player(ruleset).play(case)
