// The game as the part of the address after `#`, which no host ever sees.

import type { Place } from "./protocol";

const VERSION = "1";

export interface Address extends Place {
  /** The seat of the person, counted from 0. With "all", people take every seat. */
  seat: number | "all";
  lesson?: 1 | 2;
}

export function write(address: Address): string {
  const fields = new URLSearchParams({ v: VERSION });
  fields.set("you", address.seat === "all" ? "all" : String(address.seat + 1));
  if (address.at !== undefined) fields.set("at", String(address.at));
  if (address.lesson) fields.set("lesson", String(address.lesson));
  // The game comes last, so that a link which is cut short is always noticed.
  fields.set("game", address.instance);
  return `#${fields.toString().replaceAll("%2C", ",").replaceAll("%3A", ":")}`;
}

/** It throws if the address is not one of a game. The module judges the instance. */
export function read(hash: string): Address {
  const fields = new URLSearchParams(hash.slice(1));
  const [version, instance, you, at] = ["v", "game", "you", "at"].map((name) => fields.get(name));
  if (version && version !== VERSION) throw new Error("it was made by a later version of this page");
  if (!instance) throw new Error("it holds no game");
  if (you && !/^(all|[1-9]\d{0,2})$/.test(you)) throw new Error("“you” must be a player's number, or “all”");
  if (at && !/^\d{1,9}$/.test(at)) throw new Error("“at” must be a number of moves");
  return {
    instance,
    seat: you === "all" ? "all" : Number(you || 1) - 1,
    at: at ? Number(at) : undefined,
    lesson: ([1, 2] as const).find((lesson) => fields.get("lesson") === String(lesson)),
  };
}
