//! A solved board as a file.
//!
//! The file is the line `qcg solved tangled board`, the version in four bytes, and three sections.
//! A section is its length in eight bytes, its contents, and their CRC-32 in four. Numbers are
//! little-endian. The sections are a [`Header`] in JSON, the adjudicated endings as a list of
//! [`Class`]es in JSON, and the kept cells in the order of the [`Plan`].

use std::{
    io::{self, Read, Write},
    sync::Arc,
};

use qcg_core::{Limit, Meter};
use qcg_games::tangled::{State, Tangled};
use serde::{Deserialize, Serialize};

use super::{
    SolvedBoard,
    board::Summary,
    plan::{MOST_AUTOMORPHISMS, MOST_EDGES, MOST_VERTICES, Plan, Symmetry},
};
use crate::{
    Moments,
    moments::{Counts, Drift},
    tangled::{
        Adjudicator,
        cluster::{Bond, size},
    },
};

const MAGIC: &[u8] = b"qcg solved tangled board\n";
const VERSION: u32 = 1;
/// A section is read in pieces of this many bytes, so that a damaged length reserves nothing.
const PIECE: u64 = 1 << 24;

/// Why a [`SolvedBoard`] could not be saved or loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A limit was reached.
    #[error(transparent)]
    Limit(#[from] Limit),
    /// The file is of another kind.
    #[error("this is not a solved board of Tangled")]
    NotABoard,
    /// The file is in a later format.
    #[error(
        "the solved board is in version {0} of the format, and this program reads version {VERSION}"
    )]
    Version(u32),
    /// The file is cut short, or a checksum or a value in it is wrong.
    #[error("the solved board is damaged or cut short: solve it again")]
    Damaged,
    /// The file is of another graph.
    #[error("the file solves another board: its vertices or edges differ")]
    OtherBoard,
    /// The file does not hold the state that it is wanted for.
    #[error("the board was solved from the state {0}, and this state does not follow from that")]
    OtherStart(String),
    /// The board was solved with other settings.
    #[error("the board was solved with {solved}, and not with {given}")]
    OtherAdjudicator {
        /// The settings that the board was solved with.
        solved: String,
        /// The settings of the adjudicator given.
        given: String,
    },
    /// The sampler has no [`settings`](crate::Sampler::settings) to tie a file to.
    #[error(
        "only a board solved with an adjudicator such as exact or schrodinger can be saved or loaded"
    )]
    Unnamed,
}

#[derive(Serialize, Deserialize)]
struct Header {
    vertices: usize,
    edges: Vec<(usize, usize)>,
    start: Vec<u8>,
    sampler: String,
    epsilon: f64,
    automorphisms: Vec<Vec<u8>>,
    lowest: usize,
    ranked: Vec<f64>,
    endings: u64,
    close: u64,
    margin: f64,
    doubtful: bool,
}

/// A connected part of an ending, and its correlations for each `u < v` in order.
#[derive(Serialize, Deserialize)]
struct Class {
    bonds: Vec<Bond>,
    /// The number of ground states, if the correlations are sums over them.
    total: Option<f64>,
    pairs: Vec<f64>,
    error: f64,
    drift: f64,
    #[serde(default)]
    ripple: f64,
}

fn pairs(spins: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..spins).flat_map(move |u| (u + 1..spins).map(move |v| (u, v)))
}

impl Class {
    fn new(bonds: &[Bond], moments: &Moments) -> Class {
        let pair = |(u, v)| match &moments.counts {
            Some(counts) => counts.pairs[u * moments.spins() + v] as f64,
            None => moments.correlation(u, v),
        };
        Class {
            bonds: bonds.to_vec(),
            total: moments.counts.as_ref().map(|counts| counts.total as f64),
            pairs: pairs(moments.spins()).map(pair).collect(),
            error: moments.error,
            drift: moments.drift.turn,
            ripple: moments.drift.ripple,
        }
    }

