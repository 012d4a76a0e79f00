//! A checkpoint of either version, which is opened, used and saved again. Its facts may be false, so
//! the answers are not checked.
#![no_main]

use std::{sync::LazyLock, time::Duration};

use qcg::{Error, Game, Limits, Query, Registry, Session};

const MAGIC: &[u8] = b"qcg checkpoint\n";

static REGISTRY: LazyLock<Registry> = LazyLock::new(Registry::built_in);

/// The games of the seeds.
const GAMES: [&str; 5] = [
    r#"{"game":"nim","heaps":[4,3]}"#,
    r#"{"game":"nim","heaps":[3,2,2]}"#,
    r#"{"game":"domineering","rows":3,"columns":4}"#,
    r#"{"game":"hex","rows":2,"columns":3}"#,
    r#"{"game":"clobber","rows":2,"columns":3}"#,
];

/// `file` with the length and the checksum that fit the rest.
fn sealed(mut file: Vec<u8>) -> Vec<u8> {
    let length = file.len();
    match file.strip_prefix(MAGIC) {
        Some([1, ..]) if length >= 20 => {
            let checksum = crc32fast::hash(&file[..length - 4]);
            file[length - 4..].copy_from_slice(&checksum.to_le_bytes());
        }
        Some([2, ..]) if length >= 28 => {
            let checksum = crc32fast::hash(&file[28..]);
            file[16..24].copy_from_slice(&(length as u64).to_le_bytes());
            file[24..28].copy_from_slice(&checksum.to_le_bytes());
        }
        _ => {}
    }
    file
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let new = || Session::new().limits(Limits::new().time(Duration::from_millis(200)));
    let game = |instance| Game::from_json(&REGISTRY, instance).unwrap();
    let _ = new().restore(&REGISTRY, &game(GAMES[0]), bytes.to_vec());
    for game in GAMES.map(game) {
        let (mut session, mut saved) = (new(), Vec::new());
        let Ok(facts) = session.restore(&REGISTRY, &game, sealed(bytes.to_vec())) else {
            continue;
        };
        let query = Query::new().line();
        let query = if game.has_nimber() {
            query.nimber()
        } else {
            query
        };
        let _ = session.solve_saving(&game, query, |checkpoint| {
            saved.clear();
            checkpoint.write(&mut saved).map(drop).map_err(Error::other)
        });
        match new().restore(&REGISTRY, &game, saved) {
            Ok(later) => assert!(later >= facts),
            Err(error) => assert!(error.limit().is_some(), "{error}"),
        }
        break;
    }
});
