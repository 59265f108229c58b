//! A step of a crowd, phase by phase.

use std::sync::{Arc, Mutex};

use super::flying::step::Airspace;
use super::links::queues::Claim;
use super::movers::NearMovers;
use super::orders::command::Goals;
use super::plan::Planner;
use super::terrain::Terrain;
use super::walking::avoid::{Choice, Scene};
use super::{AgentSettings, Crowd, Drive, Event, Need, Presence, Record};
use crate::error::{Result, require};
use crate::math::{Compare, Vec2, ceil, set_bits};
use crate::mesh::Visited;
use crate::steer::{CONTACT_ROUNDS, Cylinder, Grid};
use crate::work::{BATCH, WORTH_THREADS, locked, share_batches};

/// Seconds. A longer step is taken in parts, so that nobody runs into another.
const LONGEST_PART: f32 = 0.06;
const MOST_PARTS: i32 = 16;

const NOWHERE: u32 = u32::MAX;

/// What others see of an agent in this step.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Body {
    pub(crate) velocity: Vec2,
    /// The velocity that its order asks for.
    pub(crate) wanted: Vec2,
    /// Its right of way.
    pub(crate) claim: u64,
    pub(crate) slot: u32,
    pub(crate) groups: u32,
    pub(crate) avoided_groups: u32,
    /// The slot of the one whose route it makes room for, which is its own unless it is giving way.
    pub(crate) leader: u32,
    /// The direction in which it needs room, or zero.
    pub(crate) way: Vec2,
    /// Whether it is held up, and wants those in its way to move.
    pub(crate) presses: bool,
    /// See [`Scene::oncoming`].
    pub(crate) oncoming: f32,
    pub(crate) is_resting: bool,
    pub(crate) has_arrived: bool,
    pub(crate) priority: u8,
}

/// What an agent that is on the ground brings to a step, with how far it looks for neighbours.
pub(crate) type Showing = Option<(Cylinder, Body, f32)>;

/// The little of that which sorting needs, since one thread does it for all.
#[derive(Clone, Copy, Debug)]
struct Outline {
    at: Vec2,
    radius: f32,
    reach: f32,
}

/// Memory that one step leaves for the next to reuse. Nothing in it lasts, so a clone starts empty.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    pub(crate) goals: Goals,
    /// The slots whose searches are next, and what each thread searches with.
    pub(crate) called: Vec<usize>,
    #[allow(clippy::vec_box, reason = "a planner is large, and is taken out and put back often")]
    pub(crate) planners: Mutex<Vec<Box<Planner>>>,
    pub(crate) claims: Vec<Claim>,
    pub(crate) recent_settings: Vec<Arc<AgentSettings>>,
    pub(crate) airspace: Airspace,
    /// By slot.
    showings: Vec<(Cylinder, Body)>,
    outlines: Vec<Option<Outline>>,
    places: Vec<u32>,
    has_news: Vec<bool>,
    /// By place in the grid.
    pub(crate) grid: Grid,
    slots: Vec<u32>,
    pub(crate) bodies: Vec<Body>,
    pub(crate) near_movers: Vec<NearMovers>,
    choices: Vec<Choice>,
    moves: [Vec<Vec2>; 2],
    /// A bit for each who may touch another.
    are_close: Vec<u64>,
    /// For each thread.
    floods: Mutex<Vec<Visited>>,
    rooms: Mutex<Vec<Vec<u32>>>,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self { goals: self.goals.clone(), ..Self::default() }
    }
}

impl Crowd {
    /// About how many bytes its agents and its steps take in memory, without the navigation data.
    pub fn memory(&self) -> usize {
        fn of<T>(list: &Vec<T>) -> usize {
            list.capacity() * size_of::<T>()
        }
        let Scratch { showings, outlines, places, grid, slots, bodies, near_movers, choices, moves, .. } =
            &self.scratch;
        let routes: usize = self
            .records
            .iter()
            .map(|record| {
                of(&record.route.corners)
                    + size_of::<AgentSettings>() / Arc::strong_count(&record.settings)
                    + record.wings.as_deref().map_or(0, |wings| size_of_val(wings) + of(&wings.flight))
                    + size_of_val(record.order.later_waypoints())
                    + record.itinerary.as_ref().map_or(0, |itinerary| itinerary.memory())
            })
            .sum();
        let lists = [
            of(showings) + of(outlines),
            of(places) + of(slots),
            of(bodies),
            of(near_movers),
            of(choices),
            2 * of(&moves[0]),
        ];
        size_of_val(&self.records[..])
            + routes
            + lists.iter().sum::<usize>()
            + grid.memory()
            + self.scratch.airspace.memory()
            + of(&self.events)
    }

