//! A centripetal Catmull-Rom curve through a path's corners that keeps clear of what is blocked.
//!
//! The curve passes through each corner and swings wide of the lines between them, which is away from
//! the solid that a tight path wraps. A span that is blocked gets a control point halfway along its
//! line, which draws the swing in. One that stays blocked becomes straight, and its neighbours take
//! over its heading, so a kink is left only between two straight spans.

use crate::math::{Compare, DVec3, Vec3};

/// How often a blocked span is halved. Its swing is then a few thousandths of the line's length.
const MOST_HALVINGS: u32 = 6;

/// The cosine of 5°. A piece that strays more from the curve's heading is cut in two, so that
/// a bend that is tighter than the spacing is still round.
const LEAST_ALIGNMENT: f64 = 0.996_194_7;

/// How often a piece is cut in two, at most.
const MOST_CUTS: u32 = 8;

/// No piece shorter than this many roundings is cut for its bend: its heading would be noise.
const SHORTEST_PIECE: f64 = 32.0;

/// Chords by which a span is measured.
const CHORDS: usize = 16;

/// The ground or the air, as a curve sees it.
pub(crate) trait Medium {
    /// What a traveller must know beside its position, such as its polygon.
    type Place: Copy;

    /// Goes straight on, if that is clear.
    fn travel(&self, place: Self::Place, from: Vec3, to: Vec3) -> Option<Self::Place>;

    /// Whether two ways to one position end together, and not on two storeys.
    fn meet(&self, first: Self::Place, second: Self::Place) -> bool;
}

/// A point that the curve passes through, and the span from it to the next.
#[derive(Clone, Copy)]
struct Control<Place> {
    point: Vec3,
    place: Place,
    halvings: u32,
    is_straight: bool,
    /// The shape in which the span was found clear.
    cleared: Option<Span>,
}

/// A cubic from one control point to the next, in Hermite's form.
#[derive(Clone, Copy, PartialEq)]
struct Span {
    ends: [DVec3; 2],
    tangents: [DVec3; 2],
}

/// Points at most `spacing` apart, from the first corner to the last. There must be a corner, and the
/// lines between the corners must be clear from `start` on, or else this is `None`.
pub(crate) fn curve_through<M: Medium>(
    medium: &M,
    start: M::Place,
    corners: &[Vec3],
    spacing: f64,
) -> Option<Vec<Vec3>> {
    let mut controls = controls_at(medium, start, corners)?;
    while tighten(medium, &mut controls, spacing) {}
    let mut points = vec![corners[0]];
    (0..controls.len() - 1).for_each(|index| span_after(&controls, index).sample(spacing, &mut points));
    points.truncate(points.len().max(2) - 1);
    points.push(corners[corners.len() - 1]);
    Some(points)
}

fn controls_at<M: Medium>(medium: &M, start: M::Place, corners: &[Vec3]) -> Option<Vec<Control<M::Place>>> {
    let mut control =
        Control { point: corners[0], place: start, halvings: 0, is_straight: false, cleared: None };
    let mut controls = vec![control];
    for &point in &corners[1..] {
        control = Control { point, place: medium.travel(control.place, control.point, point)?, ..control };
        if f64::from(controls[controls.len() - 1].point.distance(point)) > 2.0 * rounding(point.as_dvec3()) {
            controls.push(control);
        }
    }
    Some(controls)
}

/// Halves or straightens each span that is blocked. Returns whether there was one.
fn tighten<M: Medium>(medium: &M, controls: &mut Vec<Control<M::Place>>, spacing: f64) -> bool {
    let (mut tighter, mut points) = (Vec::with_capacity(controls.len()), Vec::new());
    let (mut changed, mut straightened) = (false, None);
    for (index, pair) in controls.windows(2).enumerate() {
        let (mut from, to, span) = (pair[0], pair[1], span_after(controls, index));
        let mut is_clear = || {
            points.clear();
            span.sample(spacing, &mut points);
            let step = |(place, at), &point| Some((medium.travel(place, at, point)?, point));
            points
                .iter()
                .try_fold((from.place, from.point), step)
                .is_some_and(|(end, _)| medium.meet(end, to.place))
        };
        if from.is_straight || from.cleared == Some(span) || is_clear() {
            tighter.push(Control { cleared: Some(span), ..from });
            continue;
        }
        changed = true;
        let middle = span.ends[0].midpoint(span.ends[1]);
        let can_halve = from.halvings < MOST_HALVINGS
            && middle.distance(span.ends[0]) > SHORTEST_PIECE * rounding(middle);
        let point = middle.as_vec3();
        if let Some(place) = medium.travel(from.place, from.point, point).filter(|_| can_halve) {
            from.halvings += 1;
            tighter.extend([from, Control { point, place, ..from }]);
            continue;
        }
        // A span beside one that has just become straight has a new shape, which may be clear.
        if straightened.is_none_or(|last| last + 1 < index) {
            (from.is_straight, straightened) = (true, Some(index));
        }
        tighter.push(from);
    }
    tighter.push(controls[controls.len() - 1]);
    *controls = tighter;
    changed
}

