//! `qcg grover circuit`.

use clap::{ArgGroup, Args, value_parser};
use qcg_games::subtraction_matrix::{Family, SubtractionMatrix};
use qcg_solve::grover::Search;
use serde_json::json;

use crate::{
    error::{Error, Result},
    output,
};

#[derive(Args, Debug)]
#[command(group = ArgGroup::new("search").args(["items", "stones"]).required(true))]
pub(super) struct Circuit {
    /// Search this many items
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1 << 20))]
    items: Option<u32>,

    /// The marked items, counted from 0
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        conflicts_with = "stones"
    )]
    marked: Vec<usize>,

    /// Search for a winning move from the start of a generated game with this many stones
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1 << 16))]
    stones: Option<u32>,

    /// The family of that game: random, balanced or hard
    #[arg(long, value_name = "NAME", default_value_t = Family::Hard, conflicts_with = "items")]
    family: Family,

    /// The seed of that game
    #[arg(long, value_name = "N", default_value_t = 0, conflicts_with = "items")]
    seed: u64,

    /// The Grover iterations [default: those of the first peak of success]
    #[arg(long, value_name = "K", value_parser = value_parser!(u32).range(..=100_000))]
    iterations: Option<u32>,

    /// Write one JSON object, with the program and the probability of measuring each item
    #[arg(long)]
    json: bool,
}

impl Circuit {
    fn search(&self) -> Result<Search> {
        let Some(stones) = self.stones.map(|stones| stones as usize) else {
            let items = self.items.unwrap_or_default() as usize;
            return Ok(Search::new(items, self.marked.iter().copied())?);
        };
        let game =
            SubtractionMatrix::generate(self.family, stones, self.seed).map_err(Error::input)?;
        let wins = game.winning_positions();
        let winning_moves = (0..stones).filter(|&to| game.allows(stones, to) && !wins[to]);
        Ok(Search::new(stones, winning_moves)?)
    }

    pub(super) fn run(&self) -> Result<()> {
        let search = self.search()?;
        let iterations = self.iterations.unwrap_or(search.best_iterations());
        if !self.json {
            return output::line(search.qasm(iterations));
        }
        let probabilities = (0..search.items()).map(|item| search.probability(item, iterations));
        output::line(json!({
            "items": search.items(),
            "marked": Vec::from_iter(search.marked()),
            "iterations": iterations,
            "success_probability": search.success_probability(iterations),
            "probabilities": Vec::from_iter(probabilities),
            "qasm": search.qasm(iterations).to_string(),
        }))
    }
}