    fn moments(&self) -> Option<Moments> {
        let spins = size(&self.bonds);
        (spins <= MOST_EDGES + 1 && self.pairs.len() == pairs(spins).count()).then_some(())?;
        let Some(total) = self.total else {
            let mut pairs = self.pairs.iter();
            let mut moments = Moments::new(vec![0.0; spins], |_, _| *pairs.next().unwrap_or(&0.0));
            let (turn, ripple) = (self.drift, self.ripple);
            (moments.error, moments.drift) = (self.error, Drift { turn, ripple });
            return Some(moments);
        };
        let possible = (1.0..1e9).contains(&total) && self.pairs.iter().all(|it| it.abs() <= total);
        let mut counts = Counts::zero(spins, &Meter::unlimited()).ok()?;
        counts.total = total as i128;
        (0..spins).for_each(|u| counts.set_pair(u, u, counts.total));
        for ((u, v), &sum) in pairs(spins).zip(&self.pairs) {
            counts.set_pair(u, v, sum as i128);
        }
        possible.then(|| Moments::counted(counts))
    }
}

fn write_section(out: &mut dyn Write, bytes: &[u8]) -> io::Result<()> {
    out.write_all(&(bytes.len() as u64).to_le_bytes())?;
    out.write_all(bytes)?;
    out.write_all(&crc32fast::hash(bytes).to_le_bytes())
}

fn read_bytes(input: &mut dyn Read, length: u64, meter: &Meter) -> Result<Vec<u8>, FileError> {
    let mut bytes = Vec::new();
    while let left @ 1.. = length - bytes.len() as u64 {
        meter.reserve(left.min(PIECE) as usize)?;
        meter.tick(left.min(PIECE) as usize)?;
        if input.take(left.min(PIECE)).read_to_end(&mut bytes)? == 0 {
            return Err(FileError::Damaged);
        }
    }
    Ok(bytes)
}

fn read_number(input: &mut dyn Read, width: u64, meter: &Meter) -> Result<u64, FileError> {
    let bytes = read_bytes(input, width, meter)?;
    Ok(bytes
        .iter()
        .rfold(0, |all, &byte| all << 8 | u64::from(byte)))
}

fn read_section(input: &mut dyn Read, meter: &Meter) -> Result<Vec<u8>, FileError> {
    let length = read_number(input, 8, meter)?;
    let bytes = read_bytes(input, length, meter)?;
    let intact = read_number(input, 4, meter)? == u64::from(crc32fast::hash(&bytes));
    intact.then_some(bytes).ok_or(FileError::Damaged)
}

/// The name of the adjudicator's sampler, if its settings are those that a board was solved with.
fn same_settings(
    sampler: Option<&str>,
    epsilon: f64,
    adjudicator: &Adjudicator,
) -> Result<String, FileError> {
    let given = adjudicator.settings();
    let (sampler, name) = sampler.zip(given.sampler).ok_or(FileError::Unnamed)?;
    if (sampler, epsilon) == (&name, given.epsilon) {
        return Ok(name);
    }
    let plain = String::from_iter(sampler.chars().filter(|it| !it.is_control()).take(200));
    Err(FileError::OtherAdjudicator {
        solved: format!("{plain} and epsilon {epsilon}"),
        given: format!("{name} and epsilon {}", given.epsilon),
    })
}

impl SolvedBoard {
    /// Writes the board, and the endings that `adjudicator` has scored, in a versioned format with
    /// checksums.
    pub fn save(&self, adjudicator: &Adjudicator, out: &mut dyn Write) -> Result<(), FileError> {
        let (sampler, epsilon) = (self.settings.sampler.as_deref(), self.settings.epsilon);
        let header = Header {
            vertices: self.game.vertices(),
            edges: self.game.edges().to_vec(),
            start: self.start.entries().to_vec(),
            sampler: same_settings(sampler, epsilon, adjudicator)?,
            epsilon,
            automorphisms: Vec::from_iter(
                self.plan.symmetries.iter().map(|it| it.vertices.clone()),
            ),
            lowest: self.lowest,
            ranked: self.ranked.clone(),
            endings: self.summary.endings,
            close: self.summary.close,
            margin: self.summary.margin,
            doubtful: self.summary.doubtful,
        };
        let known = adjudicator.classes();
        let known = known.iter().filter(|it| it.0.len() <= header.edges.len());
        let classes = Vec::from_iter(known.map(|(bonds, moments)| Class::new(bonds, moments)));
        out.write_all(MAGIC)?;
        out.write_all(&VERSION.to_le_bytes())?;
        write_section(out, &serde_json::to_vec(&header).map_err(io::Error::from)?)?;
        write_section(out, &serde_json::to_vec(&classes).map_err(io::Error::from)?)?;
        Ok(write_section(out, &self.cells)?)
    }

