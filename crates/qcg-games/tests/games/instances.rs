//! The reader of instances, on the built-in games.

use qcg_core::{AnyMove, Flavor, Limits, Meter, Player, Ruleset};
use qcg_games::{
    BoardError, Heaps, Nim, Take,
    instance::{ErrorKind, Graphs, InstanceError, Object, Registry, Setup, Step, json},
    io::FormulaFile,
    picture::{Part, Shape, Spot},
};
use serde_json::{Value, json};

pub(crate) fn meter() -> Meter {
    Meter::new(&Limits::new())
}

pub(crate) fn object(value: Value) -> Object {
    serde_json::from_value(value).unwrap()
}

fn read(value: Value) -> Result<Setup, InstanceError> {
    Registry::built_in().read(&object(value), &meter())
}

#[test]
fn every_example_reads_and_its_moves_read_back() {
    let registry = Registry::built_in();
    for family in registry.iter() {
        let name = family.name();
        let setup = registry
            .read(&family.example_object().unwrap(), &meter())
            .unwrap();
        let (rules, notation) = (setup.ruleset(), setup.notation());
        let (mut position, mut player, mut played) = (setup.starts()[0].clone(), Player::Left, 0);
        loop {
            let picture = setup.picture(&position);
            assert!(
                !matches!(picture.shape(), Shape::TooLarge | Shape::Words),
                "{name}"
            );
            let labels = Vec::from_iter(rules.moves(&position, player));
            for end in 1..=labels.len() {
                let mut chosen = labels[end.saturating_sub(2)..end].to_vec();
                chosen.sort();
                let (written, shown) = (notation.write_move(&chosen), notation.show_move(&chosen));
                assert_eq!(notation.read_move(&written).unwrap(), chosen, "{name}");
                assert_eq!(notation.parse_move(&shown).unwrap(), chosen, "{name}");
                assert!(notation.move_in_words(&chosen).is_some(), "{name}");
            }
            let Some(label) = labels.first() else { break };
            position = rules.apply(&position, player, label).unwrap();
            (player, played) = (player.opponent(), played + 1);
        }
        assert!(played > 0, "the example of {name} has no move");
    }
}

#[test]
fn a_placement_points_at_the_cells_that_it_fills() {
    for instance in [
        json!({"game": "hex", "rows": 2, "columns": 3}),
        json!({"game": "domineering", "rows": 3, "columns": 2}),
        json!({"game": "cram", "rows": 3, "columns": 2}),
        json!({"game": "nogo", "rows": 2, "columns": 3}),
        json!({"game": "atropos", "size": 3}),
    ] {
        let setup = read(instance).unwrap();
        let (rules, start) = (setup.ruleset(), &setup.starts()[0]);
        let free = |position| {
            let picture = setup.picture(&position);
            let Shape::Cells(cells) = picture.shape() else {
                panic!("{picture:?}")
            };
            let mut free = Vec::new();
            for (row, spots) in cells.rows().iter().enumerate() {
                let places = (0..spots.len()).filter(|&place| spots[place] == Spot::FREE);
                free.extend(places.map(|place| Part::Cell(row, place)));
            }
            free
        };
        for label in rules.moves(start, Player::Left) {
            let after = free(rules.apply(start, Player::Left, &label).unwrap());
            let mut filled = free(start.clone());
            filled.retain(|cell| !after.contains(cell));
            assert_eq!(setup.parts(start, &label), filled);
        }
    }
}

#[test]
fn the_common_fields_reach_the_setup() {
    let setup = read(json!({
        "game": "NIM", "realizations": [{"heaps": [2, 1]}, {"heaps": [0, 3]}], "flavor": "C", "width": 3,
        "misere": true, "moves": [[[1, 1], [0, 2]]], "id": 7, "outcome": "N",
    }))
    .unwrap();
    assert_eq!(setup.ruleset().downcast_ref(), Some(&Nim));
    assert_eq!(setup.starts()[1].downcast_ref(), Some(&Heaps::from([0, 3])));
    let lift = setup.lift().unwrap();
    assert_eq!(
        (lift.flavor(), lift.width(), setup.is_misere()),
        (Flavor::C, 3, true)
    );
    assert_eq!(
        setup.moves(),
        [[Take::new(0, 2), Take::new(1, 1)].map(AnyMove::new)]
    );
}

#[test]
fn errors_have_a_path_and_a_kind() {
    let field = |name: &str| Step::Field(name.into());
    let error = read(json!({"game": "nim", "realizations": [{"heaps": [1]}, {"heaps": [-1]}]}))
        .unwrap_err();
    assert_eq!(
        error.path(),
        [
            field("realizations"),
            Step::Item(1),
            field("heaps"),
            Step::Item(0)
        ]
    );
    assert!(matches!(error.kind(), ErrorKind::Expected { found, .. } if found == "-1"));
    let text =
        r#""realizations": item 1: "heaps": item 0: expected a whole number, 0 or more, found -1"#;
    assert_eq!(error.to_string(), text);

    let error = read(json!({"game": "nim"})).unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::Missing { field, .. } if field == "heaps"));

    // The same field is blamed whether or not a map keeps its keys in the order given.
    let error = read(json!({"game": "nim", "zebra": 1, "heeps": [1]})).unwrap_err();
    assert_eq!(
        error.to_string(),
        r#"nim: unknown field "heeps"; did you mean "heaps"?"#
    );

    let error = read(json!({"game": "hex", "rows": 0, "columns": 1})).unwrap_err();
    assert!(
        matches!(error.kind(), ErrorKind::Game(it) if it.downcast_ref() == Some(&BoardError::Empty))
    );

    let error =
        read(json!({"game": "hex", "rows": 1, "columns": 1, "realizations": [{"rows": 2}]}))
            .unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::FixedField { field, .. } if field == "rows"));

    let error = read(json!({"game": "nim", "realizations": []})).unwrap_err();
    assert_eq!(
        error.to_string(),
        "a superposition needs at least one realization"
    );

    let error = json::parse_object(b"{\"game\":\n}", &meter()).unwrap_err();
    assert!(matches!(
        error.kind(),
        ErrorKind::Syntax {
            line: Some(2),
            column: 1,
            ..
        }
    ));
    assert_eq!(
        error.to_string(),
        "malformed JSON: expected value at line 2 column 1"
    );
    assert_eq!(error.limit(), None);
}

