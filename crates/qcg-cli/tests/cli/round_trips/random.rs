//! Seeded instances of every game. The tests of `qcg-web` use them too.

use qcg::{
    Family, Game, Registry,
    serde_json::{Value, json},
};

pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = (self.0.wrapping_mul(6_364_136_223_846_793_005)).wrapping_add(1);
        (self.0 >> 33) as usize % bound
    }

    /// Gives each field of `choices` one of the values listed for it. Null leaves it as it is.
    fn set(&mut self, instance: &mut Value, choices: &Value) {
        let mut choices = Vec::from_iter(choices.as_object().unwrap());
        choices.sort_by_key(|it| it.0);
        for (name, values) in choices {
            let value = &values[self.below(values.as_array().unwrap().len())];
            if !value.is_null() {
                instance[name] = value.clone();
            }
        }
    }

    /// `value` with some numbers changed, some flags turned and some items left out.
    fn vary(&mut self, value: &Value) -> Value {
        match value {
            Value::Array(items) => {
                let kept = |item| (self.below(12) > 0).then(|| self.vary(item));
                items.iter().filter_map(kept).collect()
            }
            _ if self.below(4) > 0 => value.clone(),
            Value::Bool(flag) => json!(!flag),
            _ => (value.as_i64()).map_or(value.clone(), |it| json!(it + [-1, 1][self.below(2)])),
        }
    }

    /// A valid instance near the example of `family`, with random settings and no moves.
    pub fn instance(&mut self, registry: &Registry, family: &Family) -> Value {
        let example = Value::from(family.example_object().unwrap());
        let settings = json!({
            "flavor": [null, "A", "B", "C", "C'", "D", "classical"],
            "width": [null, null, 2, 3],
            "max_realizations": [null, null, 2, 5],
            "budget": [null, null, 0, 2, [1, 2]],
            "misere": [null, false, true],
        });
        let tries = std::iter::repeat_with(|| {
            let (mut instance, mut other) = (example.clone(), json!({}));
            for name in family.fields().iter().map(|field| field.name()) {
                if let Some(value) = example.get(name) {
                    instance[name] = self.vary(value);
                    let varied = self.vary(&instance[name]);
                    if varied != instance[name] {
                        other[name] = varied;
                    }
                }
            }
            if self.below(3) == 0 {
                instance["realizations"] = json!([{}, other]);
            }
            if example.get("vertices").is_some() && self.below(2) == 0 {
                let names = ["quay", "mill \"pond\"", "0", "Zoë", "a|b", "x y"];
                instance["names"] = json!(names[..instance["vertices"].as_u64().unwrap() as usize]);
            }
            self.set(&mut instance, &settings);
            instance
        });
        let is_valid = |it: &Value| Game::from_json(registry, &it.to_string()).is_ok();
        let found = tries.take(1000).find(is_valid);
        found.unwrap_or_else(|| panic!("no instance of {}", family.name()))
    }

    /// A start of Tangled with random settings, each of which changes its scores.
    pub fn tangled(&mut self) -> Value {
        let mut instance = match self.below(3) {
            0 => {
                json!({"vertices": 4, "edges": [[2, 1], [0, 1], [0, 2], [3, 2]], "players": 2 + self.below(2)})
            }
            1 => {
                json!({"board": (["p3", "k3", "barbell"][self.below(3)]), "fixed": self.below(2) == 0})
            }
            _ => json!({
                "num_nodes": 3, "edges": [[0, 1, 0], [0, 2, 0], [1, 2, 0]], "graph_id": 2,
                "player1_node": 0, "player2_node": 1,
            }),
        };
        instance["game"] = "tangled".into();
        let settings = json!({
            "adjudicator": [null, "exact", "schrodinger", "sa", "sqa"],
            "epsilon": [null, null, 0, 0.7],
            "reads": [40],
            "sweeps": [null, 3],
            "slices": [4],
            "temperature": [null, 50],
            "beta_max": [null, 0.5],
            "s_min": [null, 0.2],
            "s_max": [null, 0.6],
        });
        self.set(&mut instance, &settings);
        // The named boards have long anneals, which would be slow.
        if instance["adjudicator"] == "schrodinger" && instance["board"] != "p3" {
            instance["anneal_time"] = json!(0.3);
        }
        if self.below(3) == 0 {
            instance["schedule"] = json!([[0, 3, 0.1], [0.4, 1, 1], [1, 0, 2]]);
            let scales = json!({"schedule_scale": [null, "makers", "dwave"]});
            self.set(&mut instance, &scales);
        }
        instance
    }
}
