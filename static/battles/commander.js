// What a player has in hand on the map: the selected unit, its target and the draft of its move.

import { drawAim, drawAreas, drawDraft, drawFacings, drawOutlook } from "../table/aids.js";
import { Draft } from "../table/draft.js";
import { middle } from "../table/svg.js";
import { sayDraft, sayIdle, sayOutlook, saySight, sayTask, sayUnit } from "../table/words.js";
import * as panel from "./panel.js";
import { command, request } from "./play.js";
import { shown, showTab } from "./screen.js";
import { say, showTools } from "./strip.js";

/** Pixels to the inch, at which a finger can pick up a model. */
const HANDY_SCALE = 11;
const cycle = (list, from, way) => list.at((Math.max(list.indexOf(from), way < 0 ? 0 : -1) + way) % list.length);

async function sketch(fields) {
  try {
    const response = await request("sketch/", new URLSearchParams({ ...fields, seen: shown().seen }));
    if (response.ok) return await response.json();
    // The screen is about to catch up, and will ask again.
    if (response.status === 409) return null;
    if ([422, 429].includes(response.status) && response.headers.get("Content-Type").startsWith("text/plain")) return { fault: await response.text() };
  } catch {
    // Said below.
  }
  return { fault: "The server could not check that. Move it again to retry." };
}

export class Commander {
  selected = null;
  target = null;
  draft = null;
  isSingle = false;
  /** Whether questions in the others' turns are answered as offered, with no stop. */
  isUsual = false;
  /** Whether the film is of the player's own last command, which they need not wait for. */
  isOwnFilm = false;
  #outlook = null;
  #last = null;
  #sending = Promise.resolve();

  constructor(pieces, film) {
    Object.assign(this, { pieces, film, view: pieces.view });
  }

  hurry() {
    if (this.isOwnFilm) this.film.skip();
  }

  /** Lets go of the orders for a question that is no longer asked. */
  dropAnswered() {
    if (!this.draft?.isDeclared || shown().moment === this.moment) return;
    this.draft.close();
    this.draft = null;
  }

  /** Draws a new state of the battle, and keeps in hand what can be kept. */
  update(scene) {
    const { moment, seen } = shown();
    const { draft } = this;
    const isNew = seen !== this.seen;
    if (isNew) panel.closeMenu();
    Object.assign(this, { scene, moment, seen, isOwnFilm: false, target: null });
    this.pieces.draw(scene);
    panel.markFeatures(this.view);
    if (draft && (draft.isDeclared || this.#stillOffers(draft))) {
      if (!draft.isDeclared) {
        panel.open(this.selected, true);
        this.#lookOut();
      }
      if (draft.isDeclared || draft.isPending) draft.refresh();
    } else if (scene.asked?.fields.length) {
      this.#takeQuestion();
    } else {
      this.#takeNext();
      if (scene.asked) this.view.reveal(scene.about.flatMap((id) => this.pieces.posesOf(id)));
    }
    this.isUsual &&= !scene.mine.includes(scene.active);
    if (isNew && this.isUsual && this.#isReacting) setTimeout(() => seen === shown().seen && command({ do: "answer", player: scene.asked.player }));
    this.show();
  }

  /** Whether the player is asked something in another's turn that is not a move. */
  get #isReacting() {
    const { asked, begun, mine, active } = this.scene;
    return Boolean(asked && begun && !asked.fields.length && !mine.includes(active));
  }

  toggleUsual() {
    this.isUsual = !this.isUsual;
    if (this.isUsual) document.getElementById("answer")?.click();
    this.show();
  }

  #stillOffers({ offer, held }) {
    const stands = held.models.every((key, at) => String(this.pieces.models.get(key).figure.pose) === String(held.home?.[at] ?? null));
    return stands && this.scene.moves.some(({ call }) => call === offer.call);
  }

