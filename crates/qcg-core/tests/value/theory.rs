//! Stops, cooling, reduced forms, atomic weights and the short notation against their definitions.

use std::{cmp::Ordering, collections::HashSet};

use qcg_core::{
    Limit, Limits, Meter, Outcome, Player,
    value::{Notation, Number, Value, Values},
};

use super::{Trees, fresh, random_games, simplified};

/// A store, with the definitions written out as plain recursions.
struct Lab {
    values: Values,
    meter: Meter,
}

impl Lab {
    fn new() -> Lab {
        let (values, meter) = fresh();
        Lab { values, meter }
    }

    fn read(&mut self, text: &str) -> Value {
        self.values.parse(text, &self.meter).expect(text)
    }

    fn text(&self, game: Value, notation: Notation) -> String {
        self.values.text(game, notation, &self.meter).unwrap()
    }

    fn sides(&self, game: Value) -> [Vec<Value>; 2] {
        Player::BOTH.map(|player| self.values.options(game, player).collect())
    }

    fn form(&mut self, [left, right]: [Vec<Value>; 2]) -> Value {
        self.values.form(&left, &right, &self.meter).unwrap()
    }

    fn sum(&mut self, a: Value, b: Value) -> Value {
        self.values.sum(a, b, &self.meter).unwrap()
    }

    fn minus(&mut self, a: Value, b: Value) -> Value {
        let negative = self.values.negative(b, &self.meter).unwrap();
        self.sum(a, negative)
    }

    fn cooled(&mut self, game: Value, by: Number) -> Value {
        self.values.cooled(game, by, &self.meter).unwrap().unwrap()
    }

    fn weight(&mut self, game: Value) -> Option<Value> {
        self.values.atomic_weight(game, &self.meter).unwrap()
    }

    /// Random games, a few to a side, that are built on `atoms` in three rounds.
    fn games(&mut self, atoms: &str, each_round: usize) -> Vec<Value> {
        let mut games = Vec::from_iter(atoms.split(' ').map(|atom| self.read(atom)));
        let mut state = 7u64;
        let mut below = |bound: usize| {
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1);
            (state >> 33) as usize % bound
        };
        for _ in 0..3 {
            let older = games.len();
            for _ in 0..each_round {
                let sides = [(); 2].map(|()| (0..=below(2)).map(|_| games[below(older)]).collect());
                let game = self.form(sides);
                if !games.contains(&game) {
                    games.push(game);
                }
            }
        }
        games
    }

    /// Hot games, infinitesimals and numbers.
    fn mixed(&mut self) -> Vec<Value> {
        let mut games = self.games("0 * 1 -1 2* -2 1/2 -3/4^ 3 -3*2 5 -5 ±1 v", 300);
        let random = random_games(&mut Trees::default(), &mut self.values, &self.meter);
        games.extend(random.into_iter().map(|game| game.1));
        games
    }

    fn stops(&self, game: Value) -> [Number; 2] {
        if let Some(number) = game.as_number() {
            return [number; 2];
        }
        let [left, right] = self.sides(game);
        let left = left.into_iter().map(|it| self.stops(it)[1]).max();
        let right = right.into_iter().map(|it| self.stops(it)[0]).min();
        [left.unwrap(), right.unwrap()]
    }

    fn height(&self, game: Value) -> u64 {
        let options = self.sides(game).concat().into_iter();
        options.map(|it| 1 + self.height(it)).max().unwrap_or(0)
    }

    fn is_all_small(&self, game: Value) -> bool {
        let [left, right] = self.sides(game);
        left.is_empty() == right.is_empty()
            && left.iter().chain(&right).all(|&it| self.is_all_small(it))
    }

    /// `{map(left) + reward | map(right) - reward}`.
    fn rewarded(
        &mut self,
        game: Value,
        reward: Value,
        map: &dyn Fn(&mut Lab, Value) -> Value,
    ) -> Value {
        let [mut left, mut right] = self.sides(game);
        for option in &mut left {
            let mapped = map(self, *option);
            *option = self.sum(mapped, reward);
        }
        for option in &mut right {
            let mapped = map(self, *option);
            *option = self.minus(mapped, reward);
        }
        self.form([left, right])
    }

    fn heated(&mut self, game: Value, by: Value) -> Value {
        match game.as_number() {
            Some(_) => game,
            None => self.rewarded(game, by, &|lab, option| lab.heated(option, by)),
        }
    }

    /// Whether the player of `side` likes `b` as much as `a`, but for an infinitesimal.
    fn nearly_prefers(&mut self, side: usize, a: Value, b: Value) -> bool {
        let gain = [self.minus(b, a), self.minus(a, b)][side];
        self.values.stops(gain)[1] >= Number::ZERO
    }

    /// Each follower is a number, or is hot with no option that is dominated or reversible up to an
    /// infinitesimal. Only one game near any other is like that.
    fn is_reduced(&mut self, game: Value) -> bool {
        let [left, right] = self.values.stops(game);
        if left == right {
            return game.as_number().is_some();
        }
        (self.sides(game).iter().enumerate()).all(|(side, options)| {
            options.iter().all(|&option| {
                let replies = match option.as_number() {
                    Some(_) => Vec::new(),
                    None => self.sides(option)[1 - side].clone(),
                };
                let mut rivals = options.iter().filter(|&&other| other != option);
                !rivals.any(|&other| self.nearly_prefers(side, option, other))
                    && !(replies.iter()).any(|&reply| self.nearly_prefers(side, reply, game))
                    && self.is_reduced(option)
            })
        })
    }
}

