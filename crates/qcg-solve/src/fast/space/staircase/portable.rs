//! The children of a staircase, in code that any processor runs and that the compiler vectorises.

use multiversion::multiversion;

use super::{LANES, MAX_SIDE, Steps, canonical};

/// Appends the key of every child.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn children(steps: &Steps, keys: &mut Vec<u64>) {
    let Steps {
        side,
        ref bits,
        columns,
        second,
        barred,
        unchanged,
        ..
    } = *steps;
    let (first, mut lowered) = (columns - 1, [[0; LANES]; MAX_SIDE]);

    // One vector holds the results of taking each of 8 amounts from the second heap. Taking more
    // than there is stands for no label on that heap, and likewise on the first.
    let mut end = keys.len();
    keys.resize(end + columns * (second + 1) + LANES, 0);
    for block in (0..=second).step_by(LANES) {
        let mut alone = [unchanged; LANES];
        for x in 0..columns {
            for lane in 0..LANES {
                let lower = (bits[x] as u64) >> block >> (lane + 1);
                lowered[x][lane] = (lower as i64).max(1 << (side - 1 - x));
                alone[lane] |= lowered[x][lane];
            }
        }
        let mut remaining = steps.outline as i64;
        for across in 1..=columns {
            let mut joined = [unchanged; LANES];
            for (lowered, &bit) in lowered[..columns].iter().zip(&bits[across..]) {
                // Keeps the compiler from vectorising across columns, which needs gathers.
                let shifted = std::hint::black_box(bit << across);
                for lane in 0..LANES {
                    joined[lane] |= shifted.max(lowered[lane]);
                }
            }
            remaining ^= bits[across - 1];
            let shifted_alone = remaining << across | ((1 << across) - 1);
            // A pair that gives what one of its labels gives alone is not listed twice.
            let across_alone = across + barred <= first;
            let (mut children, mut wanted) = ([0; LANES], [0; LANES]);
            for lane in 0..LANES {
                let down = block + lane + 1;
                let down_alone = down + barred <= second;
                let repeats = (across_alone & (joined[lane] == shifted_alone))
                    | (down_alone & (joined[lane] == alone[lane]));
                let pair = (down <= second) & (across <= first) & !repeats;
                wanted[lane] = usize::from(
                    pair | (across_alone & (down == second + 1))
                        | (down_alone & (across == columns)),
                );
                children[lane] = canonical(joined[lane] as u64, side);
            }
            let (room, mut count) = (&mut keys[end..end + LANES], 0);
            for lane in 0..LANES {
                room[count % LANES] = children[lane];
                count += wanted[lane];
            }
            end += count;
        }
    }
    keys.truncate(end);
}
