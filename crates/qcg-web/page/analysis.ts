// The panel "Analyse": who wins, the values, every move marked, and the strategy.

import { button, byId, download, fill, make, onClick } from "./dom";
import { Failure } from "./engine";
import { picture } from "./picture";
import type { Calls, Marks, Strategy, Verdict, View } from "./protocol";
import type { Searches } from "./searches";
import { capital, counted, reason, titled } from "./words";

/** An answer, or the words that stand in for it. */
type Found<T> = T | string;

const SEARCHING = "searching…";
const OUTCOMES: Record<string, string> = {
  N: "whoever moves next wins",
  P: "whoever moves next loses",
  L: "Left wins, whoever moves next",
  R: "Right wins, whoever moves next",
};

function unknown(error: unknown): string {
  return `${error instanceof Failure && error.limit ? "unknown" : "no answer"}: ${reason(error)}`;
}

export class Analysis {
  /** The position that is being analysed. A new object ends the work on the old one. */
  private job: { view: View } | undefined;
  private view: View | undefined;

  constructor(
    private readonly searches: Searches,
    private readonly choose: (labels: string[]) => void,
  ) {
    byId("analyse").addEventListener("toggle", () => this.job || this.begin());
    onClick("again", () => {
      searches.stop();
      this.begin();
    });
    onClick("strategy", () => void this.strategy());
  }

  /** Forgets what was found of the last position. */
  show(view: View): void {
    this.view = view;
    this.job = undefined;
    fill(byId("verdicts"));
    fill(byId("marks"));
    byId("again").hidden = true;
    byId("strategy").hidden = view.turn === null;
    byId("tree").hidden = true;
  }

  /** Shows the button that begins the analysis, if that has not begun. */
  offer(): void {
    if (!this.job) byId("again").hidden = false;
  }

  /** Analyses the position if the panel is open. */
  begin(): void {
    if (!this.view || !byId<HTMLDetailsElement>("analyse").open) return;
    this.job = { view: this.view };
    void this.analyse(this.job);
  }

  private async analyse(job: { view: View }): Promise<void> {
    const { view } = job;
    const found: {
      outcome: Found<Verdict>;
      value: Found<Verdict>;
      classical: Found<Verdict[]>;
      marks: Found<Marks>;
    } = { outcome: SEARCHING, value: SEARCHING, classical: SEARCHING, marks: SEARCHING };
    /** What to say in place of an answer once the person has stopped the search. */
    let stopped: string | undefined;
    const ask = async <K extends keyof typeof found>(kind: K, words: string): Promise<void> => {
      if (job !== this.job) return;
      this.render(view, found.outcome, found.value, found.classical, found.marks);
      let answer: Found<Calls[K][1]>;
      try {
        answer = stopped ?? (await this.searches.run(words, kind, { instance: view.position }));
      } catch (error) {
        answer = unknown(error);
        if (error instanceof Failure && error.limit === "stopped") stopped = answer;
      }
      Object.assign(found, { [kind]: answer });
    };
    byId("again").hidden = true;
    await ask("outcome", "Finding who wins");
    if (view.isQuantum) await ask("classical", "Solving the classical game");
    if (typeof found.outcome === "string") {
      // The other questions are harder still.
      found.marks = found.outcome;
    } else {
      await ask("marks", "Marking the moves");
      if (view.hasValue) await ask("value", "Finding the value");
    }
    if (job !== this.job) return;
    this.render(view, found.outcome, found.value, found.classical, found.marks);
    const isOpen = (it: unknown): boolean => typeof it === "string" && it !== SEARCHING;
    const hasGaps = typeof found.marks !== "string" && found.marks.moves.some((move) => !move.mark);
    byId("again").hidden = !hasGaps && !Object.values(found).some(isOpen);
  }