#[test]
fn stops_birthdays_and_heating_follow_the_definitions() {
    let mut lab = Lab::new();
    let rewards = ["1", "1*", "1/2", "*", "-1"].map(|text| lab.read(text));
    for (index, game) in lab.mixed().into_iter().enumerate() {
        assert_eq!(lab.values.stops(game), lab.stops(game));
        assert_eq!(lab.values.birthday(game, &lab.meter), Ok(lab.height(game)));
        let by = rewards[index % rewards.len()];
        let expected = lab.heated(game, by);
        assert_eq!(lab.values.heated(game, by, &lab.meter), Ok(expected));
    }
}

/// Cooling taxes each move until the game is first a number plus an infinitesimal, and leaves that
/// number from then on. Every follower is among the games, so this is the whole definition.
#[test]
fn cooling_and_thermographs_follow_the_definition() {
    let mut lab = Lab::new();
    let mut games = lab.games("0 * 1 -1 2* -2 1/2 -1/2^ 3 -3 ±1", 150);
    let mut seen: HashSet<_> = games.iter().copied().collect();
    while let Some(game) = games.pop() {
        let options = lab.sides(game).concat();
        games.extend(options.into_iter().filter(|&it| seen.insert(it)));
        let graph = lab.values.thermograph(game, &lab.meter).unwrap();
        let mut frozen = game.as_number().map(|number| (Number::ZERO, number));
        let real = |it: Number| it.numerator() as f64 / it.denominator() as f64;
        for tax in (0..=4 * 64).map(|step| Number::new(step, 64).unwrap()) {
            let expected = frozen.map(|it| it.1.into()).unwrap_or_else(|| {
                let reward = lab.minus(Value::ZERO, tax.into());
                lab.rewarded(game, reward, &|lab, option| lab.cooled(option, tax))
            });
            assert_eq!(lab.cooled(game, tax), expected);
            let stops = lab.values.stops(expected);
            frozen = frozen.or((stops[0] == stops[1]).then_some((tax, stops[0])));
            for (player, stop) in Player::BOTH.into_iter().zip(stops) {
                let piece = graph.wall(player).windows(2).find(|ends| tax <= ends[1].0);
                let on_wall = piece.map_or(real(graph.mast().1), |ends| {
                    let [(t0, x0), (t1, x1)] =
                        [0, 1].map(|end| (real(ends[end].0), real(ends[end].1)));
                    x0 + (x1 - x0) / (t1 - t0) * (real(tax) - t0)
                });
                assert_eq!(on_wall, real(stop));
            }
        }
        assert_eq!(Some(graph.mast()), frozen);
    }
    assert!(seen.len() > 100);
    assert_eq!(
        lab.values.cooled(Value::ZERO, (-1).into(), &lab.meter),
        Ok(None)
    );
}

