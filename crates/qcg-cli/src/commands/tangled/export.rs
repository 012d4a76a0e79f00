//! `qcg tangled export`.

use std::{fs, path::Path};

use clap::{Args, ValueEnum};
use qcg_games::tangled::{State, Tangled};
use qcg_ising::{ocean, tangled::model};
use serde_json::json;

use super::args::TangledArgs;
use crate::{
    error::{Error, Result, Status},
    output,
};

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Format {
    /// The Ising problem, for dimod.BinaryQuadraticModel.from_serializable
    Dimod,
    /// A picture with the edges' colours and the vertices' influences
    Svg,
    /// The vertices, edges, players and state, as a line for `qcg batch`
    Instance,
}

#[derive(Args, Debug)]
pub(super) struct Export {
    /// What to write to standard output
    #[arg(long, value_enum, default_value_t = Format::Dimod)]
    format: Format,

    #[command(flatten)]
    instance: TangledArgs,
}

impl Export {
    pub(super) fn run(&self) -> Result<Status> {
        let search = self.instance.search();
        let job = search.job();
        let (_, setup) = self.instance.setup(&search, job.meter())?;
        let (game, state) = (&setup.game, &setup.state);
        let text = match self.format {
            Format::Dimod => ocean::write_model(&model(game, state)),
            Format::Svg => game.svg(state, &setup.adjudicate(job.meter())?.influence),
            Format::Instance => json!({
                "game": "tangled",
                "vertices": game.vertices(),
                "edges": game.edges(),
                "players": game.players(),
                "state": state.entries(),
            })
            .to_string(),
        };
        search.progress().above(|| output::line(text.trim_end()))?;
        Ok(Status::Done)
    }
}

pub(super) fn save_picture(
    path: &Path,
    game: &Tangled,
    state: &State,
    influence: &[f64],
) -> Result<()> {
    let written = fs::write(path, game.svg(state, influence));
    written.map_err(|error| Error::input(error).at(path.display()))
}