fn span_after<Place>(controls: &[Control<Place>], index: usize) -> Span {
    let ends = [index, index + 1].map(|end| controls[end].point.as_dvec3());
    if controls[index].is_straight {
        return Span { ends, tangents: [ends[1] - ends[0]; 2] };
    }
    let duration = ends[0].distance(ends[1]).sqrt();
    Span { ends, tangents: [index, index + 1].map(|end| velocity_at(controls, end) * duration) }
}

/// A span lasts the square root of its length, which is what keeps the curve free of loops.
fn velocity_at<Place>(controls: &[Control<Place>], index: usize) -> DVec3 {
    let spans = [index.max(1) - 1, index.min(controls.len() - 2)];
    let lines = spans.map(|span| controls[span + 1].point.as_dvec3() - controls[span].point.as_dvec3());
    let ([before, after], [arriving, leaving]) =
        (lines.map(|line| line.length().sqrt()), lines.map(DVec3::normalize));
    let heading = match spans.map(|span| controls[span].is_straight) {
        [true, _] => 2.0 * arriving,
        [_, true] => 2.0 * leaving,
        _ => arriving + leaving,
    };
    heading * (before * after / (before + after))
}

impl Span {
    fn at(&self, time: f64) -> DVec3 {
        let (line, rest) = (self.ends[1] - self.ends[0], 1.0 - time);
        let swing = (self.tangents[0] - line) * rest - (self.tangents[1] - line) * time;
        if time >= 1.0 { self.ends[1] } else { self.ends[0] + line * time + swing * (time * rest) }
    }

    fn heading(&self, time: f64) -> DVec3 {
        let (line, rest) = (self.ends[1] - self.ends[0], 1.0 - time);
        let [first, second] = self.tangents.map(|tangent| tangent - line);
        (line + first * (rest * (1.0 - 3.0 * time)) + second * (time * (1.0 - 3.0 * rest)))
            .normalize_or_zero()
    }

    /// Adds its points after the first: evenly along it, and closer where it bends tightly.
    fn sample(&self, spacing: f64, points: &mut Vec<Vec3>) {
        /// Steps are planned this much short, since the chords only estimate where they fall.
        const SPARE: f64 = 1.05;
        let time_of = |chord: f64| chord / CHORDS as f64;
        let mut lengths = [0.0; CHORDS + 1];
        for chord in 0..CHORDS {
            let [from, to] = [chord, chord + 1].map(|end| self.at(time_of(end as f64)));
            lengths[chord + 1] = lengths[chord] + from.distance(to);
        }
        let (steps, mut before) = ((SPARE * lengths[CHORDS] / spacing) as usize + 1, 0.0);
        for step in 1..=steps {
            let length = lengths[CHORDS] * step as f64 / steps as f64;
            let chord = lengths.partition_point(|&so_far| so_far < length).clamp(1, CHORDS) - 1;
            let share = (length - lengths[chord]) / (lengths[chord + 1] - lengths[chord]);
            let time = if step == steps { 1.0 } else { time_of(chord as f64 + share) };
            self.add_piece([before, time], spacing, MOST_CUTS, points);
            before = time;
        }
    }

    fn add_piece(&self, times: [f64; 2], spacing: f64, cuts: u32, points: &mut Vec<Vec3>) {
        let [from, to] = times.map(|time| self.at(time));
        let length = from.distance(to);
        let bends = || times.iter().any(|&time| self.heading(time).dot(to - from) < LEAST_ALIGNMENT * length);
        if cuts > 0 && (length > spacing || (length > SHORTEST_PIECE * rounding(to) && bends())) {
            let middle = (times[0] + times[1]) / 2.0;
            self.add_piece([times[0], middle], spacing, cuts - 1, points);
            self.add_piece([middle, times[1]], spacing, cuts - 1, points);
        } else {
            points.push(to.as_vec3());
        }
    }
}

/// The metres by which storing a point may move it.
fn rounding(point: DVec3) -> f64 {
    f64::from(f32::EPSILON) * point.abs().max_element().greater(1.0)
}
