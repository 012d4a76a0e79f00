//! The games on graphs.

use super::valid;
use crate::{
    BigraphNodeKayles, Explicit, Geography, GraphError, Hackenbush, MAX_VERTICES, MaxCut,
    NodeKayles, SmallSet, Snort, explicit::Name, geography, hackenbush, maxcut, node_kayles, snort,
};

via!(Name as String, |name| name.to_string(), |text| Ok(
    text.into()
));

via!(
    node_kayles::Position as SmallSet,
    |position| position.remaining().clone(),
    |remaining| { Ok(node_kayles::Position(remaining)) }
);

via!(
    hackenbush::Position as SmallSet,
    |position| position.standing().clone(),
    |standing| { Ok(hackenbush::Position(standing)) }
);

form!(Trail {
    graph: u32,
    token: u32,
    visited: SmallSet
});

via!(
    geography::Position as Trail,
    |position| Trail {
        graph: position.graph,
        token: position.token,
        visited: position.visited.clone(),
    },
    |Trail {
         graph,
         token,
         visited,
     }| {
        let holds = visited.contains(token as usize);
        let position = geography::Position {
            graph,
            token,
            visited,
        };
        valid(
            holds,
            position,
            "the token's vertex must be among those visited",
        )
    },
);

form!(Tokens {
    tokens: [SmallSet; 2],
    open: [SmallSet; 2]
});

via!(
    snort::Position as Tokens,
    |position| Tokens {
        tokens: position.tokens.clone(),
        open: position.open.clone(),
    },
    |Tokens { tokens, open }| {
        if let Some(both) = tokens[0].iter().find(|&vertex| tokens[1].contains(vertex)) {
            return Err(GraphError::BothColours(both).into());
        }
        let is_free = |vertex| tokens.iter().all(|set| !set.contains(vertex));
        let holds = open.iter().flat_map(SmallSet::iter).all(is_free);
        valid(
            holds,
            snort::Position { tokens, open },
            "a vertex with a token cannot be open",
        )
    },
);

via!(
    maxcut::Position as Vec<bool>,
    |position| (0..position.vertices as usize)
        .map(|vertex| position.side(vertex))
        .collect(),
    |sides| match sides.len() {
        count @ ..=MAX_VERTICES => Ok(maxcut::Position::new(count, &sides)?),
        count => Err(GraphError::TooLarge(count).into()),
    },
);

admit! {
    Explicit: |game, name| game.position(name.as_str()).is_ok();
    NodeKayles: |game, position| position.remaining().is_subset(game.start().remaining());
    BigraphNodeKayles: |game, position| position.remaining().is_subset(game.start().remaining());
    MaxCut: |game, position| position.vertices as usize == game.vertices();
    Hackenbush: |game, position| game.grounded(position.standing()) == *position;
    Geography: |game, position| {
        let in_range = position.visited().iter().all(|vertex| vertex < game.vertices());
        in_range && position.graph() < game.graphs.len()
    };
    Snort: |game, position| {
        let [left, right] = position.tokens.each_ref().map(SmallSet::iter);
        game.position(left, right).as_ref() == Ok(position)
    };
}
