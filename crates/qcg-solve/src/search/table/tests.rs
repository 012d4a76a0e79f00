use qcg_core::Limits;

use super::{room::SHARED_WORDS, *};

type MakeKey = fn(u64) -> Vec<u64>;

/// Each sort of table, with a key for each number.
fn tables() -> [(Table, MakeKey, u32); 3] {
    let counted: MakeKey = |number| {
        let len = if number % 1000 == 0 {
            125 + number / 1000 % 4
        } else {
            3
        };
        Vec::from_iter(
            [len, number % 7]
                .into_iter()
                .chain((2..len).map(|_| number)),
        )
    };
    [
        (Table::new(KeyLayout::Word, Mode::Normal), |n| vec![n], 2),
        (Table::new(KeyLayout::Word, Mode::Nimber), |n| vec![n], 200),
        (Table::new(KeyLayout::Counted, Mode::Nimber), counted, 200),
    ]
}

fn value(number: u64, values: u32) -> Candidates {
    Candidates::exactly(number as u32 % values)
}

/// Searches in the other tests are too small for a table that several threads refill.
#[test]
fn growing_on_several_threads_keeps_every_entry() {
    let meter = &Meter::new(&Limits::new());
    for (mut table, key, values) in tables() {
        let mut leases: [Lease; 3] = Default::default();
        let numbers = 1..SHARED_WORDS as u64 * 2 / 3;
        (table.renew(&mut leases.each_mut(), 3, WhenFull::GiveUp, meter)).unwrap();
        for number in numbers.clone() {
            let entry = Entry::new(value(number, values), 1);
            while !table.put(&key(number), entry, &mut leases[number as usize % 3]) {
                (table.renew(&mut leases.each_mut(), 3, WhenFull::GiveUp, meter)).unwrap();
            }
        }
        let mut found = vec![Candidates::ANY_NIMBER; numbers.end as usize];
        let keys = Vec::from_iter((1..=numbers.end).flat_map(key));
        table.look_up(&keys, &mut found, &mut Vec::new());
        assert_eq!(found.pop(), Some(Candidates::ANY_NIMBER));
        assert!(numbers.map(|number| value(number, values)).eq(found));
    }
}

/// Stops each growth once: in turn before it allocates, and while it refills.
#[test]
fn a_limit_during_growth_loses_no_entry() {
    for (mut table, key, values) in tables() {
        let (mut lease, mut failures) = (Lease::default(), 0);
        let renew = |table: &mut Table, lease: &mut Lease, meter: &Meter| {
            table.renew(&mut [lease], 1, WhenFull::GiveUp, meter)
        };
        renew(&mut table, &mut lease, &Meter::unlimited()).unwrap();
        for number in 1..20_000 {
            let entry = Entry::new(value(number, values), 1);
            while !table.put(&key(number), entry, &mut lease) {
                let stopping = Meter::new(&Limits::new().states(0));
                stopping.count_state().unwrap();
                if failures % 2 == 0 {
                    stopping.stop(Limit::Memory);
                }
                if renew(&mut table, &mut lease, &stopping).is_err() {
                    failures += 1;
                    renew(&mut table, &mut lease, &Meter::unlimited()).unwrap();
                }
            }
        }
        assert!(failures > 3);
        assert!((1..20_000).all(|number| table.get(&key(number)) == Some(value(number, values))));
    }
}

#[test]
fn a_full_table_forgets_its_cheapest_entries() {
    let (meter, when_full) = (
        &Meter::unlimited(),
        WhenFull::Forget {
            most_bytes: 1 << 17,
        },
    );
    for (mut table, key, values) in tables() {
        let mut lease = Lease::default();
        table.renew(&mut [&mut lease], 1, when_full, meter).unwrap();
        let is_costly = |number: u64| number % 200 == 1;
        for number in 1..40_000 {
            let cost = if is_costly(number) { 1000 } else { number % 4 };
            while !table.put(
                &key(number),
                Entry::new(value(number, values), cost),
                &mut lease,
            ) {
                table.renew(&mut [&mut lease], 1, when_full, meter).unwrap();
            }
        }
        let mut kept = 0;
        for number in 1..40_000 {
            let found = table.get(&key(number));
            assert!(
                found == Some(value(number, values)) || (found.is_none() && !is_costly(number))
            );
            kept += usize::from(found.is_some());
        }
        assert!((500..16_384).contains(&kept), "{kept}");
        table.for_each(Visit::All, &mut |key, entry| {
            assert_eq!(table.get(key), entry.candidates());
            kept -= 1;
            false
        });
        assert_eq!(kept, 0);
    }
}

fn put(table: &mut Table, key: &[u64], entry: Entry, lease: &mut Lease) {
    let meter = &Meter::unlimited();
    while lease.entries == 0 || !table.put(key, entry, lease) {
        (table.renew(&mut [&mut *lease], 1, WhenFull::GiveUp, meter)).unwrap();
    }
}

#[test]
fn an_entry_is_unsaved_until_it_is_saved_and_again_once_it_says_more() {
    for (mut table, key, values) in tables() {
        let lease = &mut Lease::default();
        let save = |table: &Table| {
            let mut keys = Vec::new();
            table.for_each(Visit::Unsaved, &mut |key, _| {
                keys.push(key.to_vec());
                true
            });
            keys
        };
        let [vague, exact] = [Candidates::ANY_OUTCOME, Candidates::exactly(1)];
        let first = if values == 2 { exact } else { vague };
        put(&mut table, &key(1), Entry::saved(first, 3), lease);
        (2..3000).for_each(|it| put(&mut table, &key(it), Entry::new(first, 1), lease));
        assert_eq!(save(&table).len(), 2998);
        put(&mut table, &key(2), Entry::new(first, 1), lease);
        put(&mut table, &key(1000), Entry::new(exact, 1), lease);
        assert_eq!(
            save(&table),
            Vec::from_iter((values > 2).then(|| key(1000)))
        );
        assert!((1..1000).all(|it| table.get(&key(it)) == Some(first)));
    }
}

/// If it were, reading a checkpoint would take quadratic time.
#[test]
fn the_order_of_one_table_is_not_that_of_the_next() {
    let [first, second] = [(); 2].map(|()| {
        let (mut table, lease) = (
            Table::new(KeyLayout::Word, Mode::Nimber),
            &mut Lease::default(),
        );
        let (entry, mut keys) = (Entry::new(Candidates::exactly(0), 1), Vec::new());
        (1..=10_000).for_each(|key| put(&mut table, &[key], entry, lease));
        table.for_each(Visit::All, &mut |key, _| {
            keys.push(key[0]);
            false
        });
        keys
    });
    let shared = first[..1000]
        .iter()
        .filter(|it| second[..1000].contains(it));
    assert!(shared.count() < 300);
}
