//! The board and the state of an instance, in our fields or in those of Tangled's makers.

use qcg_games::{
    instance::{Fields, FromJson, InstanceError, Value, json},
    tangled::{Board, State, Tangled},
};

type Result<T> = std::result::Result<T, InstanceError>;

#[rustfmt::skip]
pub(super) const FIELDS: &[&str] = &[
    "game", "board", "vertices", "edges", "players", "fixed", "state", "moves",
    "num_nodes", "player1_node", "player2_node", "graph_id",
];

/// The boards by the makers' `graph_id`.
#[rustfmt::skip]
const GRAPH_IDS: [(u64, Board); 11] = [
    (1, Board::K2), (2, Board::K3), (3, Board::K4), (4, Board::Hexagon), (5, Board::Petersen),
    (11, Board::P3), (12, Board::Moser), (18, Board::Prism), (19, Board::Barbell),
    (20, Board::Diamond), (24, Board::MutantC60),
];

pub(super) struct Position {
    pub(super) board: Option<Board>,
    pub(super) game: Tangled,
    pub(super) state: State,
}

/// The standard board called `name`. The error suggests the nearest name.
pub fn board(name: &str) -> crate::Result<Board> {
    Ok(named(name)?)
}

fn named(name: &str) -> Result<Board> {
    let names = Board::ALL.iter().map(|board| board.name());
    name.parse()
        .map_err(|_| InstanceError::unknown_name("board", name, names))
}

impl Position {
    pub(super) fn read(fields: Fields<'_>) -> Result<Position> {
        let board = fields.read_optional("board", |name| named(<&str>::from_json(name)?))?;
        let has = |name: &&str| fields.raw(name).is_some();
        let (game, entries) = if has(&"num_nodes") {
            if let Some(name) = ["vertices", "state", "players"].into_iter().find(has) {
                let cause = format!("{name:?} cannot be given with \"num_nodes\"");
                return Err(InstanceError::invalid(cause));
            }
            let (game, entries) = makers(fields)?;
            (game, Some(entries))
        } else {
            if let Some(name) = ["player1_node", "player2_node"].into_iter().find(has) {
                return Err(InstanceError::invalid(format!(
                    "{name:?} needs \"num_nodes\""
                )));
            }
            let game = match board {
                Some(board) if !has(&"vertices") && !has(&"edges") => board.game(),
                _ => Tangled::new(fields.get("vertices")?, fields.read("edges", edges)?)
                    .map_err(InstanceError::game)?,
            };
            let entries = fields.read_optional("state", |it| entries(it, game.edges().len()))?;
            (game, entries)
        };
        if let Some(board) = board.filter(|board| board.game() != game) {
            let cause = format!("the vertices and edges are not those of the board {board}");
            return Err(InstanceError::invalid(cause));
        }
        let game = game
            .with_players(fields.optional("players")?.unwrap_or(2))
            .map_err(InstanceError::game)?;
        let entries = match (fields.optional("fixed")?, board) {
            (Some(true), Some(board)) => Some(fixed(board, &game, entries)?),
            (Some(true), None) => {
                return Err(InstanceError::invalid(
                    "only a named board has fixed vertices",
                ));
            }
            _ => entries,
        };
        let mut state = entries
            .map_or_else(|| Ok(game.start()), |entries| game.state(&entries))
            .map_err(InstanceError::game)?;
        fields.read_optional("moves", |moves| {
            json::list(moves, |number| {
                let action = game.action(usize::from_json(number)?);
                action
                    .and_then(|action| game.play(&mut state, action))
                    .map_err(InstanceError::game)
            })
        })?;
        let board = board.map_or_else(|| identified(fields, &game), |it| Ok(Some(it)))?;
        Ok(Position { board, game, state })
    }
}

