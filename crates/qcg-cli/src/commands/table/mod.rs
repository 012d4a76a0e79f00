//! `qcg table`: a family of positions as text, CSV, JSON or a heat map.

mod family;
mod heat_map;
mod print;
mod solve;

use clap::{Args, ValueEnum};
use serde_json::Value;

use self::{
    family::Graphs,
    solve::{Solved, solve},
};
use crate::{
    error::{Result, Status},
    instance::args::InstanceArgs,
    output,
    search::{Search, SearchArgs},
};

const AFTER_HELP: &str = "\
Examples:
  qcg table nim 6 6 --value
  qcg table subtraction 30 --take 1,3,4 --flavor A --value --format csv
  qcg table domineering 4 4
  qcg table node-kayles --vertices 10 --family cycle --value --format json

The table holds every size up to the one given. Nim and subtraction tables share one search, and the
limits apply to all of it; in other games they apply to each entry. An unknown entry prints as ?.
Each JSON line is an instance with its answer, which `qcg check` reads.";

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Format {
    Text,
    Csv,
    Json,
    /// A heat map
    Svg,
}

#[derive(Args, Debug)]
#[command(after_help = AFTER_HELP)]
pub(super) struct Table {
    #[command(flatten)]
    instance: InstanceArgs,

    /// Give nimbers, or the values of a partizan game, as well as outcomes
    #[arg(long)]
    value: bool,

    /// The graphs of a graph game [default: path]
    #[arg(long, value_name = "GRAPHS")]
    family: Option<Graphs>,

    /// How to print the table
    #[arg(long, default_value = "text")]
    format: Format,

    /// The same as --format json
    #[arg(long, conflicts_with_all = ["format", "csv"])]
    json: bool,

    /// The same as --format csv
    #[arg(long, conflicts_with = "format")]
    csv: bool,

    #[command(flatten)]
    search: SearchArgs,
}

impl Table {
    pub(super) fn run(&self) -> Result<Status> {
        let search = Search::new(&self.search);
        let Solved {
            title,
            family,
            entries,
            status,
        } = solve(&self.instance, self.family, self.value, &search)?;
        drop(search);

        let format = match (self.json, self.csv) {
            (true, _) => Format::Json,
            (_, true) => Format::Csv,
            _ => self.format,
        };
        let lines = match format {
            Format::Text => print::text(&family.axes, &entries),
            Format::Csv => print::csv(&family.axes, &entries),
            Format::Svg => vec![heat_map::svg(&title, &family.axes, &entries)],
            Format::Json => {
                let line = |(sizes, answer): print::Entry| {
                    Value::Object(family.instance(&sizes).into_iter().chain(answer).collect())
                        .to_string()
                };
                entries.into_iter().map(line).collect()
            }
        };
        output::line(lines.join("\n"))?;
        Ok(status)
    }
}

/// The table of every size up to that of `instance`, as SVG.
pub(super) fn heat_map(
    instance: &InstanceArgs,
    value: bool,
    search: &Search,
) -> Result<(String, Status)> {
    let solved = solve(instance, None, value, search)?;
    Ok((
        heat_map::svg(&solved.title, &solved.family.axes, &solved.entries),
        solved.status,
    ))
}
