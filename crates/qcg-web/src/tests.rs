//! Links and saved files read back as the same game. These tests run natively, from the repository's root:
//! `cargo test --manifest-path crates/qcg-web/Cargo.toml`.

#[path = "../../qcg-cli/tests/cli/round_trips/random.rs"]
mod random;

use self::random::Dice;
use super::*;

fn ask(playground: &mut Playground, mut request: Value) -> Value {
    (request["seconds"], request["megabytes"]) = (600.into(), 2000.into());
    let mut reply: Value = playground.call(&request.to_string(), &[]).parse().unwrap();
    assert!(reply["error"].is_null(), "{request}: {reply}");
    reply["answer"].take()
}

fn view(playground: &mut Playground, instance: &Value, at: Option<u64>) -> Value {
    let request = json!({ "kind": "view", "instance": instance, "at": at, "boards": 12 });
    ask(playground, request)
}

/// The view after up to `moves` tries at a random move, the last of which may be taken back.
fn play(playground: &mut Playground, start: &Value, moves: usize, dice: &mut Dice) -> Value {
    let mut now = view(playground, &start.to_string().into(), None);
    for _ in 0..moves {
        let Some(live) = now["labels"].as_array().filter(|it| !it.is_empty()) else {
            break;
        };
        let count = 1 + dice.below(now["width"].as_u64().unwrap() as usize);
        let labels =
            Value::from_iter((0..count).map(|_| live[dice.below(live.len())]["labels"][0].clone()));
        let request = json!({ "kind": "preview", "instance": now["instance"], "labels": labels });
        if let Some(effect) = ask(playground, request).get("effect") {
            now = view(playground, &effect["instance"], None);
        }
    }
    let at = (now["at"].as_u64().unwrap()).saturating_sub(dice.below(2) as u64);
    view(playground, &now["instance"], Some(at))
}

/// What a view says of the position on the board.
fn position(view: &Value) -> Value {
    let fields = "title goal turn winner result width budget realizations boards labels form";
    fields.split(' ').map(|name| view[name].clone()).collect()
}

#[test]
fn a_link_and_a_saved_file_give_the_same_game() {
    let (registry, mut dice, mut played) = (Registry::built_in(), Dice(1), 0);
    let families = registry.iter().flat_map(|family| [family; 6]);
    let mut starts = Vec::from_iter(families.map(|family| dice.instance(&registry, family)));
    starts.extend((0..30).map(|_| dice.tangled()));
    for start in &starts {
        let moves = dice.below(if start["game"] == "tangled" { 16 } else { 5 });
        let shown = play(&mut Playground::new(), start, moves, &mut dice);
        let linked = view(
            &mut Playground::new(),
            &shown["instance"],
            shown["at"].as_u64(),
        );
        assert_eq!(linked, shown, "{start}");
        let opened = view(&mut Playground::new(), &shown["position"], None);
        assert_eq!(position(&opened), position(&shown), "{start}");
        let mut saved: Value = shown["position"].as_str().unwrap().parse().unwrap();
        played += usize::from(saved.as_object_mut().unwrap().remove("moves").is_some());
        assert_eq!(saved, *start);
    }
    assert!(played > starts.len() / 4, "{played}");
}

/// The file was written by commit 888183f. Never write it again.
#[test]
fn released_links_and_files_open() {
    let lines = include_str!("../tests/data/links-1.jsonl").lines();
    assert!(lines.clone().count() >= 29);
    for line in lines {
        let (released, playground): (Value, _) = (line.parse().unwrap(), &mut Playground::new());
        for (instance, at) in [
            (&released["game"], released["at"].as_u64()),
            (&released["file"], None),
        ] {
            let shown = view(playground, instance, at);
            let request = json!({ "kind": "outcome", "instance": instance, "at": at });
            let winner = &ask(playground, request)["winner"];
            assert_eq!(winner, &released["winner"], "{line}");
            for name in ["title", "turn", "realizations"] {
                assert_eq!(shown[name], released[name], "{line}");
            }
        }
    }
}
