// The words around the board: the rules, whose turn it is, the last move and the history.

import type { Address } from "./address";
import { button, byId, enable, fill, make } from "./dom";
import type { View } from "./protocol";
import { capital, titled } from "./words";

export function isPerson({ seat }: Address, player: number): boolean {
  return seat === "all" || seat === player;
}

function player(address: Address, view: View, seat: number): string {
  const name = view.players[seat] ?? "";
  if (address.seat === "all") return name;
  return `${name} (${address.seat === seat ? "you" : "the engine"})`;
}

export function showStatus(address: Address, view: View, isThinking: boolean): void {
  let words = view.result ?? "";
  if (view.turn !== null) {
    words = `${player(address, view, view.turn)} ${isThinking ? "is thinking…" : "to move"}`;
    if (address.seat === view.turn) words = `Your move, as ${view.players[view.turn]}`;
  } else if (view.winner !== null && address.seat !== "all") {
    words = `${view.winner === address.seat ? "You win!" : "The engine wins."} ${words}`;
  }
  byId("status").textContent = words;
  byId("status").dataset.state = view.turn === null ? "over" : isThinking ? "thinking" : "waiting";
}

/** `basis` is what the engine knows of the last move, if that was its own. */
export function showGame(address: Address, view: View, basis: string, goTo: (at: number) => void): void {
  // A game's summary is its rules, and then perhaps how its labels are written.
  const [rules = "", notation] = view.summary.split(/; (?=a label )/);
  // Short fields are shown, since some are part of the rules, as the amounts of a subtraction game are.
  const fields = view.form.own.filter(
    ({ text }) => text !== "" && text.length <= 12 && view.form.file === null,
  );
  const settings = [...fields.map((it) => `${it.name} ${it.text}`), view.title.slice(view.game.length + 2)];
  document.title = `${titled(view.game)} · Quantum games`;
  fill(
    byId("rules"),
    make("strong", {}, `${titled(view.game)}. `),
    `${capital(rules)}. ${view.goal} `,
    make("small", {}, capital(settings.join("; ")), view.budget && `. Quantum moves left: ${view.budget}`),
  );
  const example = view.labels.slice(0, Math.min(view.width, 2)).map((label) => label.text);
  byId("notation").textContent =
    `${notation ? `${capital(notation)}. ` : ""}For example: ${example.join(" | ")}`;

  const seats = view.players.map((name, seat) => make("option", { value: `${seat}` }, `${name} v. engine`));
  fill(byId("seat"), ...seats, make("option", { value: "all" }, "with a friend"));
  byId<HTMLSelectElement>("seat").value = String(address.seat);
  byId<HTMLSelectElement>("game").value = view.game;

  const last = view.history[view.at - 1];
  const kind = last && last.labels.length > 1 ? "made a quantum move" : "moved";
  fill(
    byId("last"),
    last && `${player(address, view, last.player)} ${kind}: ${last.words}. `,
    basis && make("small", {}, basis),
  );

  const steps = ["The start", ...view.history.map((it) => `${view.players[it.player]}: ${it.words}`)];
  const item = (words: string, at: number): HTMLElement => {
    const attributes = { class: "link", "data-key": `${at}`, "aria-current": String(at === view.at) };
    return make(
      "li",
      { class: at > view.at ? "undone" : "" },
      button(words, () => goTo(at), attributes),
    );
  };
  fill(byId("history"), ...steps.map(item));
  const [list, current] = [byId("history"), byId("history").children[view.at] as HTMLElement];
  list.scrollTo(0, current.offsetTop - list.offsetTop - list.clientHeight / 2);
  enable("undo", view.at > 0);
  enable("redo", view.at < view.history.length);
  enable("restart", view.at > 0);
}
