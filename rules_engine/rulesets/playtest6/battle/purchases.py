"""Buying stratagems, starting from the roster's plan, and those that shape the table."""

from __future__ import annotations

from dataclasses import replace

from rules_engine.battle import state
from rules_engine.battle.prompts import Answers, Field, Prompt, RefusedCommand
from rules_engine.battle.queries import Aim, AlterTerrain, PlaceTerrain, named
from rules_engine.battle.run import Run
from rules_engine.combat.dice import Dice
from rules_engine.rulesets.playtest6.battle import keys, terrain, units
from rules_engine.rulesets.playtest6.battle.procedures import procedure
from rules_engine.rulesets.playtest6.setup import plan_for
from rules_engine.rulesets.playtest6.stratagems import bastion, buying
from rules_engine.rulesets.playtest6.stratagems.basket import Basket, Purchase
from rules_engine.rulesets.playtest6.stratagems.bastion import Bastion
from rules_engine.rulesets.playtest6.stratagems.buying import Terms
from rules_engine.rulesets.playtest6.stratagems.catalogue import STRATAGEMS

_GIVES = {"air-defences": "Anti-Aircraft", "surprise-attack": "Outflanking"}
_UPGRADE_RULES = {bastion.BATTLEMENTS: "Open-topped"}
_UNBUILT = "none"


def buy(run: Run, player: int, terms: Terms) -> Basket:
    plan = _planned(run, player, terms)
    basket = _with_choices(run, player, _pick(run, player, terms, plan), terms)
    run.set(keys.BOUGHT, tuple((each.key, each.units) for each in basket.purchases), player)
    run.set(keys.FATE, basket.times("battle-fate"), player)
    for each in basket.purchases:
        if rule := each.option or _GIVES.get(each.key):
            for unit in each.units:
                gain(run, unit, rule)
    for unit in run.units(player, None) if basket.times("frontal-assault") else ():
        gain(run, unit, "Assault Grenades")
    for piece, built in zip(_sites(run, player), basket.bastions, strict=False):
        run.set(state.PLACE, "table", piece)
        run.set(keys.PRICE, built.points(terms.prices), piece)
        if built.upgrade:
            gain(run, piece, _UPGRADE_RULES.get(built.upgrade, built.upgrade))
    names = ", ".join(line.name for line in buying.lines(basket, terms)) or "nothing"
    run.log(f"{run.player_name(player)} has {terms.budget} SP, and buys {names}.")
    hated = (replace(p, units=()) if p.key == "propaganda" else p for p in basket.purchases)
    return replace(basket, purchases=tuple(hated))


def gain(run: Run, piece: str, rule: str) -> None:
    run.set(keys.GAINED, (*run.get(keys.GAINED, piece), (rule, 1)), piece)


def _sites(run: Run, player: int) -> list[str]:
    return [piece.id for piece in run.setup.armies[player].pieces if piece.facts.get("bastion")]


def _planned(run: Run, player: int, terms: Terms) -> Basket:
    """As much of the plan for this budget as can still be had."""
    documents = run.setup.armies[player].facts.get("plan", {})
    plan = {int(budget): Basket.from_document(kept) for budget, kept in documents.items()}
    budget = plan_for(plan, terms.budget)
    wanted, basket = Basket() if budget is None else plan[budget], Basket()
    for each in wanted.purchases:
        if each.key in STRATAGEMS and not buying.obstacle(basket, STRATAGEMS[each.key], terms):
            basket = replace(basket, purchases=(*basket.purchases, each))
    built = replace(basket, bastions=wanted.bastions)
    return basket if buying.faults(Basket(_plain(basket), built.bastions), terms) else built


def _plain(basket: Basket) -> tuple[Purchase, ...]:
    return tuple(Purchase(each.key) for each in basket.purchases)


def _refuse(basket: Basket, terms: Terms) -> None:
    if faults := buying.faults(basket, terms):
        raise RefusedCommand(" ".join(faults))


def _pick(run: Run, player: int, terms: Terms, plan: Basket) -> Basket:
    offered = [each for each in STRATAGEMS.values() if not buying.obstacle(Basket(), each, terms)]
    singles = [each for each in offered if not each.repeatable]
    fields = [
        Field(
            s.key,
            f"{s.name} (1 SP each)",
            "number",
            plan.times(s.key),
            (),
            0,
            terms.budget,
            s.summary,
        )
        for s in offered
        if s.repeatable
    ]
    if singles:
        choices = tuple((s.key, f"{s.name} ({s.cost} SP): {s.summary}") for s in singles)
        planned = tuple(each.key for each in singles if plan.times(each.key))
        fields.append(Field("once", "Bought once", "several", planned, choices))

    def basket(answers: Answers) -> Basket:
        purchases: list[Purchase] = []
        for each in offered:
            times = answers[each.key] if each.repeatable else each.key in answers["once"]
            kept = [purchase for purchase in plan.purchases if purchase.key == each.key]
            purchases += (kept + [Purchase(each.key)] * times)[:times]
        return Basket(tuple(purchases))

    text = "Your roster's plan is filled in. " * bool(plan.purchases) + "Points left over are lost."
    prompt = Prompt(
        "stratagems", player, f"Spend {terms.budget} SP on stratagems", tuple(fields), text,
        button="Buy", check=lambda answers: _refuse(Basket(_plain(basket(answers))), terms),
    )  # fmt: skip
    picked = basket(run.ask(prompt))
    paid = picked.bastion_points >= plan.bastion_points
    return replace(picked, bastions=plan.bastions if paid else ())