#[test]
fn a_limit_is_no_fault_of_the_instance() {
    let large = object(json!({"game": "snort", "vertices": 4_000_000, "edges": []}));
    let meter = Meter::new(&Limits::new().memory(1 << 20));
    let error = Registry::built_in().read(&large, &meter).unwrap_err();
    assert_eq!(
        (error.limit(), error.path()),
        (Some(qcg_core::Limit::Memory), &[][..])
    );
}

#[test]
fn vertices_go_by_their_names() {
    // Names that look like numbers, and like the words of our own messages.
    let names = json!([2, "at 0", "Oslo"]);
    let setup = read(json!({
        "game": "geography", "vertices": 3, "names": names, "edges": [["Oslo", "at 0"]], "start": "Oslo", "directed": false,
    }))
    .unwrap();
    let (rules, notation, start) = (setup.ruleset(), setup.notation(), &setup.starts()[0]);
    assert_eq!(
        notation.position(start).to_string(),
        "at Oslo, visited {Oslo}"
    );
    let chosen = notation.parse_move(r#""at 0" | 2"#).unwrap();
    assert_eq!(chosen, [0usize, 1].map(AnyMove::new));
    assert_eq!(notation.write_move(&chosen), json!([2, "at 0"]));
    assert_eq!(notation.show_move(&chosen), r#"⟨2 | "at 0"⟩"#);
    let refusal = rules.refusal(start, Player::Left, &chosen[0]);
    assert_eq!(
        refusal.to_string(),
        "vertex 2 has no edge from the token on Oslo"
    );

    let both = json!({"game": "snort", "vertices": 3, "names": names, "edges": [], "left": ["Oslo"], "right": [2]});
    let error = read(both).unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::SharedVertex { vertex, .. } if vertex == "Oslo"));
}

#[test]
fn variables_keep_the_numbers_of_their_file() {
    let (registry, meter) = (Registry::built_in(), meter());
    let family = registry.find("qbf").unwrap();
    let formula = FormulaFile::parse("p cnf 2 1\ne 2 0\na 1 0\n-1 2 0\n").unwrap();
    let mut object = object(json!({"game": "qbf"}));
    let filled = family.fill_formula(&mut object, &formula, &meter).unwrap();
    assert_eq!(
        (filled.summary(), filled.warning()),
        ("2 variables, 1 clause", None)
    );
    family.imply(&mut object).unwrap();
    let setup = registry.read(&object, &meter).unwrap();
    let chosen = setup.notation().parse_move("-2").unwrap();
    assert_eq!(setup.notation().show_move(&chosen), "-2");
    let next = (setup.ruleset()).apply(&setup.starts()[0], Player::Left, &chosen[0]);
    assert_eq!(setup.picture(&next.unwrap()).note(), "{¬x2}");

    object["numbers"] = json!([1]);
    let error = registry.read(&object, &meter).unwrap_err();
    assert_eq!(
        error.to_string(),
        r#""numbers": there are 2 variables, but 1 numbers"#
    );
}

#[test]
fn tables_vary_heaps_and_graphs() {
    let (registry, meter) = (Registry::built_in(), meter());
    let table = |value, graphs| registry.instance(&object(value), &meter)?.table(graphs);
    let heaps = table(json!({"game": "nim", "heaps": [1, 2]}), None).unwrap();
    assert_eq!(heaps.axes()[1].name(), "heap1");
    assert_eq!(
        heaps.entries(),
        [[0, 0], [0, 1], [0, 2], [1, 0], [1, 1], [1, 2]]
    );
    assert_eq!(heaps.member(&[1, 0])["heaps"], json!([1, 0]));
    let cycles = table(json!({"game": "snort", "vertices": 4}), Some(Graphs::Cycle)).unwrap();
    assert_eq!(cycles.entries(), [[3], [4]]);
    assert_eq!(
        cycles.member(&[3])["edges"],
        json!([[0, 1], [1, 2], [2, 0]])
    );
    assert!(table(json!({"game": "nim", "heaps": [u64::MAX]}), None).is_err());
}

#[test]
fn a_heap_game_spells_its_labels() {
    let labels = Nim.hints().heap_labels().unwrap();
    assert_eq!(labels.label(1, 1 << 60), Take::new(1, 1 << 60));
}

#[test]
fn a_table_of_boards_starts_where_the_stones_fit() {
    let amazons =
        json!({"game": "amazons", "rows": 2, "columns": 4, "left": [[0, 2]], "right": [[1, 0]]});
    let (registry, amazons, meter) = (Registry::built_in(), object(amazons), meter());
    let members = registry.instance(&amazons, &meter).unwrap().table(None);
    assert_eq!(members.unwrap().entries(), [[2, 3], [2, 4]]);
}
