//! `qcg realize`: whether a classical position is in a superposition.

use clap::Args;
use serde_json::{Value, json};

use crate::{
    answer::json_line,
    error::{Error, Result, Status},
    game::{
        Game,
        study::{Finding, Moves, Study},
    },
    instance::{
        Instance, Shape,
        args::InstanceArgs,
        json::{self, Object},
        text::parse_field,
    },
    output,
    search::{Job, Search, SearchArgs},
};

const AFTER_HELP: &str = r#"The superposition is the instance after its moves. The target is the instance's classical position,
changed by --target and then by --target-moves. `qcg solve --help` lists the games.

Examples:
  qcg realize nim 3 3 --moves '0,1 | 1,1; 0,2 | 1,2' --target '{"heaps":[2,1]}'
  qcg realize hex 2 2 --moves '0,0 | 0,1; 0,0 | 1,1' --target-moves '0,1; 0,0'"#;

#[derive(Args, Debug)]
#[command(after_help = AFTER_HELP)]
pub(super) struct Realize {
    /// The fields in which the classical position differs from the instance, as in a realization
    #[arg(long, value_name = "JSON", required_unless_present = "target_moves")]
    target: Option<String>,

    /// Classical moves that lead to the position, Left first, with `;` between them
    #[arg(long, value_name = "MOVES", allow_hyphen_values = true)]
    target_moves: Option<String>,

    /// Answer with one line of JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    instance: InstanceArgs,

    #[command(flatten)]
    search: SearchArgs,
}

impl Realize {
    pub(super) fn run(&self) -> Result<Status> {
        let search = Search::new(&self.search);
        let job = search.job();
        let mut id = None;
        let result = self
            .instance
            .open(&search, job.meter())
            .and_then(|instances| {
                id = instances.id();
                let loaded = instances.only(job.meter())?;
                self.answer(loaded.object, loaded.place, &job)
            });
        let status = result.as_ref().map_or_else(Error::status, |_| Status::Done);
        match result {
            Ok((_, text)) if !self.json => output::line(text)?,
            Err(error @ Error::Unknown { .. }) if !self.json => {
                output::line(format_args!("unknown: {error}"))?;
            }
            Err(error) if !self.json => return Err(error),
            _ => {
                if let Err(error @ Error::Input(_)) = &result {
                    output::message(format_args!("error: {error}"));
                }
                output::line(json_line(id, result.map(|(answer, _)| answer)))?;
            }
        }
        Ok(status)
    }

    /// The answer for a program and for a person.
    fn answer(
        &self,
        mut object: Object,
        place: Option<String>,
        job: &Job<'_>,
    ) -> Result<(Object, String)> {
        let in_file = |error: Error| error.at_any(place.as_ref());
        let (_, moves) = record(&object, job).map_err(in_file)?;
        let parse = |shape, text: &Option<String>, flag: &str| {
            let parsed = text.as_deref().map(|text| parse_field(shape, text));
            parsed.transpose().map_err(|error| error.at(flag))
        };
        let target = parse(Shape::Json, &self.target, "--target")?.unwrap_or(json!({}));
        let path = parse(Shape::Moves, &self.target_moves, "--target-moves")?;

        let listed = object.insert("realizations".into(), json!([target]));
        object.insert("moves".into(), path.unwrap_or(json!([])));
        object.insert("flavor".into(), "classical".into());
        let (aim, path) = record(&object, job).map_err(|error| error.at("the target"))?;

        // Positions can be compared only under one ruleset, so the target joins the starts.
        let listed = listed.as_ref().and_then(Value::as_array);
        let mut starts = listed.cloned().unwrap_or(vec![json!({})]);
        starts.push(target);
        object.insert("realizations".into(), starts.into());
        object.insert("moves".into(), json!([]));
        object.insert("flavor".into(), "D".into());
        let game = &*Instance::new(&object, job.meter())?.game()?;
        let mut solved = game.study(Study::Realize { moves, path }, job)?;

        let mut answer = Object::new();
        answer.insert("realizable".into(), solved.finding.is_some().into());
        let mut text = format!("Target      {}\nRealizable  ", aim.show_position());
        let Some(Finding::Realized { start }) = solved.finding else {
            return Ok((answer, text + "no"));
        };
        text += "yes";
        if listed.is_some() {
            answer.insert("start".into(), start.into());
            text += &format!("\nStart       realization {start}");
        }
        let choices = Value::Array(std::mem::take(&mut solved.lines[0]));
        let shown = json::list(&choices, |each| game.show_move(each))?;
        if !shown.is_empty() {
            text += &format!("\nChoices     {}", shown.join("; "));
        }
        answer.insert("choices".into(), choices);
        Ok((answer, text))
    }
}

/// The game of an instance, and its moves, which are checked.
fn record(object: &Object, job: &Job<'_>) -> Result<(Box<dyn Game>, Moves)> {
    let game = Instance::new(object, job.meter())?.game()?;
    match game.study(Study::Record, job)?.finding {
        Some(Finding::Moves(moves)) => Ok((game, moves)),
        _ => Err(Error::input("this game keeps no record of its moves")),
    }
}
