//! `qcg batch`: JSON lines in, and one JSON line out for each, in order.

use std::path::PathBuf;

use clap::Args;
use serde_json::Value;

use super::tangled;
use crate::{
    answer::{Questions, answer, json_line},
    error::{Error, Result, Status, Tally},
    input::Input,
    instance::{
        Instance,
        json::{self, Object},
    },
    output,
    search::{Search, SearchArgs},
};

const AFTER_HELP: &str = r#"Examples:
  qcg batch --value instances.jsonl > answers.jsonl
  echo '{"game":"nim","heaps":[2,2],"id":1}' | qcg batch --timeout 10 -

A bad line gives {"error":...} and an unfinished one {"outcome":"unknown"}; the other lines still run.
The limits apply to each line. `qcg solve --help` lists the fields of an instance."#;

#[derive(Args, Debug)]
#[command(after_help = AFTER_HELP)]
pub(super) struct Batch {
    /// A file with one JSON instance on each line, or - for standard input
    file: PathBuf,

    #[command(flatten)]
    questions: Questions,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten)]
    resources: tangled::Resources,
}

impl Batch {
    pub(super) fn run(&self) -> Result<Status> {
        let mut tally = Tally::default();
        let result = self.answer_all(&mut tally);
        let (bad, total) = (tally.count(Status::BadInput), tally.total());
        if result.is_ok() && bad > 0 {
            output::message(format_args!("error: bad input on {bad} of {total} lines"));
        }
        tally.finish(result)
    }

    fn answer_all(&self, tally: &mut Tally) -> Result<()> {
        let search = Search::new(&self.search);
        let mut input = search.open(&self.file)?;
        while input.advance()? {
            let mut id = None;
            let result = self.answer_line(&input, &search, &mut id);
            tally.add(result.as_ref().map_or_else(Error::status, |_| Status::Done));
            let line = json_line(id, result.map_err(|error| error.at(input.place())));
            search.progress().above(|| output::line(line))?;
            search.progress().finished(tally.total(), input.fraction());
        }
        Ok(())
    }

    fn answer_line(
        &self,
        input: &Input,
        search: &Search,
        id: &mut Option<Value>,
    ) -> Result<Object> {
        let job = search.job();
        let object = json::object(input.line()?, job.meter())?;
        *id = object.get("id").cloned();
        if tangled::is_tangled(&object) {
            return tangled::answer(&object, &self.resources, job.meter());
        }
        let game = Instance::new(&object, job.meter())?.game()?;
        drop(object);
        answer(&*game, self.questions, &job)
    }
}
