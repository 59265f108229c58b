//! Which agents are selected, by their numbers.

use std::collections::{BTreeMap, BTreeSet};

use eframe::egui::{Color32, Id, LayerId, Order, Pos2, Rect, StrokeKind, Ui};
use glam::Vec3;
use toml_edit::Value;
use wayfare::{Agent, Drawing, Mode};

use crate::document::values;
use crate::panels::{Bench, Drag};
use crate::view::marks;
use crate::words::counted;

/// An agent is hit within this many points of its middle.
const REACH: f32 = 22.0;

/// With more selected, their routes would hide them.
const MOST_ROUTES: usize = 24;

#[derive(Default)]
pub(super) struct Selection {
    pub(super) numbers: BTreeSet<usize>,
    box_start: Pos2,
    box_end: Option<Drag>,
}

/// All that are in the world, with their numbers.
fn everybody(bench: &Bench) -> impl Iterator<Item = (usize, Agent<'_>)> {
    bench.session.shown().into_iter().flat_map(|run| {
        (0..run.agent_count())
            .filter_map(|number| Some((number, run.world().agent(run.agent_id(number)?).ok()?)))
    })
}

fn middle_of(agent: Agent) -> Vec3 {
    Vec3::from(agent.position())
        + Vec3::Y * if agent.mode() == Mode::Fly { 0.0 } else { agent.height() / 2.0 }
}

/// The number of the agent at a spot on the screen.
pub(super) fn agent_at(bench: &Bench, at: Pos2) -> Option<usize> {
    bench.view.nearest(at, REACH, everybody(bench).map(|(number, agent)| (number, middle_of(agent))))
}

impl Selection {
    pub(super) fn is_empty(&self) -> bool {
        self.numbers.is_empty()
    }

    pub(super) fn clear(&mut self) {
        self.numbers.clear();
    }

    pub(super) fn select(&mut self, numbers: impl IntoIterator<Item = usize>) {
        self.numbers = numbers.into_iter().collect();
    }

    pub(super) fn select_all(&mut self, bench: &Bench) {
        self.select(everybody(bench).map(|(number, _)| number));
    }

    /// Forgets those that are gone, as after going back in time.
    pub(super) fn prune(&mut self, bench: &Bench) {
        if let Some(run) =
            bench.session.shown().filter(|_| bench.session.can_run() && !bench.session.is_seeking())
        {
            self.numbers.retain(|&number| number < run.agent_count());
        }
    }

    /// As the `agents` of a change.
    pub(super) fn written(&self) -> Value {
        values::agents(&self.numbers)
    }

    pub(super) fn agents<'a>(&'a self, bench: &'a Bench) -> impl Iterator<Item = (usize, Agent<'a>)> {
        everybody(bench).filter(|(number, _)| self.numbers.contains(number))
    }

    /// How many there are, and in which states.
    pub(super) fn summary(&self, bench: &Bench) -> String {
        let mut states = BTreeMap::<_, usize>::new();
        self.agents(bench).for_each(|(_, agent)| *states.entry(agent.state().name()).or_default() += 1);
        let counts: Vec<_> =
            states.iter().map(|(state, count)| format!(", {count} {}", state.replace('_', " "))).collect();
        format!(
            "{} of {} selected{}",
            states.values().sum::<usize>(),
            counted(everybody(bench).count(), "agent"),
            counts.concat()
        )
    }

    pub(super) fn click(&mut self, bench: &Bench, at: Pos2, is_shifted: bool) {
        match agent_at(bench, at) {
            Some(number) if is_shifted => _ = self.numbers.remove(&number) || self.numbers.insert(number),
            None if is_shifted => {}
            found => self.select(found),
        }
    }

    pub(super) fn start_box(&mut self, at: Pos2) {
        self.box_start = at;
    }

    pub(super) fn stretch_box(&mut self, drag: Drag) {
        self.box_end = Some(drag);
    }

    pub(super) fn end_box(&mut self, bench: &Bench) {
        let Some(end) = self.box_end.take() else { return };
        let rect = Rect::from_two_pos(self.box_start, end.at);
        let inside = everybody(bench)
            .filter(|(_, agent)| bench.view.project(middle_of(*agent)).is_some_and(|at| rect.contains(at)));
        self.numbers.retain(|_| end.is_shifted);
        self.numbers.extend(inside.map(|(number, _)| number));
    }

    pub(super) fn paint_box(&self, ui: &Ui, bench: &Bench) {
        if let Some(end) = self.box_end {
            let painter = ui
                .ctx()
                .layer_painter(LayerId::new(Order::Middle, Id::new("selection")))
                .with_clip_rect(bench.view.rect);
            let (rect, color) = (Rect::from_two_pos(self.box_start, end.at), Color32::from_rgb(220, 150, 0));
            painter.rect(rect, 0.0, color.gamma_multiply(0.15), (1.5, color), StrokeKind::Inside);
        }
    }

    pub(super) fn draw(&self, bench: &Bench, drawing: &mut Drawing) {
        for (_, agent) in self.agents(bench) {
            let position = Vec3::from(agent.position());
            marks::ring(drawing, position + Vec3::Y * 0.08, agent.radius().max(0.1) * 1.5, marks::SELECTED);
            if self.numbers.len() <= MOST_ROUTES {
                let route: Vec<_> =
                    std::iter::once(position).chain(agent.corners().map(Vec3::from)).collect();
                marks::through(drawing, &route, marks::SELECTED, 1.5);
            }
        }
    }
}
