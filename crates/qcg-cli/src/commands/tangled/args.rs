//! A Tangled instance given on the command line.

use std::{
    fs::File,
    io,
    path::{Path, PathBuf},
};

use clap::Args;
use qcg::{
    Line,
    games::{
        instance::{Field, Object, Shape, Value, json},
        io::{GraphFormat, GraphReader},
        picture::brief,
    },
    ising::Schedule,
    tangled::{self, Instance, Resources},
};

use crate::{
    error::{Error, Result},
    output,
    search::{Job, Search, SearchArgs},
};

// Each flag sets the JSON field of the same name.
#[derive(Args, Debug)]
#[command(mut_arg("engine", |engine| engine.hide(true)))]
pub(super) struct TangledArgs {
    /// A board's name, an instance in JSON, a file that holds one, or - to read one
    #[arg(value_name = "BOARD", required_unless_present_any = ["vertices", "graph"])]
    source: Option<String>,

    /// The vertices' owners and then the edges' colours, as 1,0,2,2,3, 10223 or 102GP [default: all 0]
    #[arg(value_name = "STATE")]
    entries: Option<String>,

    /// STATE, for a board that is given by flags
    #[arg(long, conflicts_with = "entries", help_heading = "Position")]
    state: Option<String>,

    /// Start with the board's usual vertices claimed; STATE may then be the colours alone
    #[arg(long, help_heading = "Position")]
    fixed: bool,

    /// Your own board, from a graph file or a name such as cycle:5
    #[arg(long, value_name = "FILE", conflicts_with_all = ["source", "vertices", "edges"], help_heading = "Position")]
    graph: Option<PathBuf>,

    /// The graph file's format, as in `qcg solve` [default: found from the file]
    #[arg(
        long,
        value_name = "FORMAT",
        requires = "graph",
        help_heading = "Position"
    )]
    graph_format: Option<GraphFormat>,

    /// The number of vertices of your own board
    #[arg(long, value_name = "N", help_heading = "Position")]
    vertices: Option<String>,

    /// Its edges, as 0-1,1-2
    #[arg(long, value_name = "PAIRS", help_heading = "Position")]
    edges: Option<String>,

    /// The number of players [default: 2]
    #[arg(long, value_name = "N", help_heading = "Position")]
    players: Option<String>,

    /// Actions to play from STATE, by number
    #[arg(long, value_name = "LIST", help_heading = "Position")]
    moves: Option<String>,

    /// A board that `qcg tangled solve --save` wrote, to answer from at once
    #[arg(long, value_name = "FILE", help_heading = "Solving")]
    solved: Option<PathBuf>,

    /// How to solve: auto, backward (every state at once) or alpha-beta [default: auto]
    #[arg(long, value_name = "NAME", help_heading = "Solving")]
    method: Option<String>,

    #[command(flatten)]
    judge: JudgeArgs,

    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Args, Debug)]
#[command(next_help_heading = "Adjudication")]
struct JudgeArgs {
    /// exact, schrodinger, sa (simulated annealing) or sqa (simulated quantum annealing) [default: exact]
    #[arg(long, value_name = "NAME")]
    adjudicator: Option<String>,

    /// The largest lead that is a draw [default: the board's, or 0.5]
    #[arg(long, value_name = "X", allow_negative_numbers = true)]
    epsilon: Option<String>,

    /// For schrodinger: the length of the anneal [default: the board's, or 40]
    #[arg(long, value_name = "NS", allow_negative_numbers = true)]
    anneal_time: Option<String>,

    /// For schrodinger and sqa: a CSV file of s, A and B, in GHz, used as it is
    #[arg(long, value_name = "FILE", group = "table")]
    schedule: Option<PathBuf>,

    /// The same, even if the file has D-Wave's header
    #[arg(long, value_name = "FILE", group = "table")]
    unscaled_schedule: Option<PathBuf>,

    /// The same for a table of D-Wave's or the makers', used as the makers do: A/4 and B/2
    #[arg(long, value_name = "FILE", group = "table")]
    makers_schedule: Option<PathBuf>,

    /// The same, used as D-Wave's processors do: A/2 and B/2
    #[arg(long, value_name = "FILE", group = "table")]
    dwave_schedule: Option<PathBuf>,

    /// For schrodinger and sqa: where the anneal starts [default: 0.001, or where your schedule does]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    s_min: Option<String>,

    /// And where it ends [default: 0.999, or where your schedule does]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    s_max: Option<String>,

