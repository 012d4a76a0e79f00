//! One table of a cluster, and how it does a job.

use qcg_core::{Meter, Ruleset, SolveError, value::Value};

use super::{
    Unreadable,
    message::{self, Bulletin, Job, Report},
};
use crate::{
    Query, Search, Solution, Solver,
    checkpoint::Naming,
    question::{
        Halt, Mode, Position,
        errand::{Errand, News, OWN},
        method::Namer,
    },
    shape::tables::{Call, Tables},
};

/// Which jobs a [`Search`] has done. That search must be asked nothing else, though it may begin from a
/// checkpoint, and all seats must have the same position and query.
#[derive(Debug, Default)]
pub struct Seat {
    teller: u64,
    jobs: u64,
}

/// What a job gave.
#[derive(Debug)]
pub struct Done<M> {
    /// For the [`Driver`](super::Driver).
    pub report: Vec<u8>,
    /// The answer to the whole question, if this job has found it.
    pub solution: Option<Solution<M>>,
    /// Its canonical form, if the query asks for the nimber of a partizan game.
    pub form: Option<Value>,
}

type Searched<M> = (Report, Option<Solution<M>>);

/// One job, while it is being done.
struct Work<'a, R: Ruleset> {
    search: &'a mut Search<R>,
    solver: Solver,
    meter: &'a Meter,
    position: &'a R::Position,
    query: Query,
    naming: &'a Naming<R::Move>,
}

impl Seat {
    /// Does `job`, or gives `None` if that is for a seat which has done other jobs than this one.
    pub fn work<R: Ruleset>(
        &mut self,
        (search, solver): (&mut Search<R>, &Solver),
        (position, query, naming): (&R::Position, Query, &Naming<R::Move>),
        mut bytes: &[u8],
    ) -> Result<Option<Done<R::Move>>, SolveError> {
        let mut job: Job = message::take_head(&mut bytes)?;
        if job.number != self.jobs || (self.jobs > 0 && job.teller != self.teller) {
            return Ok(None);
        }
        let tasks = job.tasks.iter_mut().flatten();
        (tasks.filter(|it| it.teller == job.teller)).for_each(|it| it.teller = OWN);
        let has_form = query.nimber && !search.game().is_impartial();
        let query = if has_form { query.with_form() } else { query };
        let mut work = Work {
            search,
            solver: solver.clone(),
            meter: &Meter::new(&solver.limits),
            position,
            query,
            naming,
        };
        work.solver.tuning.slice = Some(job.slice);
        // After an error the seat has missed some news, and so takes no more jobs.
        (self.teller, self.jobs) = (job.teller, u64::MAX);
        while !bytes.is_empty() {
            let Bulletin {
                teller,
                method,
                news,
            } = message::take(&mut bytes)?;
            work.lend(|it, name| it.run(method, Errand::Hear(teller, news, name)))?;
        }
        let (mut report, solution) = work.search(&job)?;
        let mut bulletins = Vec::new();
        work.lend(|it, name| {
            for method in 0..it.tables.methods() {
                let (teller, mut news, mut line) = (job.teller, News::default(), Vec::new());
                it.run(method, Errand::Tell(teller, &mut news, &mut line, name))?;
                let tasks = line.iter_mut().flat_map(|fork| &mut fork.tasks);
                tasks.for_each(|task| task.method = method);
                report.line.iter_mut().for_each(|it| it.append(&mut line));
                if !news.facts.is_empty() || !news.legend.is_empty() {
                    bulletins.push(Bulletin {
                        teller,
                        method,
                        news,
                    });
                }
            }
            Ok(())
        })?;
        (report.states, self.jobs) = (work.meter.stats().states(), job.number + 1);
        let report = bulletins
            .iter()
            .fold(message::encode(&report), message::append);
        let form = solution.as_ref().and_then(|it| it.form);
        Ok(Some(Done {
            report,
            solution,
            form,
        }))
    }
}

/// The tables of a seat, ready for errands.
struct Open<'a, 'g> {
    tables: &'a mut Tables<'g>,
    call: Call<'a, 'g>,
    start: (&'a Position<'g>, Mode),
}

impl<'g> Open<'_, 'g> {
    fn run(&mut self, method: u64, errand: Errand<'_, 'g>) -> Result<(), Halt> {
        (self.tables).run((method, errand), self.call.again(), self.start)
    }
}

impl<R: Ruleset> Work<'_, R> {
    /// What `work` gives, or `None` if it pauses.
    fn lend<T>(
        &mut self,
        work: impl for<'g> FnOnce(&mut Open<'_, 'g>, &Namer<'g>) -> Result<T, Halt>,
    ) -> Result<Option<T>, SolveError> {
        let (meter, query, subject) = (self.meter, self.query, (self.position, self.naming));
        (self.search).lend(
            (&self.solver, meter),
            subject,
            |tables, mut call, start, name| {
                let mode = Mode::of(call.game.is_impartial, call.game.is_misere, query)?;
                let (call, start) = (call.again(), (start, mode));
                match work(
                    &mut Open {
                        tables,
                        call,
                        start,
                    },
                    name,
                ) {
                    Err(Halt::Pause) => Ok(None),
                    done => done.map(Some).map_err(|halt| halt.into_error(meter)),
                }
            },
        )
    }

    /// Takes the tasks in turn until the slice is used up.
    fn search(&mut self, job: &Job) -> Result<Searched<R::Move>, SolveError> {
        let (mut report, mut solution, meter) = (Report::default(), None, self.meter);
        for task in &job.tasks {
            let (before, mut is_yes) = (meter.stats().states(), false);
            let has_ended = match task {
                Some(task) => {
                    let errand = |it: &mut Open<'_, '_>, _: &Namer<'_>| {
                        it.run(task.method, Errand::Search(task, &mut is_yes))
                    };
                    self.lend(errand)?.is_some()
                }
                None => {
                    let (solver, position) = (&self.solver, self.position);
                    solution = self
                        .search
                        .solve_or_pause(solver, meter, position, self.query)?;
                    solution.is_some()
                }
            };
            let states = meter.stats().states();
            match has_ended {
                true => report.answers.push((is_yes, states - before)),
                false => report.line = Some(Vec::new()),
            }
            if !has_ended || is_yes || states >= job.slice.states {
                break;
            }
        }
        Ok((report, solution))
    }
}

impl From<Unreadable> for SolveError {
    fn from(error: Unreadable) -> SolveError {
        SolveError::unsupported("distributed", error.to_string())
    }
}