  /** Where units have only to pick targets, the next that has one is put in hand. */
  #takeNext() {
    const aiming = this.scene.moves.length || !this.moment ? [] : panel.ableUnits().filter(this.#hasFoes);
    const order = [...this.pieces.units.keys()];
    this.#take(aiming.find((id) => order.indexOf(id) >= order.indexOf(this.#last)) ?? aiming[0] ?? null);
    panel.open(this.selected, !panel.hasNews());
  }

  #takeQuestion() {
    this.#take(null);
    this.draft = this.#draftOf([this.scene.asked]);
    const { draft } = this;
    this.selected = draft.held.field.unit ?? null;
    draft.refresh().then(() => draft === this.draft && !draft.isTouched && this.#reveal(draft.handles));
  }

  #draftOf(offers) {
    return new Draft(offers, this.pieces, (fields) => this.#sending.then(() => sketch(fields)), () => this.show());
  }

  #movesOf = (id) => this.scene.moves.filter(({ unit }) => unit === id);
  #targetsOf = (id) => [...new Set(panel.aimedButtons(id).map((button) => button.dataset.target))].filter((each) => this.pieces.centreOf(each));
  #isFriend = (id, other) => this.pieces.units.get(id)?.player === this.pieces.units.get(other)?.player;
  #hasFoes = (id) => this.#targetsOf(id).some((target) => !this.#isFriend(id, target));
  #handleOf = (id) => this.draft?.handles.find(({ field, models }) => models.length && field.unit === id);

  canDrag(id) {
    return Boolean(this.#handleOf(id) || this.#movesOf(id).length);
  }

  #take(id) {
    this.draft?.close();
    const moves = this.#movesOf(id);
    Object.assign(this, { selected: id, target: null, isSingle: false, draft: moves.length ? this.#draftOf(moves) : null });
    this.#last = id ?? this.#last;
    panel.open(id, false);
    this.#lookOut();
  }

  async #lookOut() {
    const { selected, seen } = this;
    this.#outlook = null;
    if (!selected) return;
    const response = await request(`outlook/${encodeURIComponent(selected)}/`).catch(() => null);
    const found = response?.ok && await response.json().catch(() => null);
    if (!found || selected !== this.selected || seen !== this.seen) return;
    this.#outlook = found.outlook;
    const visible = found.outlook.filter((each) => each.sees).map((each) => each.unit);
    if (!this.draft) panel.markSight(selected, found.outlook);
    if (!this.draft && visible.length && this.#hasFoes(selected) && !panel.isMenuOpen()) {
      this.view.reveal([selected, ...visible].flatMap((id) => this.pieces.posesOf(id)));
    }
    this.show();
  }

  #reveal(handles) {
    const points = handles.flatMap(({ poses, field }) => (field.models ? poses ?? this.pieces.posesOf(field.unit) : []));
    if (!points.length || handles.some(({ field }) => field.order === "fly")) this.view.fit();
    else this.view.reveal(points, HANDY_SCALE, Math.min(handles[0].field.inches ?? 3, 8) + 1);
  }

