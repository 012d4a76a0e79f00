//! `qcg tangled match`, and the agents that it shares with `play`.

use clap::Args;
use qcg_games::tangled::Tangled;
use qcg_ising::tangled::{Agent, Match, PerfectAgent, RandomAgent, Record, TreeSearch};
use serde_json::{Value, json};

use super::{args::TangledArgs, line, report};
use crate::{
    error::{Error, Result, Status, unknown_name},
    instance::json::Object,
    search::Search,
};

/// The agent called `search`, `search:ROLLOUTS`, `perfect` or `random`.
pub(super) fn agent(name: &str) -> Result<Box<dyn Agent>> {
    Ok(match name.split_once(':').unwrap_or((name, "")) {
        ("search", "") => Box::new(TreeSearch::new()),
        ("search", rollouts) => {
            let unreadable = |_| Error::Input(format!("{rollouts:?} is not a number of rollouts"));
            Box::new(TreeSearch::new().rollouts(rollouts.parse().map_err(unreadable)?)?)
        }
        ("perfect", "") => Box::new(PerfectAgent),
        ("random", "") => Box::new(RandomAgent),
        _ => return Err(unknown_name("agent", name, ["search", "perfect", "random"])),
    })
}

/// A name for each player: those `given`, or else `first` and then `others`.
pub(super) fn lineup(
    given: &[String],
    [first, others]: [&str; 2],
    game: &Tangled,
) -> Result<Vec<String>> {
    let players = game.players();
    let usual = |seat| if seat == 0 { first } else { others }.to_owned();
    match given.len() {
        0 => Ok((0..players).map(usual).collect()),
        agents if agents != players => Err(qcg_ising::Error::Agents { players, agents }.into()),
        _ => Ok(given.iter().map(|it| it.trim().to_lowercase()).collect()),
    }
}

#[derive(Args, Debug)]
pub(super) struct Contest {
    /// One for each player: search, search:ROLLOUTS, perfect or random. They take turns at each seat [default: search,random]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    agents: Vec<String>,

    /// The number of games
    #[arg(long, value_name = "N", default_value_t = 100)]
    games: usize,

    /// Answer with one line of JSON, which has the record of every game
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    instance: TangledArgs,
}

impl Contest {
    pub(super) fn run(&self) -> Result<Status> {
        let search = self.instance.search();
        report::print(self.json, &search, |id| self.answer(&search, id))
    }

    fn answer(&self, search: &Search, id: &mut Option<Value>) -> Result<(Object, String)> {
        let job = search.job();
        // The threads go to whole games.
        let (object, setup) = self.instance.setup_on(1, search, job.meter())?;
        *id = object.get("id").cloned();
        let (game, start) = (&setup.game, &setup.state);
        let names = lineup(&self.agents, ["search", "random"], game)?;
        let agents: Vec<_> = names.iter().map(|it| agent(it)).collect::<Result<_>>()?;
        let agents: Vec<&dyn Agent> = agents.iter().map(Box::as_ref).collect();
        let series = Match::new().games(self.games)?;
        let series = series.seed(search.seed()).threads(search.threads());
        let records = series.run(game, start, &agents, &setup.adjudicator, job.meter());
        let records = line::counted(records, job.meter())?;

        let won_by = |winner| records.iter().filter(|it| it.winner() == winner).count();
        let wins: Vec<usize> = (0..agents.len()).map(Some).map(won_by).collect();
        let (games, draws) = (records.len(), won_by(None));
        let close = records
            .iter()
            .filter(|it| it.adjudication.too_close)
            .count();
        let mut text = format!("{:<16}{:>8}{:>8}{:>8}", "agent", "won", "drawn", "lost");
        for (name, won) in names.iter().zip(&wins) {
            text += &format!("\n{name:<16}{won:>8}{draws:>8}{:>8}", games - draws - won);
        }
        if close > 0 {
            text += &format!("\nToo close to the threshold to call: {close} of {games} games.");
        }
        let mut answer = Object::new();
        if self.json {
            job.meter()
                .reserve(games * (1024 + 256 * start.entries().len()))?;
            let records = records.iter().map(|each| record(game, each)).collect();
            let fields = [
                ("agents", json!(names)),
                ("wins", json!(wins)),
                ("draws", json!(draws)),
                ("games", records),
            ];
            answer.extend(fields.map(|(name, value)| (name.to_owned(), value)));
        }
        Ok((answer, text))
    }
}

fn record(game: &Tangled, record: &Record) -> Value {
    let moves = record.actions.iter().map(|&action| game.number(action));
    let mut object = Object::from_iter([
        ("seats".to_owned(), json!(record.seats)),
        ("moves".to_owned(), moves.collect()),
        ("state".to_owned(), json!(record.state.entries())),
    ]);
    object.extend(line::scored(&record.adjudication));
    object.into()
}