    /// For sa: the inverse temperature of the last sweep [default: 3]
    #[arg(long, value_name = "X", allow_negative_numbers = true)]
    beta_max: Option<String>,

    /// For sa and sqa: the number of samples [default: 10000]
    #[arg(long, value_name = "N")]
    reads: Option<String>,

    /// For sa and sqa: the sweeps in each read [default: 16 for sa, 100 for sqa]
    #[arg(long, value_name = "N")]
    sweeps: Option<String>,

    /// For sqa: the number of Trotter slices [default: 32]
    #[arg(long, value_name = "N")]
    slices: Option<String>,

    /// For sqa: the temperature in millikelvin [default: 12]
    #[arg(long, value_name = "MK", allow_negative_numbers = true)]
    temperature: Option<String>,
}

/// All of a file as it is, and its name for messages.
fn read_bytes(path: &Path, job: &Job<'_>) -> Result<(Vec<u8>, String)> {
    let (input, mut bytes) = (job.search().open(path)?, Vec::new());
    let name = input.name().to_owned();
    input.append_rest(&mut bytes, job.meter())?;
    Ok((bytes, name))
}

/// The same as text.
pub(super) fn read_text(path: &Path, job: &Job<'_>) -> Result<(String, String)> {
    let (bytes, name) = read_bytes(path, job)?;
    let text = qcg::games::io::decode(&bytes).map_err(|error| Error::input(error).at(&name))?;
    Ok((text.into_owned(), name))
}

/// The fields `vertices` and `edges` of the one graph in a file.
fn read_graph(path: &Path, format: Option<GraphFormat>, job: &Job<'_>) -> Result<Object> {
    let (reader, mut name) = (
        GraphReader::new().directed(false),
        path.display().to_string(),
    );
    let named = (!path.exists()).then(|| reader.named_within(&name, job.meter()));
    let graphs = match named {
        Some(Ok(graph)) => Ok(vec![graph]),
        _ => {
            job.meter().status()?;
            let bytes;
            (bytes, name) = read_bytes(path, job)?;
            let reader = format
                .into_iter()
                .fold(reader.path(path), GraphReader::format);
            reader.read_all_within(&bytes, job.meter())
        }
    };
    job.meter().status()?;
    let graphs = graphs.map_err(|error| Error::input(error).at(&name))?;
    let [graph] = &graphs[..] else {
        let cause = format!("expected one graph, found {}", graphs.len());
        return Err(Error::Input(cause).at(name));
    };
    for warning in graph.warnings() {
        output::message(format_args!("warning: {name}: {warning}"));
    }
    if graph.has_names() {
        let names = brief(graph.names().collect::<Vec<_>>().join(" "), 200);
        output::message(format_args!("note: {name}: vertices 0, 1, ... are {names}"));
    }
    job.meter().reserve(graph.edges().len() * 256)?;
    let edges = graph.edges().map(|(u, v, _)| Value::from([u, v]));
    Ok(Object::from_iter([
        ("vertices".to_owned(), graph.vertices().into()),
        ("edges".to_owned(), edges.collect()),
    ]))
}

/// Whether the instance took the schedule that the board was solved with.
fn load(instance: &mut Instance, path: &Path, job: &Job<'_>) -> Result<bool> {
    output::note_input(path)?;
    let took_first_fit = match path == Path::new("-") {
        true => instance.load(&mut io::stdin().lock(), job.meter()),
        false => instance.load(&mut File::open(path).map_err(Error::input)?, job.meter()),
    }?;
    if took_first_fit {
        output::message(format_args!(
            "note: {}: this board was solved with the schedule fit-1, so the answers are for that \
             one; solve it again for the finer fit-2",
            path.display()
        ));
    }
    Ok(took_first_fit)
}

impl JudgeArgs {
    /// Sets the fields `schedule` and `schedule_scale`, if a flag gives a table.
    fn read_schedule(&self, object: &mut Object, job: &Job<'_>) -> Result<()> {
        let plain = self.schedule.as_ref().or(self.unscaled_schedule.as_ref());
        let (path, scale) = match (plain, &self.makers_schedule, &self.dwave_schedule) {
            (Some(path), ..) => (path, None),
            (_, Some(path), _) => (path, Some("makers")),
            (.., Some(path)) => (path, Some("dwave")),
            _ => return Ok(()),
        };
        let (text, name) = read_text(path, job)?;
        let schedule = Schedule::from_csv(&text).map_err(|error| Error::input(error).at(&name))?;
        if self.schedule.is_some() && Schedule::has_dwave_header(&text) {
            let cause = "this has D-Wave's header, and D-Wave's tables are on another scale: give it \
                with --makers-schedule or --dwave-schedule, or with --unscaled-schedule if you have scaled it";
            return Err(Error::input(cause).at(name));
        }
        let rows = schedule.rows().iter().map(|row| Value::from(&row[..]));
        object.insert("schedule".to_owned(), rows.collect());
        object.remove("schedule_scale");
        object.extend(scale.map(|scale| ("schedule_scale".to_owned(), scale.into())));
        Ok(())
    }
}