    /// Moves every active agent on by some seconds. A step of no time changes nothing, and has no events.
    ///
    /// A long step is taken in up to 16 parts. However long it is, it carries nobody through a wall.
    /// A world's crowds are stepped by that world.
    pub fn step(&mut self, seconds: f32) -> Result<()> {
        self.require_alone("step that world")?;
        check_seconds(seconds).map(|()| self.advance(seconds))
    }

    pub(crate) fn advance(&mut self, seconds: f32) {
        self.events.clear();
        if seconds == 0.0 {
            return;
        }
        if self.records.len() >= WORTH_THREADS {
            self.workers.get_or_insert_default();
        }
        let (parts, seconds) = parts_of(seconds);
        let whole = seconds * parts as f32;
        self.update_goals();
        self.cross_links(whole);
        self.plan_routes();
        self.take_turns();
        (0..parts).for_each(|_| self.move_agents(seconds));
        self.last_seconds = whole;
    }

    fn move_agents(&mut self, seconds: f32) {
        self.take_off_and_land();
        self.follow_routes(seconds);
        self.find_neighbours();
        self.find_near_movers();
        self.choose_velocities(seconds);
        self.resolve_contacts();
        self.fly(seconds);
        self.move_along_surface(seconds);
        self.move_movers(seconds);
        self.report_news();
        self.count = self.count.wrapping_add(1);
    }

    fn follow_routes(&mut self, seconds: f32) {
        let (Scratch { showings, outlines, floods, .. }, count) = (&mut self.scratch, self.records.len());
        let terrain = Terrain { routers: &self.routers, filters: &self.filters };
        showings.resize(count, Default::default());
        outlines.resize(count, None);
        let batches =
            self.records.chunks_mut(BATCH).zip(showings.chunks_mut(BATCH)).zip(outlines.chunks_mut(BATCH));
        share_batches(
            &self.workers,
            count,
            batches.enumerate(),
            |(batch, ((records, showings), outlines))| {
                let mut flood = locked(floods).pop().unwrap_or_default();
                for (((slot, record), showing), outline) in
                    (batch * BATCH..).zip(records).zip(showings).zip(outlines)
                {
                    let shown = record
                        .spot()
                        .zip(terrain.ground(record))
                        .map(|(spot, ground)| {
                            record.look_for_walls(ground, spot, &mut flood);
                            let wanted = record.wanted_velocity(ground, spot, seconds);
                            record.show(slot as u32, wanted)
                        })
                        .or_else(|| record.show_landing(slot as u32));
                    *outline = shown.map(|(cylinder, body, reach)| {
                        *showing = (cylinder, body);
                        Outline { at: cylinder.at, radius: cylinder.radius, reach }
                    });
                }
                locked(floods).push(flood);
            },
        );
    }

    fn find_neighbours(&mut self) {
        let Scratch { showings, outlines, places, grid, slots, bodies, .. } = &mut self.scratch;
        let (count, reaches, widest) =
            outlines.iter().flatten().fold((0, 0.0, 0.0), |(count, sum, widest), outline| {
                (count + 1, sum + outline.reach, outline.radius.greater(widest))
            });
        let points = (0..).zip(&*outlines).filter_map(|(slot, outline)| Some((slot, outline.as_ref()?.at)));
        grid.sort(points, count, (reaches / count as f32 + widest).greater(0.01), slots);
        grid.widest = widest;
        places.clear();
        places.resize(showings.len(), NOWHERE);
        (0..).zip(&*slots).for_each(|(place, &slot)| places[slot as usize] = place);
        bodies.resize(count, Body::default());
        let batches = slots
            .chunks(4 * BATCH)
            .zip(grid.cylinders.chunks_mut(4 * BATCH))
            .zip(bodies.chunks_mut(4 * BATCH));
        share_batches(&self.workers, count, batches, |((slots, cylinders), bodies)| {
            for ((&slot, cylinder), body) in slots.iter().zip(cylinders).zip(bodies) {
                (*cylinder, *body) = showings[slot as usize];
            }
        });
    }

