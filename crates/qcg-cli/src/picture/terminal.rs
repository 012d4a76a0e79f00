//! Pictures as lines of text. They have colour only on a terminal, and not if `NO_COLOR` is set.

use console::{Alignment, Style, measure_text_width, pad_str};

use super::{Formula, Graph, Mark, Picture, Shape, Spot, Tiling, printable, truth};
use crate::output::brief;

const MOST_LINES: usize = 40;
const LONGEST_LIST: usize = 70;
/// Larger heaps are shown by their size alone.
const MOST_STONES: u64 = 20;
const GAP: &str = "  │  ";

/// The pictures side by side, in as many rows as `width` columns need.
pub(crate) fn side_by_side(pictures: &[Picture], width: usize) -> String {
    let blocks: Vec<_> = pictures.iter().map(|picture| picture.lines(true)).collect();
    let widest = blocks
        .iter()
        .flatten()
        .map(|line| measure_text_width(line))
        .max()
        .unwrap_or(0);
    let gap = measure_text_width(GAP);
    let mut lines = Vec::new();
    for row in blocks.chunks(((width.saturating_sub(2) + gap) / (widest + gap)).max(1)) {
        lines.extend((!lines.is_empty()).then(String::new));
        for place in 0..row.iter().map(Vec::len).max().unwrap_or(0) {
            let parts = row
                .iter()
                .map(|block| block.get(place).map_or("", String::as_str));
            let parts: Vec<_> = parts
                .map(|part| pad_str(part, widest, Alignment::Left, None))
                .collect();
            lines.push(format!("  {}", parts.join(GAP)).trim_end().to_owned());
        }
    }
    lines.join("\n")
}

impl Picture {
    pub(super) fn lines(&self, coloured: bool) -> Vec<String> {
        let pen = Pen { coloured };
        let mut lines = match &self.shape {
            Shape::Heaps(sizes) => heaps(sizes),
            Shape::Cells(tiling, rows) => pen.cells(*tiling, rows),
            Shape::Graph(graph) => pen.graph(graph),
            Shape::Formula(formula) => pen.formula(formula),
            Shape::Words | Shape::TooLarge => Vec::new(),
        };
        if lines.len() > MOST_LINES + 1 {
            let more = lines.drain(MOST_LINES..).count();
            lines.push(format!("… {more} more lines"));
        }
        lines.extend((!self.note.is_empty()).then(|| printable(&self.note)));
        lines
    }
}

fn heaps(sizes: &[u64]) -> Vec<String> {
    let line = |(heap, &size): (usize, &u64)| match size {
        1..=MOST_STONES => format!("heap {heap}: {size:>2} {}", "●".repeat(size as usize)),
        _ => format!("heap {heap}: {size:>2}"),
    };
    sizes.iter().enumerate().map(line).collect()
}

struct Pen {
    coloured: bool,
}

impl Pen {
    fn write(&self, mark: Mark, text: &str) -> String {
        let style = match mark {
            _ if !self.coloured => Style::new(),
            Mark::Plain => Style::new(),
            Mark::Blue => Style::new().blue().bright().bold(),
            Mark::Red => Style::new().red().bold(),
            Mark::Green => Style::new().green().bold(),
            Mark::Gold => Style::new().yellow().bold(),
            Mark::Gone => Style::new().dim(),
        };
        style.apply_to(printable(text)).to_string()
    }

    /// Rows and columns carry their numbers, of which a column shows the last digit.
    fn cells(&self, tiling: Tiling, rows: &[Vec<Spot>]) -> Vec<String> {
        let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
        let digits = String::from_iter((0..columns).map(|column| format!(" {}", column % 10)));
        let head = (tiling != Tiling::Triangle).then(|| format!("  {digits}"));
        let line = |(place, row): (usize, &Vec<Spot>)| {
            let spots = String::from_iter(
                row.iter()
                    .map(|spot| format!(" {}", self.write(spot.mark, spot.symbol))),
            );
            match tiling {
                Tiling::Squares => format!("{place:>2}{spots}"),
                Tiling::Hexagons => format!("{}{place:>2}{spots}", " ".repeat(place)),
                Tiling::Triangle => format!(
                    "x0={:<2}{}{spots}",
                    rows.len() - 1 - place,
                    " ".repeat(columns - row.len())
                ),
            }
        };
        head.into_iter()
            .chain(rows.iter().enumerate().map(line))
            .collect()
    }

    /// A line for each thing that a move can name.
    fn graph(&self, graph: &Graph) -> Vec<String> {
        if graph.played_on_edges {
            let standing = graph.edges.iter().filter(|edge| edge.mark != Mark::Gone);
            let lines = standing.map(|edge| {
                format!(
                    "edge {}: {}-{}",
                    self.write(edge.mark, &edge.label),
                    edge.ends.0,
                    edge.ends.1
                )
            });
            return ["ground: 0".to_owned()].into_iter().chain(lines).collect();
        }
        let mut lists = vec![String::new(); graph.vertices.len()];
        for edge in &graph.edges {
            let (from, to) = edge.ends;
            let weight = if edge.label.is_empty() {
                String::new()
            } else {
                format!("({})", edge.label)
            };
            for (from, to) in [(from, to), (to, from)]
                .into_iter()
                .take(if graph.directed || from == to { 1 } else { 2 })
            {
                if graph.vertices[from].1.mark != Mark::Gone
                    && graph.vertices[to].1.mark != Mark::Gone
                {
                    lists[from] += &format!(" {}{weight}", graph.name(to, true));
                }
            }
        }
        let line = |(vertex, list): (usize, String)| {
            let spot = graph.vertices[vertex].1;
            let name = self.write(
                spot.mark,
                &format!("[{}] {}", spot.symbol, graph.name(vertex, true)),
            );
            let link = match graph.directed {
                _ if list.is_empty() => "",
                true => " →",
                false => " ─",
            };
            format!("{name}{link}{}", printable(&brief(list, LONGEST_LIST)))
        };
        lists.into_iter().enumerate().map(line).collect()
    }

    fn formula(&self, formula: &Formula) -> Vec<String> {
        let literal = |&literal: &i32| {
            let (name, value) = formula.literal(literal);
            self.write(
                truth(value).mark,
                &format!("{}x{name}", if literal < 0 { "¬" } else { "" }),
            )
        };
        let line = |(place, clause): (usize, &Vec<i32>)| {
            let spot = truth(formula.verdict(clause));
            let mut literals = Vec::from_iter(clause.iter().take(12).map(literal));
            literals.extend((clause.len() > 12).then(|| "…".to_owned()));
            format!(
                "[{}] clause {place}: {}",
                self.write(spot.mark, spot.symbol),
                literals.join(" ∨ ")
            )
        };
        formula.clauses.iter().enumerate().map(line).collect()
    }
}