#[test]
fn the_reduced_form_is_near_and_cannot_be_reduced() {
    let (mut lab, mut changed) = (Lab::new(), 0);
    let games = lab.mixed();
    for (index, &game) in games.iter().enumerate() {
        for game in [game, lab.sum(game, games[index * 7 % 200])] {
            let reduced = lab.values.reduced(game, &lab.meter).unwrap();
            let error = lab.minus(game, reduced);
            assert_eq!(lab.values.stops(error), [Number::ZERO; 2]);
            assert!(lab.is_reduced(reduced), "{}", lab.values.display(game));
            changed += usize::from(reduced != game && reduced.as_number().is_none());
        }
    }
    assert!(changed > 200, "{changed}");
}

/// *G* has weight *W* when *G* − *W*·↑ lies between ↓ and ↑, once a remote star is added. The product
/// is Norton's.
#[test]
fn atomic_weights_follow_the_definition() {
    fn ups(lab: &mut Lab, weight: Value) -> Value {
        match weight.as_number().filter(|it| it.denominator() == 1) {
            Some(count) if count < Number::ZERO => lab.read(&format!("v{}", -count.numerator())),
            Some(count) => lab.read(&format!("^{count}")),
            None => {
                let reward = lab.read("^2*");
                lab.rewarded(weight, reward, &ups)
            }
        }
    }
    let (mut lab, mut unusual) = (Lab::new(), 0);
    let bounds = ["^*16", "v*16"].map(|text| lab.read(text));
    let is_weight = |lab: &mut Lab, game, weight| {
        let product = ups(lab, weight);
        let error = lab.minus(game, product);
        let sums = bounds.map(|bound| lab.sum(error, bound));
        sums.map(|it| lab.values.outcome(it)) == [Outcome::Left, Outcome::Right]
    };
    for game in lab.games("0 * *2 ^ v ^* v* ^2 v2* ^3 v3 ^4* v4", 250) {
        let weight = lab.weight(game).unwrap();
        assert!(
            is_weight(&mut lab, game, weight),
            "{}",
            lab.values.display(game)
        );
        unusual += usize::from(weight.as_number().is_none_or(|it| it.denominator() > 1));
    }
    assert!(unusual > 20, "{unusual}");
    let mut others = [0; 2];
    for game in lab.games("0 0 * ^ v* 1 -1 Tiny(1) Miny(2) {0|||0||0|-1} ^2 v2", 400) {
        let (weight, is_small) = (
            lab.weight(game),
            lab.values.stops(game) == [Number::ZERO; 2],
        );
        assert!(weight.is_some() || !lab.is_all_small(game));
        others[usize::from(weight.is_some())] += usize::from(is_small && !lab.is_all_small(game));
        if let Some(weight) = weight {
            assert!(
                is_weight(&mut lab, game, weight),
                "{}",
                lab.values.display(game)
            );
        }
    }
    assert!(others[0] > 20 && others[1] > 20, "{others:?}");
    for (text, weight) in [
        ("Tiny(2)", Some(0)),
        ("^2 + Miny(1)", Some(2)),
        ("{0|Tiny(1)}", Some(1)),
        ("1^", None),
    ] {
        let game = lab.read(text);
        assert_eq!(
            lab.weight(game),
            weight.map(|it| Number::from(it).into()),
            "{text}"
        );
    }
}

