// Putting a move together: pointing, choosing from the list, typing, and the preview of what it will do.

import { Boards, type Selection } from "./boards";
import { button, byId, enable, fill, make, onClick, onSubmit } from "./dom";
import { picture, scale } from "./picture";
import { matching } from "./pointing";
import type { Board, Preview, View } from "./protocol";
import { capital, counted, reason } from "./words";

/** The most labels in a list of buttons. */
const MOST_LISTED = 60;

export interface Referee {
  preview(labels: string[]): Promise<Preview>;
  parse(text: string): Promise<string[]>;
  /** Goes to the game `instance`, which has one more move. */
  play(instance: string): void;
  showMore(): void;
}

export class Composer {
  readonly boards: Boards;
  private view: View | undefined;
  private isPlayable = false;
  private canPoint = false;
  private labels: string[] = [];
  private clicks: Selection["clicks"];
  private preview: Preview | undefined;
  private previewing: Promise<void> = Promise.resolve();

  constructor(private readonly referee: Referee) {
    const pointer = {
      click: (board: Board, part: string): void => this.point(board, part),
      describe: (board: Board, part: string): string => this.describe(board, part),
      hover: (words: string): void => this.prompt(words),
    };
    this.boards = new Boards(pointer, referee.showMore);
    onClick("play", () => void this.previewing.then(() => this.play()));
    onClick("clear", () => this.choose([]));
    onSubmit("typing", () => void this.type(byId<HTMLInputElement>("typed").value));
    addEventListener("keydown", (event) => event.key === "Escape" && this.choose([]));
  }

  /** Begins a move in a new position. */
  show(view: View, isPlayable: boolean): void {
    this.view = view;
    this.isPlayable = isPlayable;
    byId<HTMLInputElement>("typed").value = "";
    this.boards.show(view);
    this.choose([]);
  }

  allow(isPlayable: boolean): void {
    this.isPlayable = isPlayable;
    this.render();
  }

  advise(words: string): void {
    byId("advice").textContent = words;
  }

  /** Makes `labels` the move in hand, and shows what it would do. It resolves once that is known. */
  choose(labels: string[]): Promise<void> {
    this.labels = labels;
    this.clicks = undefined;
    if (labels.length === 0) this.preview = undefined;
    this.advise("");
    this.render();
    this.previewing = labels.length === 0 ? Promise.resolve() : this.look(labels);
    return this.previewing;
  }

  private async look(labels: string[]): Promise<void> {
    try {
      const preview = await this.referee.preview(labels);
      if (labels !== this.labels) return;
      this.preview = preview;
      this.render();
    } catch (error) {
      if (labels !== this.labels) return;
      this.choose([]);
      this.advise(`That move cannot be played: ${reason(error)}.`);
    }
  }

  private play(): void {
    const effect = this.preview?.effect;
    if (effect && this.isPlayable) this.referee.play(effect.instance);
    else if (!this.preview) this.advise("First choose a move: point at the board, or open the list.");
  }

  /** Adds a label to the move, or takes it out. Where there is nothing to superpose, it is played at once. */
  private async toggle(label: string): Promise<void> {
    if (!this.isPlayable) return;
    if (this.view?.isQuantum) {
      const others = this.labels.filter((it) => it !== label);
      const isNew = others.length === this.labels.length;
      await this.choose(isNew ? [...(this.view.width > 1 ? others : []), label] : others);
    } else {
      const labels = [label];
      await this.choose(labels);
      if (labels === this.labels) this.play();
    }
  }

  private async type(text: string): Promise<void> {
    try {
      await this.choose(await this.referee.parse(text));
      if (this.preview?.effect) byId("play").focus();
    } catch (error) {
      this.advise(`${capital(reason(error))}.`);
    }
  }

  /** The clicks so far with `part` after them, or `part` alone if it does not go on from them. */
  private extended(board: Board, part: string): string[] {
    const longer = [...(this.clicks?.board === board ? this.clicks.parts : []), part];
    return matching(board.routes, longer).length > 0 ? longer : [part];
  }

  private point(board: Board, part: string): void {
    if (!this.isPlayable) return;
    const parts = this.extended(board, part);
    const [first, ...others] = matching(board.routes, parts);
    const label = first && this.view?.labels[first.label]?.labels[0];
    if (label !== undefined && others.length === 0) {
      void this.toggle(label);
      return;
    }
    this.clicks = first && { board, parts };
    this.render();
    const place = this.view?.boards.length === 1 ? "there" : "there in this picture";
    const rest = this.view?.hasMoreLabels
      ? "There are too many to point at: type it."
      : "Try a marked place.";
    this.advise(first ? "" : `You have no move that begins ${place}. ${rest}`);
  }