  /** Picking up another unit confirms the move in hand. Gives false if that move is not legal. */
  select(id, reveals = false) {
    panel.closeMenu();
    if (this.draft?.isDeclared) {
      if (this.#handleOf(id)) this.hold(this.#handleOf(id), reveals);
      return Boolean(this.#handleOf(id));
    }
    if (id !== this.selected) {
      if (this.draft?.isPending && id) {
        if (this.draft.fault) return false;
        this.#send(this.draft);
      } else {
        this.#putBack();
      }
      this.#take(id);
    }
    if (id && panel.ableUnits().includes(id)) showTab("play");
    panel.open(id, true);
    if (reveals && this.draft) this.#reveal(this.draft.handles);
    else if (reveals && id) this.view.reveal(this.pieces.posesOf(id));
    this.show();
    return true;
  }

  hold(handle, reveals = true) {
    this.selected = handle.field.unit ?? null;
    this.draft.hold(handle);
    if (reveals) this.#reveal([handle]);
  }

  /** A tap on a unit: it is a target if the selected unit can do anything to it. */
  pick(id, model) {
    const { selected, draft } = this;
    if (id !== selected && (this.#targetsOf(selected).includes(id) || !this.scene.mine.includes(this.pieces.units.get(id).player))) {
      if (selected && this.scene.mine.includes(this.pieces.units.get(selected).player)) return this.#offer(id);
      this.select(id);
      return this.#offer(id);
    }
    if (id === selected && draft && this.isSingle && model) draft.held.only = draft.held.models.indexOf(model.key);
    else if (id === selected && this.pieces.units.get(id).riders.length && !draft?.isPending && !draft?.isDeclared) return this.#offer(id);
    return this.select(id, true);
  }

  #offer(id) {
    const unit = this.pieces.units.get(id);
    const sight = this.#outlook?.find((each) => each.unit === id);
    const actions = panel.aimedButtons(this.selected).filter((button) => button.dataset.target === id)
      .map((button) => [button.closest(".aimed").getAttribute("aria-label") + (this.draft?.isPending ? " instead" : ""), () => button.click(), button.closest(".aimed").querySelector(".help")?.textContent]);
    const own = this.scene.mine.includes(unit.player) ? [unit, ...unit.riders].filter((each) => each.id !== this.selected && each.id === each.unit) : [];
    const choices = [...actions, ...own.map((each) => [`Select ${each.name}`, () => this.select(each.id, true)])];
    const lines = [`${this.scene.players[unit.player]}: ${sayUnit(unit, this.scene)}`, (!actions.length && this.scene.refused?.[this.selected]?.[id]) || (sight && saySight(sight))];
    const centre = this.pieces.centreOf(id);
    panel.openMenu(unit, this.view.pixelsOf(centre), lines, choices, this.pieces.centreOf(this.selected)?.[0] > centre[0]);
    this.aimAt(id === this.selected ? null : id);
  }

  aimAt(id) {
    if (id === this.target) return;
    this.target = id;
    this.show();
  }

  nextTarget(way) {
    const targets = this.#targetsOf(this.selected);
    const hidden = (id) => Number(this.#outlook?.some((each) => each.unit === id && !each.sees) ?? false);
    if (!targets.length) return;
    const id = cycle(targets.toSorted((a, b) => hidden(a) - hidden(b)), this.target, way);
    this.view.reveal(this.pieces.posesOf(id));
    this.#offer(id);
  }

  nextUnit(way) {
    const { draft } = this;
    const able = panel.ableUnits();
    const standing = [...this.pieces.units.keys()].filter((id) => this.pieces.centreOf(id));
    if (draft?.isDeclared) this.hold(cycle(draft.handles, draft.held, way));
    else if (standing.length) this.select(cycle(able.length ? able : standing, this.selected ?? this.#last, way), true);
  }

  nextModel() {
    const held = this.draft?.held;
    if (!held?.isExact || held.models.length < 2) return;
    held.only = cycle([null, ...held.models.keys()], held.only, 1);
    this.isSingle = held.only !== null;
    this.show();
  }

  toggleSingle() {
    this.isSingle = !this.isSingle;
    this.draft.held.only = this.isSingle ? 0 : null;
    this.show();
  }

  /** Chooses a kind of move by its button, and gives whether that is what the button is for. */
  pin(call) {
    const move = this.scene.moves.find((each) => each.call === call);
    if (!move || !this.select(move.unit, true)) return Boolean(move);
    this.draft.pin(this.draft.offers.find((each) => each.call === call));
    return true;
  }

  /**
   * A whole unit settles on the nearest legal place. One model stays, since the next may mend it.
   * Dropped on an enemy, it goes back, and offers what it can do to that enemy.
   */
  drop(point) {
    const held = this.draft?.held;
    const onto = point && this.pieces.modelAt(point, 0.5, this.#targetsOf(this.selected))?.unit.id;
    if (onto && held.only === null) {
      this.reset();
      this.#offer(onto);
    } else if (held?.only === null) this.draft.mend();
    else if (held && !this.isSingle) held.only = null;
    this.show();
  }

  async confirm() {
    const { draft } = this;
    await draft?.settled();
    if (draft !== this.draft) return;
    if (draft?.fault) {
      draft.mend();
    } else if (draft?.isPending) {
      this.#send(draft);
      this.#take(null);
      this.show();
    } else {
      document.getElementById("answer")?.click();
    }
  }

  #send(draft) {
    // Its own last sketches must not wait for the command that waits for them.
    draft.ask = sketch;
    this.#sending = this.#sending.then(async () => {
      await draft.settled();
      const { seen } = shown();
      await command(draft.fields);
      if (seen === shown().seen && !this.film.isPlaying) this.update(this.scene);
    });
  }

  cancel() {
    if (panel.closeMenu()) this.aimAt(null);
    else if (this.draft?.isDeclared || this.draft?.isPending) this.reset();
    else this.select(null);
  }

  reset() {
    const { isDeclared } = this.draft;
    this.#putBack();
    if (isDeclared) this.#takeQuestion();
    else this.#take(this.selected);
    this.show();
  }

  #putBack() {
    for (const key of this.draft?.handles.flatMap(({ models }) => models) ?? []) {
      const model = this.pieces.models.get(key);
      this.pieces.place(model, model.figure.pose);
      model.node.classList.remove("is-faulty", "is-held");
    }
  }

  show() {
    const { pieces, scene, film } = this;
    if (!scene) return;
    const [draft, selected] = film.isPlaying ? [] : [this.draft, this.selected ?? scene.about[0]];
    const target = film.isPlaying ? null : this.target ?? (draft ? null : scene.about[1]);
    const outlook = (selected && (draft?.isDeclared || draft?.isTouched ? draft.outlook : this.#outlook)) ?? null;
    const { under, over } = draft ? drawDraft(draft, pieces) : { under: [], over: [] };
    const from = selected && pieces.centreOf(selected);
    const facings = [selected, target].flatMap((id) => (pieces.units.has(id) ? drawFacings(pieces.units.get(id), !draft || id === target) : []));
    const sights = from && outlook && scene.begun ? drawOutlook(from, outlook, pieces) : [];
    pieces.under.replaceChildren(...under, ...drawAreas(scene.asked?.areas ?? {}, panel.picked), ...facings, ...sights, ...drawAim(draft?.held.home ? middle(draft.held.home) : from, target && pieces.centreOf(target)));
    pieces.over.replaceChildren(...over);
    pieces.mark({
      "is-selected": [selected],
      "is-target": [target],
      "is-able": film.isPlaying ? [] : panel.ableUnits(),
      "is-unseen": (outlook || []).filter((each) => !each.sees).map((each) => each.unit),
    });
    panel.markDraft(draft);
    showTools(draft, { ...this, mayBeUsual: this.#isReacting, canSkip: film.isPlaying && !this.isOwnFilm });
    if (!film.isPlaying) say(this.#words(outlook), Boolean(draft?.fault));
  }

  #words(outlook) {
    const { draft, scene } = this;
    const unit = this.pieces.units.get(this.selected);
    if (draft?.isDeclared || draft?.isPending) return sayDraft(draft, outlook);
    if (!unit) return panel.questionTitle() || sayIdle(panel.ableUnits().length && this.moment) || scene.beats.findLast((beat) => beat.text)?.text || "";
    const task = sayTask({ moves: Boolean(draft?.held.home), targets: this.#hasFoes(unit.id) });
    return [`${unit.name}: ${task || `${sayUnit(unit, scene)}.`}`, sayOutlook(outlook)].filter(Boolean).join(" ");
  }
}
