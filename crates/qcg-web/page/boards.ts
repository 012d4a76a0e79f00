// The realizations of the position in hand, side by side or as one overlay.

import { button, byId, fill, make, onClick } from "./dom";
import { Playable, type Pointer, picture, scale } from "./picture";
import { following } from "./pointing";
import type { Board, View } from "./protocol";
import { counted } from "./words";

/** More realizations than this are shown as an overlay, until the person says otherwise. */
const MOST_APART = 12;
/** The least scale at which a finger can hit a cell or a vertex. */
const COMFORTABLE = 1.2;

/** What the person has pointed at so far. */
export interface Selection {
  isPlayable: boolean;
  /** The places of the chosen labels in the view's list. */
  labels: number[];
  /** The clicks towards one more label, which are all on one board. */
  clicks?: { board: Board; parts: string[] };
  /** For each realization, the number of positions that the move makes of it. */
  successors?: number[];
}

function fate(successors: number): [kind: string, words: string] {
  if (successors === 0) return ["collapses", "✕ collapses"];
  return successors === 1 ? ["survives", "→ survives"] : ["splits", `⇉ splits in ${successors}`];
}

export class Boards {
  private view: View | undefined;
  private wantsOverlay: boolean | undefined;
  private shown: { playable: Playable; figure: HTMLElement; caption: HTMLElement }[] = [];
  private selection: Selection = { isPlayable: false, labels: [] };

  constructor(
    private readonly pointer: Pointer,
    private readonly showMore: () => void,
  ) {
    addEventListener("resize", () => this.fit());
    for (const id of ["apart", "overlay"]) {
      onClick(id, () => {
        this.wantsOverlay = id === "overlay";
        if (this.view) this.show(this.view);
        this.select(this.selection);
      });
    }
  }

  show(view: View): void {
    this.view = view;
    const overlay = (this.wantsOverlay ?? view.realizations > MOST_APART) ? view.overlay : null;
    const boards = overlay ? [overlay] : view.boards;
    this.shown = boards.map((board, place) => {
      const playable = new Playable(board, picture(board.svg), this.pointer);
      const name = overlay ? "All the realizations" : `Realization ${place + 1}`;
      const caption = make("figcaption");
      const figure = make(
        "figure",
        { "aria-label": view.isQuantum ? name : "The board" },
        playable.svg,
        caption,
      );
      return { playable, figure, caption };
    });
    this.fit();
    const left = overlay ? 0 : view.realizations - boards.length;
    fill(
      byId("boards"),
      ...this.shown.map((it) => it.figure),
      left > 0 && button(`Show more (${left.toLocaleString("en")} not shown)`, this.showMore),
    );
    byId("boards").classList.toggle("several", boards.length > 1);

    const meaning = overlay
      ? "A percentage says how many of them have a thing there."
      : "The game is in all of them at once.";
    byId("views").hidden = view.realizations === 1;
    fill(byId("count"), make("strong", {}, `${counted(view.realizations, "realization")}.`), ` ${meaning}`);
    byId("switch").hidden = !view.overlay;
    byId("apart").setAttribute("aria-pressed", String(!overlay));
    byId("overlay").setAttribute("aria-pressed", String(Boolean(overlay)));
  }

  /** Sizes the boards so that two or more stand in a row, where that leaves them large enough. */
  private fit(): void {
    const [pictures, room] = [this.shown.map((it) => it.playable.svg), byId("boards").clientWidth];
    const widest = Math.max(...pictures.map((svg) => svg.viewBox.baseVal.width));
    const fitting = Math.max(1, Math.floor(room / (COMFORTABLE * widest + 10)));
    const across = Math.min(pictures.length, fitting, 4);
    const [zoom, tall] = pictures.length === 1 ? [3, 420] : pictures.length <= 4 ? [2.6, 280] : [1.8, 200];
    scale(pictures, zoom, room / across - 10, tall);
  }

  /** Returns whether any board has something to point at. */
  select(selection: Selection): boolean {
    this.selection = selection;
    let open = 0;
    const { isPlayable, labels, clicks, successors } = selection;
    for (const [place, { playable, figure, caption }] of this.shown.entries()) {
      const { board } = playable;
      const begun = clicks?.board === board ? clicks.parts : [];
      const next = isPlayable ? following(board.routes, begun) : new Set<string>();
      const chosen = board.routes.filter((route) => labels.includes(route.label));
      open += playable.mark(next, [...chosen.flatMap((route) => route.parts), ...begun]);

      const count = board === this.view?.overlay ? undefined : successors?.[place];
      const [kind, words] = count === undefined ? ["", ""] : fate(count);
      figure.className = kind;
      caption.textContent = words;
    }
    return open > 0;
  }

  /** Gives the keyboard to the first board that has something to point at, and says whether one has. */
  focus(): boolean {
    return this.shown.some(({ playable }) => playable.focus());
  }
}
