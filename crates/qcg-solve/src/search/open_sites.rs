//! Reads the answer of [`Placement::open_sites`](qcg_core::hints::Placement::open_sites).

/// The one set that has the language of all `sets`: the largest, if it holds the others.
pub(crate) fn one_set(mut sets: Vec<Vec<usize>>) -> Option<Vec<usize>> {
    if sets.len() <= 1 {
        return Some(sets.pop().unwrap_or_default());
    }
    for set in &mut sets {
        set.sort_unstable();
        set.dedup();
    }
    let largest = sets.swap_remove((0..sets.len()).max_by_key(|&place| sets[place].len())?);
    let inside = (sets.iter().flatten()).all(|site| largest.binary_search(site).is_ok());
    inside.then_some(largest)
}