    fn choose_velocities(&mut self, seconds: f32) {
        let Scratch { grid, bodies, near_movers, choices, moves: [moves, _], are_close, rooms, .. } =
            &mut self.scratch;
        choices.resize(bodies.len(), Choice::default());
        moves.resize(bodies.len(), Vec2::ZERO);
        are_close.clear();
        are_close.resize(bodies.len().div_ceil(64), 0);
        let (records, avoidances, movers) = (&self.records[..], &self.avoidances[..], &self.movers);
        let scene =
            Scene { grid, bodies, records, avoidances, movers, near_movers, seconds, count: self.count };
        let batches =
            choices.chunks_mut(BATCH).zip(moves.chunks_mut(BATCH)).zip(are_close.chunks_mut(BATCH / 64));
        share_batches(
            &self.workers,
            records.len(),
            batches.enumerate(),
            |(batch, ((choices, moves), are_close))| {
                let mut room = locked(rooms).pop().unwrap_or_default();
                let mut desk = scene.desk(&mut room);
                for ((place, choice), shift) in (batch * BATCH..).zip(choices).zip(moves) {
                    Record::fetch_ahead(bodies, place, |body| &records[body.slot as usize]);
                    scene.choose(place, choice, &mut desk);
                    *shift = choice.walls.hold(choice.velocity * seconds);
                    are_close[place % BATCH / 64] |= u64::from(!choice.contacts.is_empty()) << (place % 64);
                }
                locked(rooms).push(room);
            },
        );
    }

    fn resolve_contacts(&mut self) {
        let Scratch { grid, choices, moves: [moves, better], are_close, .. } = &mut self.scratch;
        better.clone_from(moves);
        for _ in 0..CONTACT_ROUNDS {
            let batches = better.chunks_mut(4 * BATCH).zip(are_close.chunks(4 * BATCH / 64)).enumerate();
            share_batches(&self.workers, self.records.len(), batches, |(batch, (better, are_close))| {
                for (word, &bits) in are_close.iter().enumerate() {
                    for index in set_bits(bits).map(|bit| 64 * word + bit) {
                        let place = batch * 4 * BATCH + index;
                        let choice = &choices[place];
                        let corrected =
                            choice.contacts.correct(place, moves, |other| grid.between(place, other));
                        better[index] = corrected.map_or(moves[place], |shift| {
                            choice.walls.hold(shift).clamp_length_max(choice.longest_move)
                        });
                    }
                }
            });
            std::mem::swap(moves, better);
        }
    }

    fn move_along_surface(&mut self, seconds: f32) {
        let (Scratch { places, choices, moves: [moves, _], has_news, .. }, count) =
            (&mut self.scratch, self.records.len());
        let (terrain, drive) = (Terrain { routers: &self.routers, filters: &self.filters }, self.drive);
        has_news.resize(count, false);
        let batches =
            self.records.chunks_mut(BATCH).zip(places.chunks(BATCH)).zip(has_news.chunks_mut(BATCH));
        share_batches(&self.workers, count, batches, |((records, places), has_news)| {
            for ((record, &place), has_news) in records.iter_mut().zip(places).zip(has_news) {
                let has_body = record.settings.drive.unwrap_or(drive) == Drive::Body;
                match choices.get(place as usize) {
                    Some(choice) => {
                        record.make_move(terrain, choice, moves[place as usize], has_body, seconds)
                    }
                    None if record.presence == Presence::Active => {
                        record.step_out(terrain, has_body, seconds)
                    }
                    None => {}
                }
                *has_news = record.presence == Presence::Active
                    && (record.reported != Some(record.state) || record.need != Need::Nothing);
            }
        });
    }

    fn report_news(&mut self) {
        // An event is large, and a list that doubled would be much of an agent's memory.
        if self.events.capacity() < self.records.len() {
            self.events.reserve_exact(self.records.len() - self.events.len());
        }
        for slot in 0..self.records.len() {
            if self.scratch.has_news[slot] {
                self.queue_search(slot);
                let (agent, record) = (self.id_of(slot), &mut self.records[slot]);
                if record.reported.replace(record.state) != Some(record.state) {
                    self.events.push(Event::StateChanged {
                        agent,
                        user_data: record.user_data,
                        state: record.state,
                    });
                }
            }
        }
    }
}

pub(crate) fn check_seconds(seconds: f32) -> Result<()> {
    require("the time step", seconds, seconds >= 0.0, "a finite number of seconds, 0 or above")
}

/// How many parts a step is taken in, and the seconds of each.
pub(crate) fn parts_of(seconds: f32) -> (i32, f32) {
    let parts = ceil(seconds / LONGEST_PART).clamp(1, MOST_PARTS);
    // An hour is long enough to get anywhere, and keeps all squares finite. A microsecond does that for
    // the speeds that come of dividing by it.
    (parts, if seconds > 0.0 { seconds.within(1e-6, 3600.0) } else { seconds } / parts as f32)
}
