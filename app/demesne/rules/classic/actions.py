"""Every action and lasting effect of these rules, in the order of the menus."""

from demesne.engine import Action, ActiveEffect, Offer
from demesne.engine.agreements import Fealty
from demesne.engine.boons import Boon, BuildingBoon
from demesne.engine.knowledge import Dossier
from demesne.rules.classic import checks
from demesne.rules.classic.court import characters, rites
from demesne.rules.classic.diplomacy import embassies, patronage, treaties
from demesne.rules.classic.economy import trade_routes
from demesne.rules.classic.intrigue import espionage, plots
from demesne.rules.classic.land import buildings, holdings, provinces
from demesne.rules.classic.magic import realm_spells
from demesne.rules.classic.war import armies
from demesne.rules.classic.war.storms import MoveShips
from demesne.rules.common import tally
from demesne.rules.common.court import affairs, investiture, lieutenants, succession
from demesne.rules.common.diplomacy import answers, offers, proposals
from demesne.rules.common.diplomacy.clauses import (
    Instalments,
    Passage,
    Peace,
    TradePact,
    Treaty,
    Tribute,
    WayHome,
)
from demesne.rules.common.diplomacy.counter_offers import CounterOffer
from demesne.rules.common.diplomacy.letters import Letter
from demesne.rules.common.land import domain_actions, fortify, giving_up, random_events, roads, stances
from demesne.rules.common.land.buildings import Building, BuildingWorks, PalaceWorks
from demesne.rules.common.land.defence import Defence, Defend, StopDefending
from demesne.rules.common.land.works_orders import WORKS_ORDERS
from demesne.rules.common.magic import spells
from demesne.rules.common.plans import StopRepeating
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
from demesne.rules.common.war.armies import FormArmy, SetStance
from demesne.rules.common.war.enemies import War
from demesne.rules.common.war.fleets import AttackShips, Blockade, LayBlockade
from demesne.rules.common.war.invading import Invade
from demesne.rules.common.war.sieges import Besiege, Siege

ACTIONS: tuple[type[Action], ...] = (
    *(holdings.CreateHolding, holdings.RuleHolding, holdings.ContestHolding, domain_actions.Relent),
    *(giving_up.DisbandHolding, stances.TakeSide, stances.WithdrawStance, Defend, StopDefending),
    *(provinces.RuleProvince, provinces.Agitate, domain_actions.SetTax, checks.AnswerEvent),
    *(trade_routes.OpenTradeRoute, trade_routes.SuppressRoute, trade_routes.DropRoute),
    *(buildings.Fortify, roads.BuildRoad, roads.BuildBridge, ships.BuildShip),
    *(buildings.BuildPalace, buildings.BuildBuilding, *WORKS_ORDERS),
    *(giving_up.RazeCastle, giving_up.RazeWalls, giving_up.RazeBuilding, giving_up.RazeRoad),
    *(armies.Muster, levies.RaiseLevy, levies.Unlevy, war_marches.March, Invade, castles.Garrison),
    *(FormArmy, SetStance),
    *(armies.UpgradeUnits, armies.PayUnits, troops.Disband, armies.ResearchUnit),
    *(marching.GrantPassage, marching.RefusePassage),
    *(AttackShips, LayBlockade),
    *(MoveShips, embarking.Embark, embarking.Disembark, trade_routes.AssignShips, ships.Scuttle),
    *(declarations.DeclareWar, fighting.Attack, Besiege, castles.CaptureCastle, castles.ReleaseCastle),
    *(occupation.Occupy, occupation.Pillage, occupation.ClearOccupation),
    *(seizures.OccupyHolding, seizures.ConquerHolding, seizures.ReleaseHolding),
    *(seizures.DestroyHolding, seizures.RazeSource),
    *(rites.InvestProvince, rites.InvestHolding, rites.InvestLieutenant, rites.Coronation),
    investiture.Officiate,
    *(treaties.Ally, treaties.BreakAlliance, treaties.MakePeace, treaties.TradeAgreement),
    *(treaties.DemandTribute, treaties.DemandProvince, treaties.SwearFealty, proposals.Renounce),
    *(treaties.Diplomacy, treaties.NegotiateEvent),
    *(embassies.CreateEmbassy, embassies.RecallEmbassy, embassies.ExpelEmbassy),
    *(patronage.GrantStatus, patronage.RevokeStatus, treaties.BreakTreaty),
    *(treaties.Propose, answers.Accept, answers.Decline, CounterOffer, answers.WithdrawOffer, answers.Agree),
    *(Letter, StopRepeating),
    *(espionage.SpyOnProvince, plots.Espionage, espionage.FalseFlag),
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
        affairs.SetCourt,
        affairs.MoveCapital,
        characters.RaiseBloodline,
        characters.Train,
    ),
    *(characters.SeekLieutenant, lieutenants.DismissLieutenant, lieutenants.MoveCharacter),
    *(succession.NameHeir, characters.Adventure, affairs.CatchAll),
)

EFFECTS: tuple[type[ActiveEffect], ...] = (
    *(tally.Tally, stances.Stance, offers.Consent, Offer, Fealty, random_events.Trouble),
    *(roads.RoadWorks, roads.BridgeWorks, fortify.Fortification, ships.Shipbuilding),
    *(BuildingWorks, PalaceWorks, Building, buildings.Palace),
    *(Boon, BuildingBoon, Passage, WayHome, troops.Levy, armies.Doctrine),
    *(War, declarations.WarMoves, territory.Occupation, territory.CapturedCastle),
    *(treaties.Alliance, Treaty, TradePact, Tribute),
    *(embassies.Embassy, patronage.Patronage),
    *(succession.Heir, succession.Interregnum, lieutenants.Whereabouts),
    *(Dossier, Defence, Peace, Instalments, Siege, Blockade),
    *(spells.ActiveSpell, realm_spells.Rush, realm_spells.Provisions, realm_spells.Growth),
)
