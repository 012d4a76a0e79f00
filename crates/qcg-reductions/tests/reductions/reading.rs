//! The catalogue's reading of JSON.

use qcg_core::Meter;
use qcg_games::instance::Registry;
use qcg_reductions::catalog;
use serde_json::{Value, json};

/// The target's line, or the error's message.
fn reduce(name: &str, mut source: Value) -> Result<String, String> {
    let entries = catalog::entries();
    let entry = entries.iter().find(|entry| entry.name() == name).unwrap();
    source["game"] = entry.games().0.into();
    let (registry, meter) = (Registry::built_in(), Meter::unlimited());
    let (reduced, claim) = (registry.instance(source.as_object().unwrap(), &meter))
        .and_then(|instance| entry.reduce_instance(&instance, entry.claims()))
        .map_err(|error| error.to_string())?;
    let mut text = Vec::new();
    reduced.write_json(&mut text, claim.target(), &[]).unwrap();
    Ok(String::from_utf8(text).unwrap())
}

#[test]
fn other_spellings_of_a_position_give_the_same_target() {
    let numbered = json!({"vertices": 2, "edges": [[1, 0]], "removed": [1]});
    let target = reduce("twins", numbered).unwrap();
    for same in [
        json!({"vertices": 2, "names": ["a", "b"], "edges": [["b", "a"]], "removed": ["b"]}),
        json!({"vertices": 2, "edges": [[1, 0]], "realizations": [{"vertices": 2, "removed": [1]}]}),
        json!({"vertices": 2, "edges": [[1, 0]], "removed": [1], "moves": [], "id": null}),
    ] {
        assert_eq!(reduce("twins", same).as_ref(), Ok(&target));
    }
}

#[test]
fn an_error_names_its_field() {
    let board = json!({"directed": true, "vertices": 2, "edges": [[0, 1]], "start": 0});
    let with = |key: &str, value| {
        let mut changed = board.clone();
        changed[key] = value;
        reduce("subdivide", changed)
    };
    for (key, value) in [
        ("directed", json!(false)),
        ("edges", json!([[0]])),
        ("start", json!(null)),
        ("moves", json!([[1]])),
        ("realizations", json!([])),
        ("realizations", json!([{"start": 0}, {"start": 1}])),
    ] {
        let error = with(key, value).unwrap_err();
        assert!(error.contains(key), "{key}: {error}");
    }
    for (key, value, cause) in [
        ("flavor", json!("A"), "claims nothing"),
        ("edges", json!([[0, 2]]), "vertex 2 is out of range"),
    ] {
        let error = with(key, value).unwrap_err();
        assert!(error.contains(cause), "{key}: {error}");
    }
    assert_eq!(
        with("realizations", json!([{}, {}])),
        reduce("subdivide", board.clone())
    );
}