/// The board that `graph_id` names, from which the makers take ε and the anneal time.
fn identified(fields: Fields<'_>, game: &Tangled) -> Result<Option<Board>> {
    let id = fields.raw("graph_id");
    let id = id.and_then(|id| id.as_f64().or_else(|| id.as_str()?.trim().parse().ok()));
    let Some(&(id, board)) = GRAPH_IDS.iter().find(|it| Some(it.0 as f64) == id) else {
        return Ok(None);
    };
    let graph = |game: &Tangled| {
        let mut edges = Vec::from_iter(game.edges().iter().map(|&(u, v)| (u.min(v), u.max(v))));
        edges.sort_unstable();
        (game.vertices(), edges)
    };
    if graph(game) == graph(&board.game()) {
        Ok(Some(board))
    } else if fields.raw("epsilon").is_some() {
        Ok(None)
    } else {
        Err(InstanceError::invalid(format!(
            "\"graph_id\" {id} is the board {board}, but these are not its vertices and edges: \
             give \"epsilon\", or 0 as the \"graph_id\""
        )))
    }
}

fn edges(value: &Value) -> Result<Vec<(usize, usize)>> {
    json::list(value, |edge| {
        let [u, v] = json::tuple(edge, "an edge [u, v]")?;
        Ok((usize::from_json(u)?, usize::from_json(v)?))
    })
}

fn entry(value: &Value) -> Result<u8> {
    let entry = u32::from_json(value).ok().and_then(|it| it.try_into().ok());
    entry.ok_or_else(|| InstanceError::expected("a player's or a colour's number", value))
}

/// A list of numbers, or a string of one digit for each. The last `edges` may be letters instead: Z for
/// grey, whose coupling is zero, G for green and P for purple.
fn entries(value: &Value, edges: usize) -> Result<Vec<u8>> {
    let marks = match value.as_str() {
        Some(text) => {
            let marks = text.chars().filter(|each| !each.is_whitespace());
            let mark = |it: char| {
                it.to_digit(10)
                    .map_or_else(|| it.to_string().into(), Value::from)
            };
            &marks.map(mark).collect()
        }
        None => value,
    };
    let mut left = marks.as_array().map_or(0, Vec::len);
    json::list(marks, |mark| {
        left -= 1;
        match (
            mark.as_str().map(str::to_uppercase).as_deref(),
            left < edges,
        ) {
            (Some("Z"), true) => Ok(1),
            (Some("G"), true) => Ok(2),
            (Some("P"), true) => Ok(3),
            (Some(_), true) => Err(InstanceError::expected(
                "0 to 3, or Z (grey), G (green) or P (purple)",
                mark,
            )),
            _ => entry(mark),
        }
    })
}

/// The entries of the fixed-vertex game. Those of the vertices may be left out.
fn fixed(board: Board, game: &Tangled, entries: Option<Vec<u8>>) -> Result<Vec<u8>> {
    if game.players() != 2 {
        return Err(InstanceError::invalid(
            "the fixed-vertex game has two players",
        ));
    }
    let start = board.fixed_start();
    let (claims, uncoloured) = start.entries().split_at(game.vertices());
    match entries {
        None => Ok(start.entries().to_vec()),
        Some(colours) if colours.len() == uncoloured.len() => Ok([claims, &colours].concat()),
        Some(all) if all.len() == start.entries().len() && !all.starts_with(claims) => Err(
            InstanceError::invalid(format!("the fixed vertices of {board} are {claims:?}"))
                .in_field("state"),
        ),
        Some(all) => Ok(all),
    }
}

/// The state object of Snowdrop Quantum's game engine.
fn makers(fields: Fields<'_>) -> Result<(Tangled, Vec<u8>)> {
    let edges = fields.read("edges", |edges| {
        json::list(edges, |edge| {
            let [u, v, colour] = json::tuple(edge, "an edge [u, v, colour]")?;
            Ok(((usize::from_json(u)?, usize::from_json(v)?), entry(colour)?))
        })
    })?;
    let game = Tangled::new(fields.get("num_nodes")?, edges.iter().map(|edge| edge.0))
        .map_err(InstanceError::game)?;
    let mut entries = vec![0; game.vertices()];
    for (name, owner) in [("player1_node", 1), ("player2_node", 2)] {
        fields.read_optional(name, |value| {
            let vertex = i64::from_json(value)?;
            match usize::try_from(vertex).map(|vertex| entries.get_mut(vertex)) {
                Ok(Some(free @ 0)) => *free = owner,
                Err(_) if vertex == -1 => {}
                _ => {
                    return Err(InstanceError::expected(
                        "a free vertex, or -1 for none",
                        value,
                    ));
                }
            }
            Ok(())
        })?;
    }
    entries.extend(edges.iter().map(|edge| edge.1));
    Ok((game, entries))
}