  private describe(board: Board, part: string): string {
    const routes = matching(board.routes, this.extended(board, part));
    const words = capital(this.view?.labels[routes[0]?.label ?? -1]?.words ?? "");
    return routes.length > 1 ? `${words}, or ${counted(routes.length - 1, "other choice")}` : words;
  }

  /** Shows under the boards what the pointer is on, or else what to do next. */
  private prompt(words = ""): void {
    const width = this.view?.width ?? 1;
    let next = "Point at a marked place to move there.";
    if (!this.canPoint)
      next = `${this.clicks ? "" : "There is nothing to point at here. "}Choose one of these:`;
    else if (this.clicks) next = "Point at the next place, or choose one of these:";
    else if (this.labels.length >= width) next = "To take a choice back, point at it again.";
    else if (this.labels.length > 0)
      next = "Play this, or point at another choice to make a quantum move of both.";
    else if (width > 1)
      next = "Point at one marked place for a classical move, or at several for a quantum move.";
    byId("pointing").textContent = this.isPlayable ? words || next : "";
  }

  private buttons(places: number[]): (HTMLElement | false)[] {
    const { labels = [], realizations = 1 } = this.view ?? {};
    const listed = places.slice(0, MOST_LISTED).flatMap((place) => labels[place] ?? []);
    const all = listed.map(({ labels: [label = ""], words, realizations: live }) => {
      const where = live < realizations ? ` (legal in ${live} of ${realizations})` : "";
      const pressed = { "aria-pressed": String(this.labels.includes(label)) };
      return button(capital(words) + where, () => void this.toggle(label), pressed);
    });
    const more = places.length - listed.length;
    return [...all, more > 0 && make("small", {}, `and ${more} more, which you can point at or type`)];
  }

  private render(): void {
    const { view, preview, clicks, isPlayable } = this;
    if (!view) return;
    const places = [...view.labels.keys()];
    const labels = places.filter((place) => this.labels.includes(view.labels[place]?.labels[0] ?? ""));
    const effect = view.isQuantum ? preview?.effect : undefined;
    this.canPoint = this.boards.select({ isPlayable, labels, clicks, successors: effect?.successors });
    this.prompt();

    // With no click under way, the choices are the labels that cannot be pointed at.
    const standing = view.boards.flatMap((board) => board.routes).filter((it) => !it.parts[0]);
    const offered = (clicks ? matching(clicks.board.routes, clicks.parts) : standing).map((it) => it.label);
    const choices = clicks || this.canPoint ? [...new Set(offered)] : places;
    fill(byId("choices"), ...this.buttons(isPlayable ? choices : []));
    fill(byId("labels"), ...this.buttons(places));
    byId("move").hidden = !isPlayable;
    byId("play").hidden = !view.isQuantum && !preview;
    byId("clear").hidden = !preview && !clicks;
    enable("play", Boolean(preview?.effect));
    byId("play").textContent = `Play this ${(preview?.each.length ?? 0) > 1 ? "quantum " : ""}move`;

    const chips = (preview?.each ?? []).flatMap(({ labels: [label = ""], words }, place) => [
      place > 0 && make("span", {}, "and, at once,"),
      button(`${words} ✕`, () => void this.choose(this.labels.filter((it) => it !== label)), {
        class: "chip",
        "aria-label": `Take back: ${words}`,
      }),
    ]);
    fill(
      byId("draft"),
      preview && make("div", { class: "buttons" }, make("strong", {}, "Your move:"), ...chips),
      preview?.refusal && make("p", { class: "refusal" }, `✕ ${capital(preview.refusal)}.`),
    );
    fill(byId("outlook"), ...(effect ? outlook(effect) : []));
  }
}

/** What a move does to the realizations, in words and pictures. */
function outlook({ successors, realizations, boards }: NonNullable<Preview["effect"]>): HTMLElement[] {
  const kinds: [(count: number) => boolean, string][] = [
    [(count) => count === 1, "survive"],
    [(count) => count > 1, "split"],
    [(count) => count === 0, "collapse"],
  ];
  const fates = kinds
    .map(([is, verb]) => [successors.filter(is).length, verb] as const)
    .filter(([count]) => count > 0)
    .map(([count, verb]) => counted(count, `${verb}s`, verb));
  const before =
    successors.length > 1 ? `Of ${counted(successors.length, "realization")}, ${fates.join(", ")}. ` : "";
  const pictures = boards.map(picture);
  scale(pictures, 1, Infinity, Infinity);
  const shown = pictures.map((svg) => make("figure", {}, svg));
  const more = realizations > shown.length && make("small", {}, `and ${realizations - shown.length} more`);
  return [
    make("p", {}, `${before}The move leaves ${counted(realizations, "realization")}:`),
    make("div", { class: "boards several small", "aria-hidden": "true" }, ...shown, more),
  ];
}
