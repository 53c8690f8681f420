"""Every action, in the order of the menus, and everything that can last."""

from demesne.engine import Action, ActiveEffect, Offer
from demesne.engine.agreements import Fealty
from demesne.engine.boons import Boon, BuildingBoon
from demesne.engine.knowledge import Dossier
from demesne.rules.common import tally
from demesne.rules.common.court import affairs, lieutenants, succession
from demesne.rules.common.diplomacy import answers, offers, proposals
from demesne.rules.common.diplomacy.clauses import Instalments, Passage, Peace, Treaty, Tribute, WayHome
from demesne.rules.common.intrigue.spying import Trail
from demesne.rules.common.land import domain_actions, fortify, random_events, roads, stances
from demesne.rules.common.land.buildings import Building, BuildingWorks
from demesne.rules.common.land.defence import Defence, Defend, StopDefending
from demesne.rules.common.land.works_orders import WORKS_ORDERS
from demesne.rules.common.magic import spells
from demesne.rules.common.plans import StopRepeating
from demesne.rules.common.war import (
    castles,
    declarations,
    fighting,
    marching,
    occupation,
    seizures,
    ships,
    territory,
    troops,
)
from demesne.rules.common.war.enemies import War
from demesne.rules.common.war.fleets import Blockade
from demesne.rules.common.war.sieges import Siege
from demesne.rules.d20 import checks, waiting
from demesne.rules.d20.court import characters, decrees, grants, rites
from demesne.rules.d20.diplomacy import ambassadors, bargains, letters, treaties
from demesne.rules.d20.economy import chains, embargo, services, trade, trade_routes, voyages, wealth
from demesne.rules.d20.economy.plunder import Plunder
from demesne.rules.d20.intrigue import espionage, spies
from demesne.rules.d20.land import building, edifices, holdings, loyalty, provinces
from demesne.rules.d20.magic import ley, realm_spells
from demesne.rules.d20.war import armies, fleets, invading, raids, sailing, training, wars

ACTIONS: tuple[type[Action], ...] = (
    *(holdings.CreateHolding, holdings.RuleHolding, holdings.ContestHolding),
    *(domain_actions.Relent, holdings.DisbandHolding, stances.TakeSide, stances.WithdrawStance),
    *(Defend, StopDefending),
    *(provinces.CreateProvince, provinces.RuleProvince, provinces.ContestProvince),
    *(provinces.RelentOnProvince, provinces.RelocateCapital, loyalty.Agitate),
    *(grants.Donate, checks.AnswerEvent, decrees.SetTax, decrees.SeizeAssets, decrees.Arrest),
    *(decrees.DestroyRoute, decrees.StopConstruction, decrees.BanMustering, decrees.AllowMustering),
    *(trade_routes.OpenTradeRoute, trade_routes.OpenSeaRoute, chains.TradeChain, chains.CloseRoute),
    *(services.TradeService, services.EndService, voyages.ExploratoryTrade),
    *(embargo.DeclareEmbargo, embargo.JoinEmbargo, embargo.LiftEmbargo),
    *(building.Fortify, building.BuildRoad, building.BuildBridge),
    *(fleets.BuildShip, edifices.BuildEdifice, building.ContinueBuilding, building.RazeCastle),
    *(*WORKS_ORDERS, building.RazeWalls, building.RazeRoad),
    *(edifices.RazeEdifice, armies.Muster, armies.RaiseLevy, armies.Unlevy, armies.MoveTroops),
    *(invading.Invade, invading.FormArmy, invading.SetStance),
    *(armies.Garrison, training.ImproveUnit, training.StopTraining),
    *(grants.GrantUnits, armies.Disband, marching.GrantPassage, marching.RefusePassage),
    *(sailing.MoveShips, fleets.Embark, fleets.Disembark, invading.AttackShips, invading.LayBlockade),
    *(trade_routes.AssignShips, fleets.RepairShips, wars.DeclareWar),
    *(wars.DeclareWars, declarations.MakePeace, fighting.Attack, invading.Besiege),
    *(castles.CaptureCastle, castles.ReleaseCastle, wars.Occupy, wars.OccupyOwn),
    *(occupation.ClearOccupation, occupation.Pillage, wars.OccupyHolding),
    *(seizures.ConquerHolding, seizures.ReleaseHolding, wars.DestroyHolding),
    *(seizures.RazeSource, raids.RaidProvince, raids.RaidHolding, raids.RaidRoute),
    *(rites.InvestProvince, rites.InvestHolding, rites.InvestRegency, rites.Coronation, rites.SwearFealty),
    *(proposals.Renounce, rites.NameHeir, rites.Officiate),
    *(bargains.Propose, answers.Accept, answers.Decline, bargains.CounterOffer),
    *(answers.WithdrawOffer, answers.Agree, letters.Letter, StopRepeating),
    *(proposals.BreakTreaty, ley.ForgeLeyLine, ley.HookUp),
    *(realm_spells.LeyLink, realm_spells.BreakLink, realm_spells.CastSpell),
    *(spells.StopSpell, characters.LearnSpell, espionage.Espionage, espionage.CounterEspionage),
    *(espionage.InstigateRumor, spies.TrainSpy, spies.SendSpy, spies.PostSpy, spies.RecallSpy),
    *(ambassadors.TrainAmbassador, ambassadors.MoveAmbassador, ambassadors.DismissAgent),
    *(decrees.Decree, decrees.SetCourt, grants.Grant, grants.GrantTitle),
    *(wealth.Finance, wealth.PlyTrade, characters.Adventure, characters.Research, characters.Travel),
    *(characters.HireLieutenant, lieutenants.DismissLieutenant, characters.Progress),
    affairs.CatchAll,
)

EFFECTS: tuple[type[ActiveEffect], ...] = (
    *(tally.Tally, armies.Allowance, Plunder, waiting.Wait, stances.Stance),
    *(checks.Arrests, decrees.MusterBan, provinces.ProvinceContest),
    *(embargo.Embargo, trade.ChainLink, services.Service),
    *(roads.RoadWorks, roads.BridgeWorks, edifices.PrestigeWorks, edifices.PrestigeHolding),
    *(BuildingWorks, Building, fortify.Fortification),
    *(Boon, BuildingBoon, holdings.Speciality, Passage, WayHome, training.Training, spies.Spy),
    *(ambassadors.Ambassador, espionage.Vigilance, Trail),
    *(grants.Title, wealth.Store, random_events.Trouble),
    *(ships.Shipbuilding, fleets.Refit, troops.Levy),
    *(War, declarations.WarMoves, territory.Occupation, territory.CapturedCastle),
    *(offers.Consent, Offer, Fealty),
    *(Tribute, succession.Heir, succession.Interregnum),
    *(lieutenants.Whereabouts, Dossier, spells.ActiveSpell),
    *(ley.FadedLine, realm_spells.SourceLoan, characters.Discovery),
    *(treaties.Alliance, treaties.TradePact, Peace, Treaty, Instalments, Defence, Siege, Blockade),
)
