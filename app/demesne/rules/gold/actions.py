"""Every action, in the order of the menus, and everything that can last."""

from demesne.engine import Action, ActiveEffect, Offer
from demesne.engine.agreements import Fealty
from demesne.engine.boons import Boon, BuildingBoon
from demesne.engine.knowledge import Dossier
from demesne.rules.common import tally
from demesne.rules.common.court import affairs, lieutenants, succession
from demesne.rules.common.diplomacy import answers, offers, proposals
from demesne.rules.common.diplomacy.clauses import (
    Alliance,
    Instalments,
    Passage,
    Peace,
    TradePact,
    Treaty,
    Tribute,
    WayHome,
)
from demesne.rules.common.intrigue.spying import Trail
from demesne.rules.common.land import domain_actions, giving_up, roads, stances
from demesne.rules.common.land.buildings import Building, PalaceWorks
from demesne.rules.common.land.defence import Defence, StopDefending
from demesne.rules.common.land.works_orders import WORKS_ORDERS
from demesne.rules.common.magic import spells
from demesne.rules.common.plans import StopRepeating
from demesne.rules.common.war import castles, marching, occupation, seizures, territory
from demesne.rules.common.war.armies import FormArmy
from demesne.rules.common.war.sieges import Siege
from demesne.rules.gold.court import adventure, decrees, grants, inheritance, senate
from demesne.rules.gold.diplomacy import bargains, loans, treaties
from demesne.rules.gold.economy import trade, trade_routes
from demesne.rules.gold.intrigue import covert, espionage, moles, sabotage
from demesne.rules.gold.land import holdings, provinces, random_events, structures, taxes, works
from demesne.rules.gold.magic import realm_spells
from demesne.rules.gold.war import invading, muster, wars
from demesne.rules.gold.war.militia import Militia

ACTIONS: tuple[type[Action], ...] = (
    *(holdings.CreateHolding, holdings.RuleHolding, holdings.ContestHolding),
    *(domain_actions.Relent, holdings.DisbandHolding, stances.TakeSide, stances.WithdrawStance),
    *(holdings.Defend, StopDefending),
    *(provinces.Agitate, provinces.ContestProvince, provinces.DropClaim, taxes.SetTax),
    *(random_events.AnswerEvent, trade_routes.OpenTradeRoute, trade_routes.Reroute),
    *(trade_routes.CloseRoute, decrees.TaxRoute, decrees.SuppressRoute, decrees.Repeal),
    *(decrees.SeizeAssets, decrees.Decree, works.Fortify, works.BuildRoad, works.BuildBridge),
    *(works.BuildPalace, works.Build, *WORKS_ORDERS),
    *(giving_up.RazeCastle, giving_up.RazeWalls, giving_up.RazeBuilding, muster.Muster),
    *(wars.MoveTroops, invading.Invade, FormArmy, invading.SetStance),
    *(castles.Garrison, muster.Disband, muster.ForbidMuster, muster.AllowMuster),
    *(marching.GrantPassage, marching.RefusePassage, wars.DeclareWar, wars.Attack, wars.CaptureCastle),
    *(invading.Besiege, castles.ReleaseCastle, wars.Occupy, occupation.ClearOccupation),
    *(wars.OccupyHolding, seizures.ReleaseHolding, wars.MakePeace),
    *(treaties.Ally, treaties.TradeAgreement, treaties.DemandTribute, treaties.DemandProvince),
    *(treaties.BreakTreaty, proposals.Diplomacy, answers.Accept, answers.Decline, answers.WithdrawOffer),
    *(bargains.Propose, bargains.CounterOffer, bargains.Letter, StopRepeating),
    *(treaties.Agree, espionage.Spy, espionage.Counterspy, espionage.Trace, espionage.RevealDealings),
    *(espionage.Incite, espionage.Mission, sabotage.SabotageHolding, sabotage.SabotageCrossing),
    *(sabotage.SabotageWorks, sabotage.Raid, moles.DisguiseSpy, moles.PlantSpy),
    *(loans.Lend, loans.Borrow, loans.Repay, loans.Default),
    *(grants.Grant, grants.Endow, grants.GrantTitle, grants.Expedition),
    *(realm_spells.CastSpell, spells.StopSpell, realm_spells.Research),
    *(moles.HireLieutenant, lieutenants.DismissLieutenant, lieutenants.MoveCharacter),
    *(
        adventure.Adventure,
        moles.Recall,
        succession.NameHeir,
        inheritance.ClaimDomain,
        senate.AnswerChallenge,
        senate.FormSenate,
    ),
    *(senate.DissolveSenate, affairs.CatchAll),
)

EFFECTS: tuple[type[ActiveEffect], ...] = (
    *(tally.Tally, stances.Stance, offers.Consent),
    *(Offer, Fealty, Passage, WayHome, Boon, BuildingBoon),
    *(Alliance, TradePact, Treaty, Peace, Instalments, Defence, Siege),
    *(Tribute, loans.Loan, random_events.Trouble),
    *(senate.BloodChallenge, senate.Settlement, senate.Senate, taxes.FormerTax, provinces.Claim),
    *(grants.Title, trade.Charter, trade.Tariff, trade.Suppression),
    *(roads.RoadWorks, roads.BridgeWorks, works.StoneBridgeWorks, works.BuildingWorks),
    *(PalaceWorks, works.Fortification, Building),
    *(structures.Palace, structures.StoneBridge, Militia),
    *(muster.MusterBan, wars.Declaration, territory.Occupation, territory.CapturedCastle),
    *(Dossier, covert.Watch, Trail),
    *(moles.Disguise, moles.Mole, adventure.Quest, adventure.Clue, adventure.Relic),
    *(spells.ActiveSpell, lieutenants.Whereabouts, succession.Heir, succession.Interregnum),
)
