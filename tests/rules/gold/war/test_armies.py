import pytest

from table import Table


def march(table, count, to):
    ids = [table.unit("Wirt", "infantry", "Alder").id for _ in range(count)]
    return table.quote("Wirt", f"Move units {', '.join(map(str, ids))} to {to}")


@pytest.mark.parametrize(
    ("count", "to", "gold"),
    [(1, "Birch", 1), (10, "Birch", 1), (11, "Birch", 2), (5, "Cedar", 1), (6, "Cedar", 2), (3, "Ivy", 2)],
)
def test_a_gold_moves_ten_units_times_provinces_rounded_up(bare, count, to, gold):
    assert march(bare, count, to).cost == {"gold": gold}


def test_terrain_and_rivers_do_not_count_as_they_do_in_classic():
    prices = []
    for table in (Table("gold"), Table("classic")):
        table.province("Birch", terrain="mountains")
        table.border("Alder", "Birch", river="large")
        prices.append(march(table, 10, "Birch").cost["gold"])
    assert prices == [1, 3]


@pytest.fixture
def border(bare):
    """Wirt's units 1 and 2 in Alder face Duke's unit 3 in Birch."""
    for ruler, province in (("Wirt", "Alder"), ("Duke", "Birch"), ("Duke", "Cedar"), ("Bensien", "Elm")):
        bare.province(province, ruler=ruler, level=2)
    for owner, province in (("Wirt", "Alder"), ("Wirt", "Alder"), ("Duke", "Birch")):
        bare.unit(owner, "knights" if owner == "Wirt" else "infantry", province)
    bare.game.accepts_proposals = True
    return bare


def test_others_land_needs_leave_or_war_except_for_scouts(border):
    assert "leave to pass, or declare war" in border.refusal("Wirt", "move unit 1 at Province Birch.")
    border.unit("Wirt", "scouts", "Alder")
    assert border.quote("Wirt", "Move unit 4 to Cedar").ok
    assert not border.quote("Wirt", "Move units 1 and 4 to Birch").ok
    border.order("Duke", "Grant passage to Wirt")
    border.order("Wirt", "Move unit 1 to Birch")
    border.play()
    assert border.world.units[1].province == border.province("Birch").id


def test_a_declaration_is_free_and_the_invasion_waits_a_turn(border):
    assert border.quote("Wirt", "Declare War at Duke.").cost == {}
    border.order("Wirt", "Declare war on Duke")
    assert "turn after the declaration" in border.refusal("Wirt", "Move unit 1 to Birch")
    border.play()
    assert border.quote("Wirt", "Move unit 1 to Birch").ok


def test_the_defender_may_declare_and_invade_at_once_but_only_the_aggressor(border):
    border.order("Wirt", "Declare war on Duke")
    border.play()
    assert not border.quote("Duke", "Move unit 3 to Alder").ok
    border.lieutenant("Duke", "Dan")
    border.order("Duke", "Declare war on Wirt", "Declare war on Bensien")
    assert not border.quote("Duke", "Move unit 3 to Elm").ok
    border.order("Duke", "Move unit 3 to Alder")
    border.play()
    assert border.world.units[3].province == border.province("Alder").id


def test_marching_takes_the_turn_and_a_defender_needs_no_declaration(border):
    border.order("Wirt", "Declare war on Duke")
    border.play()
    assert "Enemy troops" in border.refusal("Wirt", "Move unit 1 to Cedar via Birch")
    border.order("Wirt", "Move units 1 and 2 to Birch")
    assert "has marched" in border.refusal("Wirt", "Attack in Birch")
    assert "has marched" in border.refusal("Wirt", "Move unit 1 to Alder")
    border.play()
    assert border.quote("Duke", "Attack in Birch").ok


def test_a_conquered_province_is_won_by_one_contest_and_walls_keep_a_holding(border):
    border.hold("Duke", "law", "Birch", 2)
    border.hold("Duke", "temple", "Birch", 2, fortified=2)
    for orders in (
        ["Declare war on Duke"],
        ["Move units 1 and 2 to Birch"],
        ["Attack in Birch", "Occupy Birch and its holdings"],
    ):
        border.order("Wirt", *orders)
        border.play(battle=[6, 6, 1])
    assert [border.holding("Duke", type, "Birch").contested for type in ("law", "temple")] == [True, False]
    border.order("Wirt", "Contest province Birch")
    border.play(check=1)
    assert (border.province("Birch").ruler, border.province("Birch").occupier) == (1, None)


class TestMuster:
    def test_a_holding_raises_its_level_and_one_action_covers_the_domain(self, rivals):
        rivals.hold("Wirt", "law", "Birch", 1)
        rivals.order(
            "Wirt", "Muster 2 infantry in Alder", "Muster archers in Birch", "Muster scouts in Alder"
        )
        assert "no more units" in rivals.refusal("Wirt", "Muster infantry in Alder")
        assert "No action is left" in rivals.refusal("Wirt", "Rule guild in Alder")
        rivals.play()
        assert (len(rivals.world.units), rivals.ledger("Wirt", "Muster")) == (4, -8)

    def test_where_one_may_muster(self, rivals):
        rivals.province("Birch", ruler="Duke")
        assert rivals.quote("Wirt", "Muster infantry in Elm").ok
        assert "neither rules" in rivals.refusal("Wirt", "Muster infantry in Birch")
        rivals.order("Duke", "Forbid Wirt to muster")
        assert "may raise no troops" in rivals.refusal("Wirt", "Muster infantry in Alder")
        rivals.order("Duke", "Allow Wirt to muster")
        assert rivals.quote("Wirt", "Muster infantry in Alder").ok

    def test_new_units_only_defend(self, rivals):
        rivals.order("Wirt", "Muster infantry in Alder")
        rivals.order("Duke", "Create law holding in Alder")
        rivals.play("step")
        while not rivals.world.units:
            rivals.play("step")
        assert "can only defend" in rivals.refusal("Wirt", "Move unit 1 to Birch")

    def test_militia_borrow_a_level_until_they_are_disbanded(self, rivals):
        rivals.order("Wirt", "Muster 2 militia in Alder")
        rivals.play()
        assert rivals.holding("Wirt", "guild", "Alder").level == 1
        rivals.order("Wirt", "Disband unit 1 at Province Alder.")
        rivals.play()
        assert rivals.holding("Wirt", "guild", "Alder").level == 2

    @pytest.mark.parametrize(("where", "level"), [("Alder", 3), ("Birch", 2)])
    def test_militia_destroyed_abroad_take_their_level_for_good(self, rivals, where, level):
        rivals.order("Wirt", "Muster militia in Alder")
        rivals.play()
        if where != "Alder":
            rivals.order("Wirt", f"Move unit 1 to {where}")
        rivals.order("Duke", "Declare war on Wirt")
        rivals.play()
        rivals.unit("Duke", "knights", where)
        rivals.order("Duke", f"Attack in {where}")
        rivals.play(battle=[6, 1], answers=[0])
        assert 1 not in rivals.world.units
        assert rivals.holding("Wirt", "guild", "Alder").level == level


@pytest.mark.parametrize("ruler", ["Duke", None])
def test_with_no_holding_a_province_raises_its_level_in_plain_troops(ruler):
    table = Table("gold")
    table.province("Ivy", level=3, ruler=ruler)
    assert table.quote("Duke", "Muster 3 infantry in Ivy").cost == {"gold": 6}
    assert "only 3 more units" in table.refusal("Duke", "Muster 4 infantry in Ivy")
    assert "holding of level 3" in table.refusal("Duke", "Muster cavalry in Ivy")