/// Every follower that is no integer is rebuilt, unless its temperature is below the tax.
#[test]
fn cooling_by_a_negative_tax_follows_the_definition() {
    fn cooled(lab: &mut Lab, game: Value, tax: Number) -> Value {
        if lab.values.temperature(game, &lab.meter).unwrap() < tax {
            return game;
        }
        let reward = lab.minus(Value::ZERO, tax.into());
        lab.rewarded(game, reward, &|lab, option| cooled(lab, option, tax))
    }
    let mut lab = Lab::new();
    let games = lab.games("0 * 1 -2 1/2 -3/4 5/8^ -9/8*2 ±1", 60);
    for (index, &game) in games.iter().enumerate() {
        let tax = Number::new(-1 - index as i128 % 15, 16).unwrap();
        assert_eq!(lab.cooled(game, tax), cooled(&mut lab, game, tax));
    }
    // From the tests of Siegel's CGSuite.
    for (game, tax, expected) in [
        ("{3||2*|1*}", "-1/2", "{7/2|||5/2|3/2||±1/2}"),
        ("1/4", "-1/8", "1/4"),
        ("1/4", "-1/4", "1/4*"),
        ("1/4", "-3/8", "{3/8|1/8}"),
    ] {
        let [game, tax, expected] = [game, tax, expected].map(|it| lab.read(it));
        assert_eq!(lab.cooled(game, tax.as_number().unwrap()), expected);
    }
}

#[test]
fn multiples_and_ordinal_sums_follow_the_definitions() {
    fn stacked(lab: &mut Lab, base: Value, top: Value) -> Value {
        let mut sides = lab.sides(base);
        for (side, options) in sides.iter_mut().zip(lab.sides(top)) {
            side.extend(options.into_iter().map(|it| stacked(lab, base, it)));
        }
        lab.form(sides)
    }
    let mut lab = Lab::new();
    let games = lab.games("0 * *3 2 -3 1/2 -11/8 5/4^ -1* ±1", 40);
    for (index, &game) in games.iter().enumerate() {
        for &top in games.iter().skip(index % 5).step_by(5) {
            let expected = stacked(&mut lab, game, top);
            assert_eq!(lab.values.ordinal_sum(game, top, &lab.meter), Ok(expected));
        }
        let count = index as i128 % 9 - 4;
        let step = if count < 0 {
            lab.minus(Value::ZERO, game)
        } else {
            game
        };
        let expected = (0..count.abs()).fold(Value::ZERO, |sum, _| lab.sum(sum, step));
        assert_eq!(lab.values.multiple(game, count, &lab.meter), Ok(expected));
    }
    for text in ["16385x^", "1000000000000·1000000000", "*:2000000"] {
        assert_eq!(
            lab.values.parse(text, &lab.meter),
            Err(Limit::Size.into()),
            "{text}"
        );
    }
    for text in ["1/2x^", "3x", "1:", ":1", "{1|0}*:2", "±(1,2):3", "*x2"] {
        assert!(lab.values.parse(text, &lab.meter).is_err(), "{text}");
    }
}

#[test]
fn the_notation_of_other_systems_is_read() {
    for (text, same) in [
        ("Tiny(3)", "{0||0|-3}"),
        ("Miny(1/2)", "{1/2|0||0}"),
        ("1Tiny(2)", "1 + {0||0|-2}"),
        ("-1 tiny (2)", "-1 + {0||0|-2}"),
        ("2 - 1Tiny(2)", "1 + Miny(2)"),
        ("Tiny(0)", "^"),
        ("Tiny({2|1})", "{0|||0||-1|-2}"),
        ("^<1>", "^"),
        ("^<2>", "{0|v*}"),
        ("v<3>*2", "*2 - {0|* - ^ - ^<2>}"),
        ("^[0]", "0"),
        ("^[3]", "^ + ^<2> + ^<3>"),
        ("^[3]*2", "^[3] + *2"),
        ("1/2v[2]*", "1/2 - ^ - ^<2> + *"),
        ("^[1/2]*", "{0,*|0,^*}"),
        ("^[5/4]", "* + {0,^*|0,{0,^*|0,^[2]*}}"),
        ("+-{2,2*}", "{2,2*|-2,-2*}"),
        ("0.5", "1/2"),
        ("-2.3750*", "-19/8*"),
        ("3.0", "3"),
        ("3x{1|0} - 2·1^", "{1|0} - 1 - ^2"),
        ("-2 × ±(1,2*) + 1000000001x*", "*"),
        ("{2·^|-1·*2}", "{^2|*2}"),
        ("-1:1", "-1/2"),
        ("2 - 1:-1", "3/2"),
        ("1:-1:1", "3/4"),
        ("2·(*):1", "^2"),
        // These three are from the tests of Siegel's CGSuite.
        ("1/2:1/4", "9/16"),
        ("*5 : *6", "*11"),
        ("(±1):^2", "{1,±1|-1,{1,±1,±(1,±1)|-1,±1}}"),
    ] {
        assert_eq!(simplified(text), simplified(same), "{text}");
    }
}

