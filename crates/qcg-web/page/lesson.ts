// A first visit: Nim (2, 2), lost classically and then won with one quantum move.

import type { Address } from "./address";
import { button, byId, fill, make } from "./dom";
import type { View } from "./protocol";

export const LESSONS: Record<1 | 2, Address> = {
  1: { instance: '{"game":"nim","flavor":"classical","heaps":[2,2]}', seat: 0, lesson: 1 },
  2: { instance: '{"game":"nim","heaps":[2,2]}', seat: 0, lesson: 2 },
};
const AFTERWARDS: Address = { instance: '{"game":"hex","rows":3,"columns":3}', seat: 0 };

type Offer = [words: string, address: Address];

/** What to say at this point of a lesson, and where to go from it. */
function stage(lesson: 1 | 2, view: View, isLost: boolean): [words: string, expected?: Offer] {
  if (lesson === 1) {
    return view.turn === null
      ? [
          "Whatever you take, the engine copies it on the other heap, and so it gets the last stone. " +
            "This game cannot be won with ordinary moves. But suppose that you could make two moves at once…",
          ["Try it with quantum moves", LESSONS[2]],
        ]
      : [
          "Tap a stone to take it and all the stones above it. Whoever takes the last stone wins. Can you beat the engine?",
        ];
  }
  if (view.winner === 0) {
    return [
      "You won a game that is lost classically! Every game in the menu can be played in this way. " +
        "“Analyse” shows which moves win, and “Set up” changes the board and the rules.",
      ["Play quantum Hex", AFTERWARDS],
    ];
  }
  if (isLost || view.turn === null) {
    return [
      "The engine wins from here. Begin with the top stone of both heaps, and press Hint if you are unsure of the next move.",
      ["Try again", LESSONS[2]],
    ];
  }
  return view.at === 0
    ? [
        "A quantum move is several moves at once. Tap the top stone of each heap, then press Play. " +
          "The game will be in both of the positions that result, and the engine has no one move to copy.",
      ]
    : [
        "Each position that the game may be in is a realization. A move need only be legal in one of them; " +
          "those where it is not legal collapse and vanish. Now leave the engine without a move. Hint will show you how.",
      ];
}

/** `isLost` says that the engine has proved that it wins. */
export function showLesson(address: Address, view: View, isLost: boolean, go: (to: Address) => void): void {
  const { lesson, ...plain } = address;
  byId("lesson").hidden = !lesson;
  if (!lesson) return;
  const [words, expected] = stage(lesson, view, isLost);
  const heading = lesson === 1 ? "Step 1 of 2: ordinary Nim" : "Step 2 of 2: quantum Nim";
  fill(
    byId("lesson"),
    make("h2", {}, heading),
    make("p", { "aria-live": "polite" }, words),
    make(
      "div",
      { class: "buttons" },
      expected && button(expected[0], () => go(expected[1]), { class: "primary" }),
      lesson === 1 && !expected && button("Skip to quantum moves", () => go(LESSONS[2]), { class: "link" }),
      lesson === 2 && button("Close the lesson", () => go(plain), { class: "link" }),
    ),
  );
}
