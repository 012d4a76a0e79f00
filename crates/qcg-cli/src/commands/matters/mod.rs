//! `qcg matters`: whether quantum moves change the outcome or the strategy.

mod family;

use clap::{Args, ValueEnum};
use qcg_solve::quantumness::Verdict;
use serde_json::{Value, json};

use self::family::Smaller;
use crate::{
    answer::json_line,
    error::{Error, Result, Status, Tally},
    game::{
        Game,
        study::{Finding, Study},
    },
    instance::{Instance, args::InstanceArgs, json::Object, source::Instances},
    output,
    search::{Job, Search, SearchArgs},
};

const AFTER_HELP: &str = "\
Quantumness matters strongly if the lift changes the outcome, and weakly if the outcome stays but no
classical winning strategy works in the lift. `qcg solve --help` lists the games.

Examples:
  qcg matters nim 4 2
  qcg matters nim 5 5 --smallest=weakly
  qcg matters domineering 3 4 --flavor C --smallest
  geng -c 6 | qcg matters node-kayles --graph - --smallest=strongly";

#[derive(Args, Debug)]
#[command(after_help = AFTER_HELP)]
pub(super) struct Matters {
    /// Find the first position where it matters: among the graphs of a stream, or else among the
    /// instances with sizes up to those given, by increasing total
    #[arg(long, value_name = "HOW", num_args = 0..=1, require_equals = true, default_missing_value = "any")]
    smallest: Option<How>,

    /// Answer with JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    instance: InstanceArgs,

    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum How {
    Any,
    Weakly,
    Strongly,
}

impl How {
    fn accepts(self, verdict: Verdict) -> bool {
        match self {
            How::Any => verdict != Verdict::NotAtAll,
            How::Weakly => verdict == Verdict::Weakly,
            How::Strongly => verdict == Verdict::Strongly,
        }
    }
}

/// The answer for one position.
struct Report {
    verdict: Verdict,
    object: Object,
    /// For a person: a heading and a text on each row.
    rows: Vec<(&'static str, String)>,
}

impl Matters {
    pub(super) fn run(&self) -> Result<Status> {
        let search = Search::new(&self.search);
        let mut tally = Tally::default();
        let opened = self.instance.open(&search, search.job().meter());
        let result = match opened {
            Ok(instances) if instances.is_stream() => self.stream(instances, &search, &mut tally),
            Ok(instances) => self.single(instances, &search, &mut tally),
            Err(error) => self.print(None, Object::new(), Err(error), &mut tally),
        };
        tally.finish(result)
    }

    fn single(&self, instances: Instances, search: &Search, tally: &mut Tally) -> Result<()> {
        let (id, job) = (instances.id(), search.job());
        let loaded = instances.only(job.meter()).and_then(|loaded| {
            let instance = Instance::new(&loaded.object, job.meter());
            let built = instance.and_then(|instance| Ok((instance.family(), instance.game()?)));
            match &loaded.place {
                Some(place) => built.map_err(|error| error.at(place)),
                None => built,
            }
            .map(|(family, game)| (family, game, loaded.object))
        });
        let (how, members) = match (self.smallest, loaded) {
            (Some(how), Ok((family, _, top))) => (how, Smaller::new(family, top)?),
            (_, loaded) => {
                let report = loaded.and_then(|(_, game, _)| judge(&*game, &job));
                return self.print(id, Object::new(), report, tally);
            }
        };
        let mut searched = 0;
        for (member, lowered) in members {
            let job = search.job();
            let report = match Instance::new(&member, job.meter()).and_then(|it| it.game()) {
                // Such as a board with no rows.
                Err(Error::Input(_)) => continue,
                game => game.and_then(|game| judge(&*game, &job)),
            };
            searched += 1;
            if !report.as_ref().is_ok_and(|it| !how.accepts(it.verdict)) {
                return self.print(id, lowered, report, tally);
            }
        }
        self.print_none(id, searched)
    }

    fn stream(&self, mut instances: Instances, search: &Search, tally: &mut Tally) -> Result<()> {
        let mut searched = 0;
        while instances.advance()? {
            let job = search.job();
            let name = Object::from_iter([("graph".to_owned(), instances.graph().into())]);
            let report = instances.take(job.meter()).and_then(|loaded| {
                let game = Instance::new(&loaded.object, job.meter()).and_then(|it| it.game());
                let report = game.and_then(|game| judge(&*game, &job));
                report.map_err(|error| error.at(loaded.place.unwrap_or_default()))
            });
            searched += 1;
            let passed = |how: How| report.as_ref().is_ok_and(|it| !how.accepts(it.verdict));
            if !self.smallest.is_some_and(passed) {
                (search.progress()).above(|| self.print(instances.id(), name, report, tally))?;
                if self.smallest.is_some() {
                    return Ok(());
                }
            }
            search.progress().finished(searched, instances.fraction());
        }
        match self.smallest {
            Some(_) => self.print_none(instances.id(), searched),
            None => Ok(()),
        }
    }

