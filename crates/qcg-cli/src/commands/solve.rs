//! `qcg solve`: one position, answered for a person or a program.

use clap::Args;
use qcg_core::Outcome;
use serde_json::Value;

use crate::{
    answer::{Questions, answer, has_nimber, json_line, sides},
    error::{Error, Result, Status, Tally},
    game::Game,
    instance::{
        Instance,
        args::InstanceArgs,
        json::{self, Object},
        source::{Instances, Loaded},
    },
    output,
    search::{Job, Search, SearchArgs},
};

const EXAMPLES: &str = r#"Examples:
  qcg solve nim 3 2 --flavor D --width 2
  qcg solve nim 4 4 --value --all-moves --json
  qcg solve nim 3 3 --moves '0,1 | 1,1; 0,2' --line
  qcg solve nim 3 3 --budget 1,0 --misere
  qcg solve geography --graph roads.dot --start Boston
  geng -c 6 | qcg solve node-kayles --graph - --value --json
  qcg solve '{"game":"nim","realizations":[{"heaps":[1,2]},{"heaps":[2,1]}]}'"#;

#[derive(Args, Debug)]
#[command(after_help = format!("{}\n{EXAMPLES}", super::games::help()))]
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
        let search = Search::new(&self.search);
        let (job, mut id, mut rows) = (search.job(), None, Rows::new());
        let result = match self.instance.open(&search, job.meter()) {
            Ok(instances) if instances.is_stream() => return self.run_stream(instances, &search),
            opened => opened.and_then(|instances| {
                id = instances.id();
                self.solve(instances.only(job.meter())?, &job, &mut rows)
            }),
        };
        drop(job);
        drop(search);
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

    /// Answers with one line for each graph. As in `batch`, the limits apply to each, and a bad one
    /// does not stop the rest.
    fn run_stream(&self, mut instances: Instances, search: &Search) -> Result<Status> {
        let mut tally = Tally::default();
        let mut answer_all = || {
            while instances.advance()? {
                let (job, graph, mut rows) = (search.job(), instances.graph(), Rows::new());
                let loaded = instances.take(job.meter());
                let result = loaded.and_then(|loaded| self.solve(loaded, &job, &mut rows));
                tally.add(result.as_ref().map_or_else(Error::status, |_| Status::Done));
                let graph = graph.unwrap_or_default();
                let line = if self.json {
                    let mut line = json_line(instances.id(), result);
                    if let Value::Object(fields) = &mut line {
                        let place = usize::from(fields.contains_key("id"));
                        fields.shift_insert(place, "graph".into(), graph);
                    }
                    line.to_string()
                } else {
                    one_line(&graph, &result, &rows)
                };
                search.progress().above(|| output::line(line))?;
                (search.progress()).finished(tally.total(), instances.fraction());
            }
            Ok(())
        };
        let result = answer_all();
        let (bad, total) = (tally.count(Status::BadInput), tally.total());
        if result.is_ok() && bad > 0 {
            output::message(format_args!("error: bad input on {bad} of {total} graphs"));
        }
        tally.finish(result)
    }

    /// Fills in `rows` as far as it gets.
    fn solve(&self, loaded: Loaded, job: &Job<'_>, rows: &mut Rows) -> Result<Object> {
        let in_file = |error: Error| error.at_any(loaded.place.as_ref());
        let instance = Instance::new(&loaded.object, job.meter()).map_err(in_file)?;
        let game = &*instance.game().map_err(in_file)?;
        rows.push(("Game".into(), instance.describe()?));
        // The JSON of a large graph takes more room than its game.
        drop(loaded.object);
        if self.json {
            return answer(game, self.questions, job);
        }
        rows.extend(loaded.summary);
        rows.push(("Position".into(), game.show_position()));
        let answer = answer(game, self.questions, job)?;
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

/// The answer for one graph of a stream, as `Bw  N  nimber 1  winning move 0`.
fn one_line(graph: &Value, result: &Result<Object>, rows: &Rows) -> String {
    let plain = |value: &Value| {
        value
            .as_str()
            .map_or_else(|| value.to_string(), str::to_owned)
    };
    let mut line = plain(graph).replace(char::is_control, "\u{fffd}");
    let answer = match result {
        Ok(answer) => answer,
        Err(Error::Unknown { limit, .. }) => return format!("{line}  unknown: {limit}"),
        Err(error) => return format!("{line}  error: {error}"),
    };
    for (heading, text) in rows.iter().skip_while(|row| row.0 != "Outcome") {
        line += &match heading.as_str() {
            "Outcome" => format!("  {}", plain(&answer["outcome"])),
            "States" | "Engine" => continue,
            "" => format!("; {text}"),
            _ if heading.contains("'s ") => format!("  {heading} {text}"),
            _ => format!("  {} {text}", heading.to_lowercase()),
        };
    }
    line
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
