//! `qcg tangled play`.

use std::path::{Path, PathBuf};

use clap::Args;
use qcg_games::tangled::{Action, Seat, State};
use qcg_ising::tangled::{Agent, TreeSearch};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{args::TangledArgs, contest, export::save_picture, setup::Setup, text};
use crate::{
    error::{Error, Result, Status},
    input::Input,
    output,
    search::Search,
};

const HELP: &str = "\
Type `claim 3` to take a vertex, `0-2 green` (or grey, or purple) to colour an edge, or an action's number.
Other words: hint, score, undo, help, quit.";

#[derive(Args, Debug)]
#[command(after_help = HELP)]
pub(super) struct Play {
    /// One for each player, red first: human, search, search:ROLLOUTS, perfect or random [default: human,search]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    agents: Vec<String>,

    /// Keep a picture of the game in this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,

    #[command(flatten)]
    instance: TangledArgs,
}

/// A game in progress. The limits apply to each move and each question.
struct Table<'a> {
    search: &'a Search,
    setup: Setup,
    random: ChaCha8Rng,
    /// The state before each move that a person made.
    history: Vec<State>,
}

impl Play {
    pub(super) fn run(&self) -> Result<Status> {
        let search = self.instance.search();
        let (_, setup) = self.instance.setup(&search, search.job().meter())?;
        setup.adjudicator.check(&setup.game, &setup.state)?;
        let names = contest::lineup(&self.agents, ["human", "search"], &setup.game)?;
        let agent = |name: &String| (name != "human").then(|| contest::agent(name)).transpose();
        let agents: Vec<_> = names.iter().map(agent).collect::<Result<_>>()?;
        let mut table = Table {
            search: &search,
            setup,
            random: ChaCha8Rng::seed_from_u64(search.seed()),
            history: Vec::new(),
        };
        let result = self.play(&mut table, &agents);
        // However the game stopped, this is enough to resume it.
        table.say(format!("State: {}", text::entries(&table.setup.state)))?;
        result.map(|()| Status::Done)
    }

    fn play(&self, table: &mut Table<'_>, agents: &[Option<Box<dyn Agent>>]) -> Result<()> {
        let mut keyboard = None;
        while let Some(mover) = table.setup.game.mover(&table.setup.state) {
            self.draw(&table.setup, &[])?;
            if let Some(agent) = &agents[mover.index()] {
                let action = table.choose(&**agent)?;
                table.play(mover, action)?;
                continue;
            }
            if keyboard.is_none() {
                table.say(HELP)?;
            }
            table.say(text::board(&table.setup.game, &table.setup.state))?;
            if !table.ask(mover, &mut keyboard)? {
                return Ok(());
            }
        }
        let setup = &table.setup;
        let found = setup.adjudicate(table.search.job().meter())?;
        table.say(text::adjudication(&setup.game, &setup.state, &found))?;
        self.draw(setup, &found.influence)
    }

    fn draw(&self, setup: &Setup, influence: &[f64]) -> Result<()> {
        let save = |path: &Path| save_picture(path, &setup.game, &setup.state, influence);
        self.svg.as_deref().map_or(Ok(()), save)
    }
}

impl Table<'_> {
    fn say(&self, text: impl std::fmt::Display) -> Result<()> {
        self.search.progress().above(|| output::line(text))
    }

    fn choose(&mut self, agent: &dyn Agent) -> Result<Action> {
        let (setup, seed, job) = (&self.setup, self.random.next_u64(), self.search.job());
        Ok(agent.choose(
            &setup.game,
            &setup.state,
            &setup.adjudicator,
            seed,
            job.meter(),
        )?)
    }

    fn play(&mut self, mover: Seat, action: Action) -> Result<()> {
        self.setup.game.play(&mut self.setup.state, action)?;
        self.say(format!(
            "{mover}: {}",
            text::action(&self.setup.game, action)
        ))
    }

    /// Reads lines until one changes the state. False if the person leaves instead.
    fn ask(&mut self, mover: Seat, keyboard: &mut Option<Input>) -> Result<bool> {
        loop {
            self.say(format!("Your move, {mover}?"))?;
            // Opening waits for the first line, so it comes after the question.
            let input = match keyboard {
                Some(input) => input,
                None => keyboard.insert(self.search.open(Path::new("-"))?),
            };
            if !input.advance()? {
                return Ok(false);
            }
            let line = String::from_utf8_lossy(input.line()?).trim().to_lowercase();
            if matches!(&*line, "quit" | "exit" | "q") {
                return Ok(false);
            }
            match self.obey(mover, &line) {
                Ok(true) => return Ok(true),
                Ok(false) => {}
                Err(error @ Error::Output(_)) => return Err(error),
                Err(error) => self.say(format!("No: {error}."))?,
            }
        }
    }

    /// Whether the line changed the state.
    fn obey(&mut self, mover: Seat, line: &str) -> Result<bool> {
        let reply = match line {
            "help" | "?" => HELP.to_owned(),
            "hint" => {
                let action = self.choose(&TreeSearch::new())?;
                format!("Try {}.", text::action(&self.setup.game, action))
            }
            "score" => {
                let found = self.setup.adjudicate(self.search.job().meter())?;
                text::adjudication(&self.setup.game, &self.setup.state, &found)
            }
            "undo" => {
                let earlier = self.history.pop();
                self.setup.state = earlier.ok_or_else(|| Error::input("you have not moved yet"))?;
                return Ok(true);
            }
            _ => {
                let before = self.setup.state.clone();
                self.play(mover, text::parse_action(&self.setup.game, line)?)?;
                self.history.push(before);
                return Ok(true);
            }
        };
        self.say(reply).map(|()| false)
    }
}
