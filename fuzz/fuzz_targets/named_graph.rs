//! The names of graphs.
#![no_main]

use qcg_core::{Limits, Meter};
use qcg_games::io::GraphReader;

libfuzzer_sys::fuzz_target!(|name: &str| {
    // Most numbers name a huge graph, and building it would show nothing more.
    let meter = Meter::new(&Limits::new().time(std::time::Duration::from_millis(2)));
    if let Ok(graph) = GraphReader::new().named_within(name, &meter) {
        assert!(graph.warnings().is_empty());
        qcg_fuzz::check_graph(&graph);
    }
});
