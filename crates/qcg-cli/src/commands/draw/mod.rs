//! `qcg draw`: a position, its game tree, a winning strategy, a reduction or a table as a picture.

mod tree;
mod tree_picture;

use std::{fs, path::PathBuf};

use clap::{Args, ValueEnum};
use qcg_core::Player;

use self::tree::{Reach, Tree};
use super::{reduce, table};
use crate::{
    error::{Error, Result, Status},
    game::View,
    instance::{Instance, args::InstanceArgs, json::Object},
    output,
    picture::{MOST_PARTS, Painter, dot, svg::Drawing},
    search::{Job, Search, SearchArgs},
};

const AFTER_HELP: &str = "\
Examples:
  qcg draw hex 3 3 --moves '0,0 | 1,1; 2,0 | 0,2' -o hex.svg
  qcg draw nim 2 1 --tree --format dot
  qcg draw nim 2 2 --strategy -o strategy.svg
  qcg draw geography 3 --edges 0-1,1-2 --directed --reduce double-lanes
  qcg draw nim 8 8 --table --value

`qcg games` lists the games and their fields.";

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Format {
    Svg,
    Dot,
}

#[derive(Args, Debug)]
#[command(after_help = AFTER_HELP)]
pub(super) struct Draw {
    #[command(flatten)]
    instance: InstanceArgs,

    /// Draw every move of both players
    #[arg(long, groups = ["subject", "branching"])]
    tree: bool,

    /// Draw one winning move for the winner, against every move of the loser
    #[arg(long, groups = ["subject", "branching"])]
    strategy: bool,

    /// Draw the position above what this reduction makes of it
    #[arg(long, value_name = "NAME", group = "subject")]
    reduce: Option<String>,

    /// Draw the outcomes of all positions up to this size as a heat map, as `qcg table` does
    #[arg(long, group = "subject")]
    table: bool,

    /// Put nimbers or partizan values in the table
    #[arg(long, requires = "table")]
    value: bool,

    /// Who moves first in the tree: left or right [default: whoever is on turn]
    #[arg(long, value_name = "PLAYER", value_parser = player, requires = "branching")]
    mover: Option<Player>,

    /// Stop the tree after this many moves
    #[arg(long, value_name = "N", requires = "branching")]
    depth: Option<usize>,

    /// Stop the tree at this many positions
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u16).range(1..=10_000))]
    max_nodes: u16,

    /// The most realizations drawn of one position [default: 64, and 8 in a tree]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    max_boards: Option<u16>,

    /// [default: dot if the file's name ends in .dot or .gv, and otherwise svg]
    #[arg(long)]
    format: Option<Format>,

    /// Write the picture here rather than to standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    search: SearchArgs,
}

fn player(text: &str) -> Result<Player, &'static str> {
    let named = |player: &Player| player.to_string().eq_ignore_ascii_case(text);
    Player::BOTH
        .into_iter()
        .find(named)
        .ok_or("expected left or right")
}

impl Draw {
    pub(super) fn run(&self) -> Result<Status> {
        let search = Search::new(&self.search);
        let (text, status) = match self.table {
            true if self.format() == Format::Dot => {
                return Err(Error::input("a heat map is drawn only as SVG"));
            }
            true => table::heat_map(&self.instance, self.value, &search)?,
            false => self.draw(&search)?,
        };
        drop(search);
        match &self.output {
            Some(path) => fs::write(path, text + "\n")
                .map_err(|error| Error::input(error).at(path.display()))?,
            None => output::line(text)?,
        }
        Ok(status)
    }

    fn format(&self) -> Format {
        let ending = self.output.as_ref().and_then(|path| path.extension());
        let is_dot = ending.is_some_and(|ending| {
            ["dot", "gv"]
                .iter()
                .any(|dot| ending.eq_ignore_ascii_case(dot))
        });
        self.format
            .unwrap_or(if is_dot { Format::Dot } else { Format::Svg })
    }

    fn draw(&self, search: &Search) -> Result<(String, Status)> {
        let job = search.job();
        let (object, place) = self.instance.read(search, job.meter())?;
        let in_file = |error: Error| error.at_any(place.as_ref());
        if self.tree || self.strategy {
            let instance = Instance::new(&object, job.meter()).map_err(in_file)?;
            return self.draw_tree(&instance, &job).map_err(in_file);
        }
        let mut panels = vec![self.panel(&object, &job).map_err(in_file)?];
        let mut title = panels[0].0.clone();
        if let Some(name) = &self.reduce {
            let (source, target) = reduce::apply(name, object, &job).map_err(in_file)?;
            panels = vec![self.panel(&source, &job)?, self.panel(&target, &job)?];
            title = format!("The reduction {name}");
        }
        let heading = self.reduce.as_ref().map(|_| &*title);
        let text = match self.format() {
            Format::Svg => {
                let mut painter = Painter::default();
                let panels = panels.iter().flat_map(|(text, view)| {
                    [Drawing::caption(text, 14.0), painter.superposition(view)]
                });
                let heading = heading.map(|text| Drawing::caption(text, 17.0));
                Drawing::column(&Vec::from_iter(heading.into_iter().chain(panels)), 12.0)
                    .document(&title)
            }
            Format::Dot => {
                let clusters = (panels.iter().enumerate()).flat_map(|(place, (text, view))| {
                    dot::superposition(&format!("p{place}"), text, view)
                });
                dot::document(heading.unwrap_or(""), &Vec::from_iter(clusters))
            }
        };
        Ok((text, Status::Done))
    }

    /// The position of `object`, under its heading.
    fn panel(&self, object: &Object, job: &Job<'_>) -> Result<(String, View)> {
        let instance = Instance::new(object, job.meter())?;
        let view = instance
            .game()?
            .view(self.max_boards.unwrap_or(64).into(), job.meter())?;
        if view.pictures.iter().any(|picture| picture.is_too_large()) {
            let name = instance.family().name;
            return Err(Error::Input(format!(
                "this position of {name} is too large to draw: the limits are {MOST_PARTS} vertices, cells, \
                 heaps, or variables and clauses, and ten times as many edges or literals"
            )));
        }
        Ok((instance.describe()?, view))
    }

    fn draw_tree(&self, instance: &Instance<'_>, job: &Job<'_>) -> Result<(String, Status)> {
        let game = instance.game()?;
        let first = self.mover.unwrap_or(game.turn());
        let reach = Reach {
            strategy: self.strategy,
            depth: self.depth.unwrap_or(usize::MAX),
            nodes: self.max_nodes.into(),
            boards: self.max_boards.unwrap_or(8).into(),
        };
        let tree = Tree::grow(game, first, reach, job)?;
        if tree.is_full {
            output::message(format_args!(
                "warning: the tree is cut at {} positions; raise --max-nodes for more",
                self.max_nodes
            ));
        }
        let title = format!("{}: {}", tree.subject, instance.describe()?);
        let text = match self.format() {
            Format::Svg => tree_picture::svg(&tree, &title),
            Format::Dot => tree_picture::dot(&tree, &title),
        };
        let is_unknown = tree.nodes.iter().any(|node| node.winner.is_none());
        Ok((
            text,
            if is_unknown {
                Status::Unknown
            } else {
                Status::Done
            },
        ))
    }
}