  private render(
    view: View,
    outcome: Found<Verdict>,
    value: Found<Verdict>,
    classical: Found<Verdict[]>,
    marks: Found<Marks>,
  ): void {
    const result = (it: Verdict): string =>
      (it.winner === null ? "a draw" : `${view.players[it.winner]} wins`) +
      (it.isEstimate ? " (an estimate)" : "");
    const row = (name: string, verdict: Found<Verdict>, worth: Found<Verdict>): HTMLElement => {
      const head = make("th", { scope: "row" }, name);
      if (typeof verdict === "string") return make("tr", {}, head, make("td", { colspan: "2" }, verdict));
      const letter =
        verdict.outcome && make("abbr", { title: OUTCOMES[verdict.outcome] ?? "" }, ` (${verdict.outcome})`);
      const text = typeof worth === "string" ? worth : (worth.value ?? "unknown");
      const shown = view.hasValue ? text : "none in misère play";
      return make(
        "tr",
        {},
        head,
        make("td", {}, result(verdict), letter),
        make("td", {}, make("div", {}, shown)),
      );
    };
    const name = (place: number): string =>
      view.realizations > 1 ? `Realization ${place + 1}` : "Classical";
    const others =
      typeof classical === "string"
        ? [row("Classical", classical, classical)]
        : classical.map((it, place) => row(name(place), it, it));
    const head = ["Game", "With best play", "Value"].map((text) => make("th", { scope: "col" }, text));
    const rows = [
      row(view.isQuantum ? "Quantum" : titled(view.game), outcome, value),
      ...(view.isQuantum ? others : []),
    ];
    const meaning = typeof outcome !== "string" && outcome.outcome && OUTCOMES[outcome.outcome];
    const some = typeof classical !== "string" && classical.length < view.realizations;
    fill(
      byId("verdicts"),
      make("table", {}, make("thead", {}, make("tr", {}, ...head)), make("tbody", {}, ...rows)),
      make(
        "small",
        {},
        meaning && `${outcome.outcome} means that ${meaning}. `,
        typeof outcome !== "string" && outcome.isEstimate && "The marks below are estimates too.",
        view.realizations > 1 &&
          `${some ? "Each of the first realizations" : "Each realization"} is judged alone, as a classical game.`,
      ),
    );
    fill(byId("marks"), ...(view.turn === null ? [] : this.marks(view, marks)));
  }

  private marks(view: View, marks: Found<Marks>): (HTMLElement | false)[] {
    const heading = make("h3", {}, `${view.players[view.turn ?? 0]}'s moves`);
    if (typeof marks === "string") return [heading, make("p", {}, capital(marks))];
    const kinds = [
      ["wins", "✓ wins", "winning"],
      ["draws", "= draws", "drawing"],
      [null, "? unknown", "unknown"],
      ["loses", "✕ loses", "losing"],
    ] as const;
    const groups = kinds.map((kind) => [kind, marks.moves.filter((move) => move.mark === kind[0])] as const);
    const totals = groups.flatMap(([[, , name], moves]) => (moves[0] ? `${moves.length} ${name}` : []));
    const items = groups.flatMap(([[kind, sign], moves]) =>
      moves.map((move) =>
        make(
          "li",
          {},
          make("span", { class: `mark ${kind ?? ""}` }, sign),
          button(move.words, () => this.choose(move.labels), { class: "link", title: move.text }),
        ),
      ),
    );
    const all = counted(marks.moves.length, "move");
    return [
      heading,
      make("p", {}, `${marks.hasMore ? `Of the first ${all}` : all}: ${totals.join(", ")}.`),
      make("ul", { class: "scroll" }, ...items),
    ];
  }

  private async strategy(): Promise<void> {
    const { view } = this;
    if (!view) return;
    const tree = byId("tree");
    let children: HTMLElement[];
    try {
      const strategy = await this.searches.run("Finding the strategy", "strategy", {
        instance: view.position,
      });
      children = drawn(view, strategy);
    } catch (error) {
      children = [make("p", {}, `${capital(unknown(error))}.`)];
    }
    if (view !== this.view) return;
    fill(tree, make("h2", {}, "The strategy"), ...children);
    tree.hidden = false;
    tree.focus();
    // The root is about half way down.
    const box = tree.querySelector(".tree");
    box?.scrollTo(0, (box.scrollHeight - box.clientHeight) / 2);
  }
}

function drawn(view: View, strategy: Strategy): HTMLElement[] {
  if ("line" in strategy) {
    const steps = strategy.line.map((it) => make("li", {}, `${view.players[it.player]}: ${it.words}`));
    return [make("p", {}, "One game in which both play their best:"), make("ol", {}, ...steps)];
  }
  const cut = strategy.isCut ? " It is cut short at each “…”: play on to see further." : "";
  const svg = picture(strategy.svg);
  svg.style.minWidth = `${svg.viewBox.baseVal.width}px`;
  return [
    make(
      "p",
      {},
      `From left to right: one winning move of the winner, against every move of the loser.${cut}`,
    ),
    make(
      "div",
      { class: "scroll tree", tabindex: "0", role: "img", "aria-label": "The strategy as a tree" },
      svg,
    ),
    button("Download the tree", () => download(`${view.game}-strategy.svg`, "image/svg+xml", strategy.svg)),
  ];
}
