// The panel "Set up": a form made from the game's own fields.

import { byId, fill, make } from "./dom";
import type { Changes, Field, Form } from "./protocol";
import { titled } from "./words";

const NAMES: Record<string, string> = { flavor: "Flavour", max_realizations: "Bound" };
const FORMATS = [
  "edges",
  "counted",
  "adjlist",
  "matrix",
  "graph6",
  "dig6",
  "dimacs",
  "dot",
  "graphml",
  "mtx",
  "metis",
];
const FILES = {
  graph: "A graph (an edge list, CSV, DOT, GraphML, graph6, DIMACS, METIS or a matrix), or an instance.",
  formula: "A formula in DIMACS CNF or QDIMACS, or an instance.",
  board: "A board, with . for a free cell, # for a covered one and L and R for stones, or an instance.",
};

/** The fields that are not the game's, but say where its graph comes from. */
const GRAPH: Field = {
  name: "named graph",
  help: "Replaces the graph above: path:6, cycle:5, grid:3x3, complete:4, hypercube:3 or petersen",
  text: "",
  isFlag: false,
  choices: null,
};
const FORMAT: Field = {
  name: "format of a graph file",
  help: "Needed only if a file can be read in two ways",
  text: "",
  isFlag: false,
  choices: [["", "found from the file"], ...FORMATS.map((it): [string, string] => [it, it])],
};

function control(field: Field): HTMLInputElement | HTMLSelectElement {
  if (field.isFlag)
    return Object.assign(make("input", { type: "checkbox" }), { checked: field.text === "true" });
  if (!field.choices) {
    const input = make("input", { autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
    return Object.assign(input, { value: field.text });
  }
  const isListed = field.choices.some(([value]) => value === field.text);
  const choices = isListed ? field.choices : [[field.text, field.text], ...field.choices];
  const options = choices.map(([value = "", meaning]) => make("option", { value }, meaning));
  return Object.assign(make("select", {}, ...options), { value: field.text });
}

export class SetUp {
  private controls: [Field, HTMLInputElement | HTMLSelectElement][] = [];
  private shown = "";

  /** What has been typed stays, for as long as the game is set up in the same way. */
  show(form: Form): void {
    if (JSON.stringify(form) === this.shown) return;
    this.shown = JSON.stringify(form);
    const onGraph = (field: Field): Field[] => (form.file === "graph" ? [field] : []);
    const fields = [...form.own, ...onGraph(GRAPH), ...form.settings, ...onGraph(FORMAT)];
    this.controls = fields.map((field) => [field, control(field)]);
    const rows = this.controls.flatMap(([field, input], place) => {
      input.setAttribute("aria-describedby", `help-${place}`);
      input.dataset.key = field.name;
      const name = NAMES[field.name] ?? titled(field.name);
      const label = field.isFlag
        ? make("label", { class: "flag" }, input, name)
        : make("label", { class: "field" }, name, input);
      return [label, make("small", { id: `help-${place}` }, field.help)];
    });
    const start = make(
      "button",
      { type: "submit", class: "primary", "data-key": "start" },
      "Start this game",
    );
    fill(byId("form"), ...rows, start);
    byId("file-help").textContent = form.file
      ? FILES[form.file]
      : "An instance. A game on a graph also takes graph files.";
  }

  /** The fields that differ from the game in hand. */
  changes(): Changes {
    const changes: Changes = { fields: {} };
    for (const [field, input] of this.controls) {
      const isOn = input instanceof HTMLInputElement && input.checked;
      const text = field.isFlag ? (isOn ? "true" : "") : input.value.trim();
      if (text === field.text || (field.isFlag && !isOn && field.text === "false")) continue;
      if (field === GRAPH) changes.graph = text;
      else if (field === FORMAT) changes.format = text;
      else changes.fields[field.name] = text;
    }
    return changes;
  }
}