    /// Reads what [`save`](Self::save) wrote. The board must be `game`, must [hold](Self::holds)
    /// `state`, and must have been solved with the settings of `adjudicator`, which then remembers
    /// the board and its endings.
    pub fn load(
        input: &mut dyn Read,
        game: &Tangled,
        state: &State,
        adjudicator: &Adjudicator,
        meter: &Meter,
    ) -> Result<Arc<SolvedBoard>, FileError> {
        SolvedBoard::load_either(input, game, state, adjudicator, None, meter)
    }

    /// Like [`load`](Self::load), but a board that was solved with the settings of `other` is taken
    /// too, and then that one remembers it.
    pub fn load_either(
        input: &mut dyn Read,
        game: &Tangled,
        state: &State,
        adjudicator: &Adjudicator,
        other: Option<&Adjudicator>,
        meter: &Meter,
    ) -> Result<Arc<SolvedBoard>, FileError> {
        match read_bytes(input, MAGIC.len() as u64, meter) {
            Ok(magic) if magic == MAGIC => {}
            Ok(_) | Err(FileError::Damaged) => return Err(FileError::NotABoard),
            Err(error) => return Err(error),
        }
        match read_number(input, 4, meter)? as u32 {
            VERSION => {}
            other => return Err(FileError::Version(other)),
        }
        let header = serde_json::from_slice(&read_section(input, meter)?);
        let header: Header = header.map_err(|_| FileError::Damaged)?;
        if Tangled::new(header.vertices, header.edges.iter().copied()).as_ref() != Ok(game) {
            return Err(FileError::OtherBoard);
        }
        let suits = |it| same_settings(Some(&header.sampler), header.epsilon, it);
        let adjudicator = match suits(adjudicator) {
            Ok(_) => adjudicator,
            Err(error) => other.filter(|it| suits(it).is_ok()).ok_or(error)?,
        };
        let mut board = header.into_board(game, adjudicator, meter)?;
        if !board.holds(game, state) {
            let entries = board.start.entries().iter().map(u8::to_string);
            return Err(FileError::OtherStart(entries.collect()));
        }
        let classes = serde_json::from_slice(&read_section(input, meter)?);
        let classes: Vec<Class> = classes.map_err(|_| FileError::Damaged)?;
        meter.reserve(classes.len() * 24 * game.vertices().pow(2))?;
        let moments: Option<Vec<_>> = classes.iter().map(Class::moments).collect();
        let moments = moments.ok_or(FileError::Damaged)?;
        board.cells = read_section(input, meter)?;
        let width = if board.ranked.is_empty() { 8 } else { 2 };
        let complete = board.cells.len() as u64 == board.plan.kept(board.lowest).1 * width;
        if !complete || input.read(&mut [0])? > 0 {
            return Err(FileError::Damaged);
        }
        for (class, moments) in classes.iter().zip(moments) {
            adjudicator.learn(&class.bonds, moments, meter);
        }
        let board = Arc::new(board);
        adjudicator.remember(board.clone());
        Ok(board)
    }
}

impl Header {
    /// The board without its cells.
    fn into_board(
        self,
        game: &Tangled,
        adjudicator: &Adjudicator,
        meter: &Meter,
    ) -> Result<SolvedBoard, FileError> {
        let start = game.state(&self.start).map_err(|_| FileError::Damaged)?;
        let identity = Vec::from_iter((0..self.vertices).map(|vertex| vertex as u8));
        if self.edges.len() > MOST_EDGES
            || self.vertices > MOST_VERTICES
            || self.automorphisms.len() > MOST_AUTOMORPHISMS
            || self.automorphisms.first() != Some(&identity)
        {
            return Err(FileError::Damaged);
        }
        let symmetry = |vertices| Symmetry::new(game, &start, vertices);
        let symmetries: Option<_> = self.automorphisms.into_iter().map(symmetry).collect();
        let plan = Plan::new(game, &start, symmetries.ok_or(FileError::Damaged)?, meter)?;
        Ok(SolvedBoard {
            game: game.clone(),
            start,
            settings: adjudicator.settings(),
            starts: plan.kept(self.lowest).0,
            plan,
            lowest: self.lowest,
            ranked: self.ranked,
            cells: Vec::new(),
            summary: Summary {
                endings: self.endings,
                close: self.close,
                margin: self.margin,
                doubtful: self.doubtful,
            },
        })
    }
}
