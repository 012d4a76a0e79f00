//! `qcg solve`: one position, answered for a person or a program.

use clap::Args;
use qcg_core::{Budget, Outcome};
use serde_json::Value;

use crate::{
    answer::{Questions, answer, has_nimber, json_line, sides},
    error::{Error, Result, Status},
    game::Game,
    instance::{
        Instance,
        args::{InstanceArgs, games_help},
        json::{self, Object},
    },
    output,
    search::{Search, SearchArgs},
};

const EXAMPLES: &str = r#"Examples:
  qcg solve nim 3 2 --flavor D --width 2
  qcg solve nim 4 4 --value --all-moves --json
  qcg solve nim 3 3 --moves '0,1 | 1,1; 0,2' --line
  qcg solve nim 3 3 --budget 1,0 --misere
  qcg solve '{"game":"nim","realizations":[{"heaps":[1,2]},{"heaps":[2,1]}]}'"#;

#[derive(Args, Debug)]
#[command(after_help = format!("{}\n{EXAMPLES}", games_help()))]
pub(super) struct Solve {
    /// Answer with one line of JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    instance: InstanceArgs,

    #[command(flatten)]
    questions: Questions,

    #[command(flatten)]
    search: SearchArgs,
}

/// The answer for a person: a heading and a text on each row.
type Rows = Vec<(String, String)>;

impl Solve {
    pub(super) fn run(&self) -> Result<Status> {
        let (mut id, mut rows) = (None, Rows::new());
        let result = self.solve(&mut id, &mut rows);
        let status = result.as_ref().map_or_else(Error::status, |_| Status::Done);
        if self.json {
            if let Err(error @ Error::Input(_)) = &result {
                output::message(format_args!("error: {error}"));
            }
            output::line(json_line(id, result))?;
            return Ok(status);
        }
        match result {
            Err(Error::Unknown { limit, states }) => {
                rows.push(("Outcome".into(), format!("unknown: {limit}")));
                rows.push(("States".into(), states.to_string()));
            }
            other => drop(other?),
        }
        let width = rows.iter().map(|row| row.0.len()).max().unwrap_or(0);
        let row = |(heading, text): &(String, String)| format!("{heading:<width$}  {text}");
        output::line(rows.iter().map(row).collect::<Vec<_>>().join("\n"))?;
        Ok(status)
    }

    /// Fills in `id` and `rows` as far as it gets.
    fn solve(&self, id: &mut Option<Value>, rows: &mut Rows) -> Result<Object> {
        let search = Search::new(&self.search);
        let job = search.job();
        let (object, file) = self.instance.read(&search, job.meter())?;
        *id = object.get("id").cloned();
        let in_file = |error: Error| match &file {
            Some(name) => error.at(name),
            None => error,
        };
        let instance = Instance::new(&object, job.meter()).map_err(in_file)?;
        let game = &*instance.game().map_err(in_file)?;
        if self.json {
            return answer(game, self.questions, &job);
        }
        rows.push(("Game".into(), describe(&instance)?));
        rows.push(("Position".into(), game.show_position()));
        let answer = answer(game, self.questions, &job)?;
        for (key, value) in &answer {
            explain(game, key, value, &answer, rows)?;
            if key == "outcome" && self.questions.value && !has_nimber(game) {
                let reason = qcg_core::SolveError::NoNimber;
                rows.push(("Nimber".into(), format!("none: {reason}")));
            }
        }
        Ok(answer)
    }
}

fn describe(instance: &Instance<'_>) -> Result<String> {
    let mut parts = vec![instance.family().name.to_owned()];
    if let Some(rules) = instance.lift()? {
        parts.push(format!(
            "flavour {}, width {}",
            rules.flavor(),
            rules.width()
        ));
        parts.extend(
            rules
                .max_realizations()
                .map(|most| format!("at most {most} realizations")),
        );
        parts.extend(match rules.budget() {
            Budget::Shared(moves) => Some(format!("shared budget {moves}")),
            Budget::PerPlayer(left, right) => {
                Some(format!("budget {left} for Left and {right} for Right"))
            }
            _ => None,
        });
    } else {
        parts.push("classical".to_owned());
    }
    parts.extend(instance.is_misere()?.then(|| "misère".to_owned()));
    Ok(parts.join(", "))
}

/// Adds the rows for one field of the answer. A field with no wording of its own is shown as it is.
fn explain(
    game: &dyn Game,
    key: &str,
    value: &Value,
    answer: &Object,
    rows: &mut Rows,
) -> Result<()> {
    let own =
        |&(player, prefix): &(_, &'static str)| Some((player, prefix, key.strip_prefix(prefix)?));
    let (player, prefix, name) = match sides(game).iter().find_map(own) {
        Some((player, prefix, name)) if !prefix.is_empty() => (Some(player), prefix, name),
        _ => (None, "", key),
    };
    let heading = |text: &str| match player {
        Some(player) => format!("{player}'s {text}"),
        None => text[..1].to_uppercase() + &text[1..],
    };
    let moves = || json::list(value, |each| game.show_move(each));
    let plain = value
        .as_str()
        .map_or_else(|| value.to_string(), str::to_owned);
    match name {
        "outcome" => {
            let meaning = match plain.parse().map_err(Error::input)? {
                Outcome::Next => "the player to move wins",
                Outcome::Previous => "the player to move loses",
                Outcome::Left => "Left wins, whoever starts",
                Outcome::Right => "Right wins, whoever starts",
            };
            rows.push((heading(name), format!("{plain}: {meaning}")));
        }
        "move" if answer.contains_key(&format!("{prefix}winning_moves")) => {}
        "move" => rows.push((heading("winning move"), game.show_move(value)?)),
        "winning_moves" => {
            let mut moves = moves()?.into_iter();
            rows.push((
                heading("winning moves"),
                moves.next().unwrap_or("none".into()),
            ));
            rows.extend(moves.map(|each| (String::new(), each)));
        }
        "line" => {
            let line = Some(moves()?.join("; ")).filter(|line| !line.is_empty());
            rows.push((heading(name), line.unwrap_or("no move".into())));
        }
        _ => rows.push((heading(&name.replace('_', " ")), plain)),
    }
    Ok(())
}
