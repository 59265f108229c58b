//! The keys that give an order, in `[[agent]]` and in a change.

use wayfare::Formation;

use super::agent_settings::{AMOUNTS, LENGTHS};
use super::reader::Reader;
use super::table::{Table, Value};
use crate::cue::{Aim, Cue, Figure, Selection, WrittenOrder};
use crate::error::{Result, refuse};

pub(super) const ORDERS: [&str; 6] = ["goal", "follow", "waypoints", "velocity", "hold", "stop"];
/// The keys that qualify another, each with those that it can go with.
const QUALIFIERS: [(&str, &[&str]); 9] = [
    ("within", &["goal", "follow", "waypoints"]),
    ("partial", &["goal", "follow", "waypoints"]),
    ("tether", &["follow"]),
    ("interval", &["follow"]),
    ("link_timeout", &["follow"]),
    ("repeat", &["waypoints"]),
    ("formation", &["goal"]),
    ("spacing", &["formation"]),
    ("facing", &["goal", "follow", "waypoints", "hold"]),
];

pub(super) fn order_keys() -> Vec<&'static str> {
    ORDERS.into_iter().chain(QUALIFIERS.map(|(key, _)| key)).collect()
}

impl Reader<'_> {
    /// The order that a table gives to some agents, if it gives one.
    pub(super) fn order(&self, table: &Table, agents: Selection) -> Result<Option<Cue>> {
        let aim = self.aim(table, &agents)?;
        let order = WrittenOrder {
            aim: Aim::Stop,
            within: table.optional("within", |metres| metres.number_in(LENGTHS))?.unwrap_or_default(),
            partial: table.optional("partial", Value::boolean)?,
            interval: table.optional("interval", |seconds| seconds.number_in(AMOUNTS))?,
            tether: table.optional("tether", |metres| metres.number_in(LENGTHS))?,
            link_timeout: table.optional("link_timeout", |seconds| seconds.number_in(AMOUNTS))?,
            figure: table.optional("formation", |figure| self.figure(figure, &agents))?,
            spacing: table.optional("spacing", |metres| metres.number_in(1e-3..=1e6))?,
            facing: table.optional("facing", |direction| self.direction(direction))?,
        };
        refuse_lone_qualifiers(table)?;
        Ok(aim.map(|aim| Cue::Order(agents, WrittenOrder { aim, ..order }.into())))
    }

    fn aim(&self, table: &Table, agents: &Selection) -> Result<Option<Aim>> {
        let mut orders = table.values();
        orders.retain(|value| ORDERS.contains(&value.key()));
        for switch in ["hold", "stop"] {
            if table.optional(switch, Value::boolean)? == Some(false) {
                orders.retain(|value| value.key() != switch);
            }
        }
        if let [first, second, ..] = orders[..] {
            let (first, key) = (first.key(), second.key());
            return Err(second.error(format!(
                "{first} and {key} are both orders, but an agent takes one; remove the other"
            )));
        }
        let Some(key) = orders.first().map(|order| order.key()) else { return Ok(None) };
        table.optional(key, |order| {
            Ok(match key {
                "goal" => Aim::Goal(self.point(order)?),
                "follow" if order.is_text() || order.is_list() => Aim::Point(self.point(order)?),
                "follow" => Aim::Agent(self.target(order, agents)?),
                "velocity" => Aim::Velocity(order.triple()?),
                "waypoints" => Aim::Waypoints {
                    points: self.waypoints(order)?,
                    repeats: table.optional("repeat", Value::boolean)?.unwrap_or_default(),
                },
                "hold" => Aim::Hold,
                _ => Aim::Stop,
            })
        })
    }

    fn waypoints(&self, value: Value) -> Result<Vec<[f32; 3]>> {
        let points = self.points(value)?;
        if points.is_empty() {
            refuse!("waypoints is empty; give at least one point, as [[x, y, z]]");
        }
        Ok(points)
    }

    fn target(&self, value: Value, followers: &Selection) -> Result<usize> {
        let target = self.agent_number(value)?;
        if followers.iter().any(|range| range.contains(&target)) {
            refuse!(
                "follow is {target}, but that agent would follow itself; name one that does not get this order"
            );
        } else if !self.are_in_crowd(followers, self.agents[target]) {
            refuse!("follow is {target}, but that agent is in another crowd; put them in the same one");
        }
        Ok(target)
    }

    fn figure(&self, value: Value, agents: &Selection) -> Result<Figure> {
        let named = [
            ("ring", Formation::ring as fn() -> Formation),
            ("line", Formation::line),
            ("column", Formation::column),
            ("wedge", Formation::wedge),
            ("grid", Formation::grid),
            ("gathering", Formation::gathering),
        ];
        if !self.are_in_crowd(agents, self.agents[agents[0].start]) {
            refuse!(
                "these agents are in several crowds, but a formation needs one; give each crowd its own order"
            );
        } else if !value.is_list() {
            return Ok(Figure::Named(value.choice(&named)?()));
        }
        let (places, count) = (value.triples()?, agents.iter().map(ExactSizeIterator::len).sum::<usize>());
        if places.len() < count {
            refuse!("formation has {} places for {count} agents; give one for each", places.len());
        }
        places.into_iter().map(|place| near_goal(value, place)).collect::<Result<_>>().map(Figure::Places)
    }

    fn are_in_crowd(&self, agents: &Selection, crowd: u8) -> bool {
        agents.iter().all(|range| self.agents[range.clone()].iter().all(|&own| own == crowd))
    }
}

/// The engine would refuse a farther place only when the agents have been added already.
fn near_goal(value: Value, place: [f32; 3]) -> Result<[f32; 3]> {
    if !LENGTHS.contains(&glam::Vec3::from(place).length()) {
        refuse!(
            "{} has the place {place:?}, but each must be at most {} m from the goal",
            value.key(),
            LENGTHS.end()
        );
    }
    Ok(place)
}

fn refuse_lone_qualifiers(table: &Table) -> Result<()> {
    for (key, partners) in QUALIFIERS {
        if let Some(value) = table.get(key)
            && partners.iter().all(|partner| table.get(partner).is_none())
        {
            let message =
                format!("{key} only goes with {}; add that, or remove {key}", partners.join(" or "));
            return Err(value.error(message));
        }
    }
    Ok(())
}