#[test]
fn the_short_form_is_the_usual_one() {
    let mut lab = Lab::new();
    for (short, latex) in [
        ("±1", r"{\pm}1"),
        ("±1*", r"{\pm}1{*}"),
        ("±(1^)", r"{\pm}(1{\uparrow})"),
        ("±(2,2*)", r"{\pm}(2,2{*})"),
        ("±{3|2}", r"{\pm}\{3\mid 2\}"),
        ("{3|1||0}", r"\{3\mid 1\mathrel{\|}0\}"),
        (
            "{9|||5||4|3}",
            r"\{9\mathrel{|\!|\!|}5\mathrel{\|}4\mid 3\}",
        ),
        ("{2|±1}", r"\{2\mid {\pm}1\}"),
        ("Miny(2)", r"\mathrm{miny}_{2}"),
        (
            "-1/2Tiny({2|1})",
            r"{-}\frac{1}{2}+\mathrm{tiny}_{\{2\mid 1\}}",
        ),
        ("^[3]", r"{\uparrow}^{[3]}"),
        ("1v[2]*", r"1{\downarrow}_{[2]}{*}"),
        ("v<3>", r"{\downarrow}_{3}"),
        ("^2*", r"{\Uparrow}{*}"),
        ("1v3*2", r"1+3{\cdot}{\downarrow}{*}2"),
        ("0", "0"),
    ] {
        let game = lab.read(short);
        assert_eq!(lab.text(game, Notation::Short), short);
        assert_eq!(lab.text(game, Notation::Latex), latex);
    }
}

#[test]
fn the_short_form_reads_back_and_copies_are_equal() {
    let (mut lab, mut other) = (Lab::new(), Lab::new());
    let mut games = lab.mixed();
    games.extend(lab.games("0 * ^ v* ^[2] v[2]* ^<2> Tiny(1) Miny(2) 1 -1", 300));
    for (index, &game) in games.iter().enumerate() {
        let negative = lab.minus(Value::ZERO, game);
        let switch = lab.form([vec![game], vec![negative]]);
        for game in [game, switch, lab.sum(game, games[index * 7 % 200])] {
            let text = lab.text(game, Notation::Short);
            assert_eq!(lab.read(&text), game, "{text}");
            let copy = other.values.import(&lab.values, game, &lab.meter).unwrap();
            assert_eq!(other.read(&text), copy);
            assert_eq!(other.text(copy, Notation::Short), text);
        }
    }
}

#[test]
fn deep_and_wide_values_are_safe() {
    let (mut lab, depth) = (Lab::new(), 20_000);
    let deep = lab.read(&("{0|".repeat(depth) + "-1" + &"}".repeat(depth)));
    assert_eq!(lab.values.birthday(deep, &lab.meter), Ok(depth as u64 + 1));
    assert_eq!(lab.values.reduced(deep, &lab.meter), Ok(Value::ZERO));
    assert_eq!(lab.cooled(deep, 1.into()), Value::ZERO);
    let short = lab.text(deep, Notation::Short);
    assert_eq!(lab.read(&short), deep);
    for text in ["^[20000]", "v[20000]*", "^<20000>"] {
        let game = lab.read(text);
        assert_eq!(lab.text(game, Notation::Short), text);
    }
    let [ups, wide, one] = ["^20000", "*2000000000", "1"].map(|text| lab.read(text));
    assert_eq!(lab.weight(ups), Some(Number::from(20_000).into()));
    assert_eq!(lab.weight(wide), Some(Value::ZERO));
    assert_eq!(lab.values.birthday(wide, &lab.meter), Ok(2_000_000_000));
    let late = Meter::new(&Limits::new().time(std::time::Duration::ZERO));
    assert_eq!(lab.values.heated(wide, one, &late), Err(Limit::Time));
    assert_eq!(
        lab.values.compare(ups, one, &lab.meter),
        Ok(Some(Ordering::Less))
    );
}