    /// Prints the report on the member of a family that `name` tells from the others.
    fn print(
        &self,
        id: Option<Value>,
        mut name: Object,
        report: Result<Report>,
        tally: &mut Tally,
    ) -> Result<()> {
        tally.add(report.as_ref().map_or_else(Error::status, |_| Status::Done));
        if let Err(error @ Error::Input(_)) = &report {
            output::message(format_args!("error: {error}"));
        }
        if self.json {
            if self.smallest.is_some() && report.is_ok() {
                name.shift_insert(0, "found".into(), true.into());
            }
            if let Value::Object(fields) = json_line(None, report.map(|report| report.object)) {
                name.extend(fields);
            }
            return output::line(json_line(id, Ok(name)));
        }
        let mut rows = match report {
            Ok(report) => report.rows,
            Err(Error::Input(_)) => return Ok(()),
            Err(error) => vec![("Matters", format!("unknown: {error}"))],
        };
        if let (Some(graph), None) = (name.get("graph"), self.smallest) {
            let verdict = rows
                .iter()
                .find(|row| row.0 == "Matters")
                .map(|row| &row.1[..]);
            let graph = graph
                .as_str()
                .map_or_else(|| graph.to_string(), str::to_owned);
            let graph = graph.replace(char::is_control, "\u{fffd}");
            return output::line(format_args!("{graph}  {}", verdict.unwrap_or_default()));
        }
        if !name.is_empty() {
            rows.insert(0, ("Instance", Value::Object(name).to_string()));
        }
        let width = rows.iter().map(|row| row.0.len()).max().unwrap_or(0);
        let row = |(heading, text): &(&str, String)| format!("{heading:<width$}  {text}");
        output::line(rows.iter().map(row).collect::<Vec<_>>().join("\n"))
    }

    fn print_none(&self, id: Option<Value>, searched: u64) -> Result<()> {
        if !self.json {
            return output::line(format_args!("none among the {searched} positions searched"));
        }
        let fields = [("found", json!(false)), ("searched", json!(searched))];
        let object = Object::from_iter(fields.map(|(key, value)| (key.to_owned(), value)));
        output::line(json_line(id, Ok(object)))
    }
}

fn judge(game: &dyn Game, job: &Job<'_>) -> Result<Report> {
    let solved = game.study(Study::Quantumness, job)?;
    let Some(Finding::Quantumness {
        verdict,
        classical,
        first,
    }) = solved.finding
    else {
        return Err(Error::input("this game has no lift to compare with"));
    };
    let mut rows = vec![
        ("Position", game.show_position()),
        ("Matters", verdict.to_string()),
        ("Classical outcome", classical.to_string()),
        ("Quantum outcome", solved.outcome.to_string()),
    ];
    let mut object = Object::new();
    object.insert("matters".into(), verdict.to_string().into());
    object.insert("classical_outcome".into(), classical.to_string().into());
    object.insert("quantum_outcome".into(), solved.outcome.to_string().into());
    if verdict != Verdict::NotAtAll {
        let (line, [classical_moves, quantum_move]) = (&solved.lines[0], &solved.winning_moves);
        let (mut reached, mut player) = (game.fork(), first);
        for chosen in line {
            reached.play(player, chosen, job.meter())?;
            player = player.opponent();
        }
        let show = |moves: &[Value]| -> Result<String> {
            let shown: Result<Vec<_>> = moves.iter().map(|each| game.show_move(each)).collect();
            Ok(if moves.is_empty() {
                "none".to_owned()
            } else {
                shown?.join("; ")
            })
        };
        let mut witness = json!({});
        if !line.is_empty() {
            rows.extend([
                ("After", show(line)?),
                ("Reaching", reached.show_position()),
            ]);
        }
        if !game.is_impartial() {
            rows.push(("To move", player.to_string()));
            witness["first"] = first.to_string().to_lowercase().into();
        }
        rows.push(("Classical winning moves", show(classical_moves)?));
        rows.push(("Quantum winning move", show(quantum_move)?));
        witness["line"] = json!(line);
        witness["classical_moves"] = json!(classical_moves);
        if let Some(chosen) = quantum_move.first() {
            witness["quantum_move"] = chosen.clone();
        }
        object.insert("witness".into(), witness);
    }
    object.insert("states".into(), solved.stats.states().into());
    Ok(Report {
        verdict,
        object,
        rows,
    })
}