def _with_choices(run: Run, player: int, basket: Basket, terms: Terms) -> Basket:
    fields = [
        field
        for index, purchase in enumerate(basket.purchases)
        for field in _choices(run, player, index, purchase, terms)
    ]
    fields += _bastion_fields(run, player, basket, terms)

    def bastions(answers: Answers) -> tuple[Bastion, ...]:
        chosen = (answers.get(site, _UNBUILT) for site in _sites(run, player))
        return tuple(Bastion(upgrade.strip("-")) for upgrade in chosen if upgrade != _UNBUILT)

    def check(answers: Answers) -> None:
        _refuse(Basket(_plain(basket), bastions(answers)), terms)

    prompt = Prompt("stratagem choices", player, "Your stratagems", tuple(fields), check=check)
    answers = run.ask(prompt) if fields else {}
    purchases = []
    for index, each in enumerate(basket.purchases):
        chosen = answers.get(f"units {index}", ())
        chosen = (chosen,) if isinstance(chosen, str) else chosen
        purchases.append(Purchase(each.key, chosen, answers.get(f"option {index}", "")))
    return Basket(tuple(purchases), bastions(answers))


def _choices(run: Run, player: int, index: int, purchase: Purchase, terms: Terms) -> list[Field]:
    stratagem, fields = STRATAGEMS[purchase.key], []
    able = [unit.id for unit in terms.candidates(stratagem)]
    most = terms.allowance(stratagem)
    if purchase.key == "propaganda":
        able, most = [unit for unit in run.units(place=None) if run.owner(unit) != player], 1
    likely = tuple([unit for unit in dict.fromkeys(purchase.units) if unit in able] or able)[:most]
    key, choices = f"units {index}", named(run, able)
    if able and most == 1:
        fields.append(Field(key, stratagem.name, "choice", likely[0], choices))
    elif able:
        fields.append(
            Field(key, f"{stratagem.name}: up to {most}", "several", likely, choices, most=most)
        )
    if options := stratagem.options:
        option = purchase.option if purchase.option in options else options[0]
        choices = tuple((each, each) for each in options)
        fields.append(Field(f"option {index}", "It gains", "choice", option, choices))
    return fields


def _bastion_fields(run: Run, player: int, basket: Basket, terms: Terms) -> list[Field]:
    kinds = [Bastion(upgrade) for upgrade in ("", *bastion.UPGRADES)]
    choices = tuple(
        (b.upgrade or "-", f"{b.name} ({b.points(terms.prices)} points)") for b in kinds
    )
    sites = _sites(run, player)[: basket.bastion_points // max(1, terms.prices.bastion)]
    likely = [each.upgrade or "-" for each in basket.bastions] or ["-"] * len(sites)
    label = f"Bastion, from {basket.bastion_points} points"
    return [
        Field(site, label, "choice", default, (*choices, (_UNBUILT, "None")))
        for site, default in zip(sites, likely + [_UNBUILT] * len(sites), strict=False)
    ]


@procedure
def shape_ground(run: Run, player: int, points: float, long_edge: int) -> None:
    """Before deployment (R196, R200)."""
    pieces = {
        "defensive-line": PlaceTerrain(player, "barricade", 0, (7, 1), ("difficult",), 5),
        "urban-warfare": PlaceTerrain(
            player, "ruin", 0, (12, 12), ("difficult", "dense", "multi-level"), 5
        ),
        "skyshield-landing-pad": PlaceTerrain(
            player, "landing pad", 0, (16, 16), ("multi-level", "entry point"), area="zone"
        ),
    }
    for key, piece in pieces.items():
        each = max(1, STRATAGEMS[key].allowance(points, long_edge))
        if count := each * units.bought(run, player, key):
            run.survey(
                Prompt(key, player, STRATAGEMS[key].name), pieces=replace(piece, count=count)
            )
    if units.bought(run, player, "preliminary-bombardment"):
        title = "Preliminary Bombardment"
        for number in range(1, run.total(player, title, Dice(1, 3)) + 1):
            crater = PlaceTerrain(player, "crater", 1, (8, 8), ("difficult",), 5, replaces=True)
            run.survey(Prompt("aim", player, f"{title}: shot {number}"), aim=Aim(player))
            inches, towards = terrain.scatter(run, player, title, Dice(3))
            crater = replace(crater, area="mark", scatter=inches, direction=towards)
            run.survey(Prompt("crater", player, f"{title}: shot {number}"), crater=crater)


@procedure
def lay_mines(run: Run, player: int, points: float, long_edge: int) -> None:
    if units.bought(run, player, "minefield"):
        number = STRATAGEMS["minefield"].allowance(points, long_edge)
        mines = AlterTerrain(player, number, "mined", ("dangerous",))
        run.survey(Prompt("minefield", player, "Minefield"), mines=mines)