impl TangledArgs {
    pub(super) fn search(&self) -> Search {
        Search::new(&self.search)
    }

    /// The instance, and the fields that begin its answer. Its sampler may use `threads` threads.
    pub(super) fn read(&self, threads: usize, job: &Job<'_>) -> Result<(Instance, Line)> {
        let (mut object, file) = self.source(job)?;
        self.override_fields(&mut object)?;
        self.judge.read_schedule(&mut object, job)?;
        let instance = Instance::read(&object, &mut Resources::new(threads, job.search().seed()));
        let mut instance = instance.map_err(|error| Error::from(error).at_any(file))?;
        let mut head = Line::new().with_some("id", object.remove("id"));
        if let Some(path) = &self.solved
            && load(&mut instance, path, job).map_err(|error| error.at(path.display()))?
        {
            head = head.with_some("schedule", instance.line().get("schedule").cloned());
        }
        Ok((instance.threads(job.search().threads()), head))
    }

    /// The object that BOARD stands for, and the name of its file if it has one.
    fn source(&self, job: &Job<'_>) -> Result<(Object, Option<String>)> {
        // After `--graph` too, a board's name means that board, with its own order of edges.
        let board = (self.graph.as_ref().filter(|path| !path.exists()))
            .and_then(|path| path.to_str().filter(|name| tangled::board(name).is_ok()));
        let Some(source) = self.source.as_deref().or(board) else {
            let graph = self
                .graph
                .as_ref()
                .map(|path| read_graph(path, self.graph_format, job));
            return Ok((graph.transpose()?.unwrap_or_default(), None));
        };
        let path = Path::new(source);
        let parse = |bytes: &[u8]| json::parse_object(bytes, job.meter()).map_err(qcg::Error::from);
        let named = |name: &str| Object::from_iter([("board".into(), name.into())]);
        match tangled::board(source) {
            Ok(board) => Ok((named(board.name()), None)),
            Err(_) if source.trim_start().starts_with(['{', '[']) => {
                Ok((parse(source.as_bytes())?, None))
            }
            Err(_) if source == "-" || source.contains(['.', '/']) || path.exists() => {
                let mut input = job.search().open(path)?;
                let object = parse(&input.rest()?);
                let name = input.name().to_owned();
                Ok((object.map_err(|error| error.at(&name))?, Some(name)))
            }
            Err(unknown) => Err(unknown.into()),
        }
    }

    fn override_fields(&self, object: &mut Object) -> qcg::Result<()> {
        let judge = &self.judge;
        for (name, shape, text) in [
            ("vertices", Shape::One, &self.vertices),
            ("edges", Shape::Pairs, &self.edges),
            ("players", Shape::One, &self.players),
            ("moves", Shape::List, &self.moves),
            ("adjudicator", Shape::One, &judge.adjudicator),
            ("epsilon", Shape::One, &judge.epsilon),
            ("anneal_time", Shape::One, &judge.anneal_time),
            ("method", Shape::One, &self.method),
            ("s_min", Shape::One, &judge.s_min),
            ("s_max", Shape::One, &judge.s_max),
            ("beta_max", Shape::One, &judge.beta_max),
            ("reads", Shape::One, &judge.reads),
            ("sweeps", Shape::One, &judge.sweeps),
            ("slices", Shape::One, &judge.slices),
            ("temperature", Shape::One, &judge.temperature),
        ] {
            if let Some(text) = text {
                // JSON has no numbers such as `.5`, but people type them.
                let zero = if text.starts_with('.') { "0" } else { "" };
                let value = Field::new(name, shape, "").parse(&format!("{zero}{text}"))?;
                object.insert(name.to_owned(), value);
            }
        }
        if let Some(text) = self.entries.as_ref().or(self.state.as_ref()) {
            let state = match text.contains([',', '[']) {
                true => Field::new("state", Shape::List, "").parse(text)?,
                false => text.as_str().into(),
            };
            object.insert("state".to_owned(), state);
        }
        if self.fixed {
            object.insert("fixed".to_owned(), true.into());
        }
        Ok(())
    }
}
