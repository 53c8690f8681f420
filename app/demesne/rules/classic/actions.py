"""Every action and lasting effect of these rules, in the order of the menus."""

from demesne.engine import Action, Ongoing
from demesne.rules.classic import checks
from demesne.rules.classic.court import characters, rites
from demesne.rules.classic.diplomacy import embassies, patronage, treaties
from demesne.rules.classic.economy import trade_routes
from demesne.rules.classic.intrigue import espionage
from demesne.rules.classic.land import buildings, holdings, provinces
from demesne.rules.classic.magic import realm_spells
from demesne.rules.classic.war import armies
from demesne.rules.common import tally
from demesne.rules.common.court import affairs, investiture, lieutenants, succession
from demesne.rules.common.diplomacy import consent, vassalage
from demesne.rules.common.intrigue import knowledge
from demesne.rules.common.land import domain_actions, fortify, random_events, roads, stances
from demesne.rules.common.magic import spells
from demesne.rules.common.war import (
    castles,
    declarations,
    embarking,
    fighting,
    levies,
    marching,
    occupation,
    seizures,
    ships,
    territory,
    troops,
    war_marches,
)

ACTIONS: tuple[type[Action], ...] = (
    *(holdings.CreateHolding, holdings.RuleHolding, holdings.ContestHolding, domain_actions.Relent),
    *(stances.TakeSide, stances.WithdrawStance),
    *(provinces.RuleProvince, provinces.Agitate, domain_actions.SetTax, checks.AnswerEvent),
    *(trade_routes.OpenTradeRoute, trade_routes.SuppressRoute),
    *(fortify.Fortify, roads.BuildRoad, roads.BuildBridge, ships.BuildShip),
    *(buildings.BuildPalace, buildings.BuildBuilding),
    *(armies.Muster, levies.RaiseLevy, levies.Unlevy, war_marches.March, castles.Garrison),
    *(armies.UpgradeUnits, armies.PayUnits, troops.Disband, armies.ResearchUnit),
    *(marching.GrantPassage, marching.RefusePassage),
    *(ships.MoveShips, embarking.Embark, embarking.Disembark, trade_routes.AssignShips, ships.Scuttle),
    *(declarations.DeclareWar, fighting.Attack, castles.CaptureCastle, castles.ReleaseCastle),
    *(occupation.Occupy, occupation.Pillage, occupation.ClearOccupation),
    *(seizures.OccupyHolding, seizures.ConquerHolding, seizures.ReleaseHolding),
    *(seizures.DestroyHolding, seizures.RazeSource),
    *(rites.InvestProvince, rites.InvestHolding, rites.InvestLieutenant, rites.Coronation),
    investiture.Officiate,
    *(treaties.Ally, treaties.BreakAlliance, treaties.MakePeace, treaties.TradeAgreement),
    *(treaties.DemandTribute, treaties.SwearFealty, vassalage.Renounce, treaties.Diplomacy),
    *(embassies.CreateEmbassy, embassies.RecallEmbassy, embassies.ExpelEmbassy),
    *(patronage.GrantStatus, patronage.RevokeStatus, consent.Agree),
    *(espionage.SpyOnProvince, espionage.Espionage, espionage.FalseFlag),
    *(
        spells.CastSpell,
        realm_spells.GoldRush,
        realm_spells.DetectLeyLines,
        realm_spells.PopulationGrowth,
        realm_spells.MaintainArmies,
    ),
    *(
        spells.StopSpell,
        realm_spells.ForgeLeyLine,
        characters.ResearchRealmSpell,
        characters.ResearchBattleSpell,
    ),
    *(
        affairs.Grant,
        characters.SetCourt,
        characters.MoveCapital,
        characters.RaiseBloodline,
        characters.Train,
    ),
    *(characters.SeekLieutenant, lieutenants.DismissLieutenant, lieutenants.MoveCharacter),
    *(succession.NameHeir, characters.Adventure, affairs.CatchAll),
)

EFFECTS: tuple[type[Ongoing], ...] = (
    *(tally.Tally, stances.Stance, consent.Consent, random_events.Trouble),
    *(roads.RoadWorks, roads.BridgeWorks, fortify.Fortification, ships.Shipbuilding),
    *(buildings.BuildingWorks, buildings.PalaceWorks, buildings.Edifice, buildings.Palace),
    *(marching.Passage, troops.Levy, armies.Doctrine),
    *(declarations.War, declarations.WarMoves, territory.Occupation, territory.CapturedCastle),
    *(treaties.Alliance, treaties.Overture, treaties.Treaty, treaties.TradePact, vassalage.Tribute),
    *(embassies.Embassy, patronage.Patronage),
    *(succession.Heir, succession.Interregnum, lieutenants.Whereabouts),
    *(knowledge.KnownHolding, knowledge.KnownRoute, espionage.Report),
    *(spells.ActiveSpell, realm_spells.Rush, realm_spells.Provisions, realm_spells.Growth),
)
