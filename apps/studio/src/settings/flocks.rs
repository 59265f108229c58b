//! The keys of `[flock_settings.NAME]`. Their defaults are the preset's.

use toml_edit::InlineTable;
use wayfare::FlockSettings;

use super::Setting;
use crate::document::values::number;

type Preset = fn() -> FlockSettings;

/// Each with what it looks like.
pub(crate) const PRESETS: [(&str, Preset, &str); 5] = [
    ("birds", FlockSettings::birds, "A long, loose stream that wheels round a leader at rest"),
    ("fish", FlockSettings::fish, "A tight school that turns as one"),
    ("swarm", FlockSettings::swarm, "A restless cloud all round the leader"),
    ("escort", FlockSettings::escort, "Four beside the leader, four behind those, and the rest in the rear"),
    ("herd", FlockSettings::herd, "Strung out, with some overtaking"),
];

pub(crate) const BLEND: &[Setting] = &[Setting::number("transition_time", "Blend time", [0.0, 10.0], 1.0)
    .unit(" s")
    .about("The time over which new settings blend in.")];

pub(crate) const PURSUIT: &[Setting] = &[
    Setting::number("spacing", "Spacing", [1.0, 10.0], 2.0).unit("×").about("About how many widths lie between neighbours' middles."),
    Setting::number("pursuit_weight", "Pursuit", [0.0, 5.0], 1.0).about("How hard a member keeps up with its target."),
    Setting::metres("slow_down_radius", "Slow-down radius", [0.0, 20.0], 0.0).automatic().about("Within this distance of the target the pull fades. By default the flock's radius, plus room to brake."),
    Setting::metres("distance_behind", "Distance behind", [0.0, 20.0], 0.0).automatic().about("How far behind the leader the target is. By default three quarters of the flock's radius."),
    Setting::metres("distance_above", "Distance above", [-10.0, 10.0], 0.0).about("How far above the leader the target is, for members who fly."),
    Setting::number("braking", "Braking", [0.0, 1.0], 0.0).about("How much a member holds back from going against the leader's direction."),
    Setting::number("circling", "Circling", [0.0, 1.0], 0.0).about("The share of their top speed at which they circle a leader that has stopped."),
    Setting::number("wander_weight", "Wander", [0.0, 5.0], 0.0).about("How much each strays on a course of its own."),
];

pub(crate) const NEIGHBOURS: &[Setting] = &[
    Setting::number("alignment_weight", "Alignment", [0.0, 5.0], 0.5)
        .about("How hard it matches the velocity of its neighbours."),
    Setting::metres("alignment_radius", "Alignment radius", [0.0, 10.0], 0.0)
        .automatic()
        .about("Who counts for alignment. By default 1.6 gaps."),
    Setting::number("cohesion_weight", "Cohesion", [0.0, 5.0], 0.2)
        .about("How hard it heads for their middle."),
    Setting::metres("cohesion_radius", "Cohesion radius", [0.0, 10.0], 0.0)
        .automatic()
        .about("Who counts for cohesion. By default 1.6 gaps."),
    Setting::number("separation_weight", "Separation", [0.0, 5.0], 1.0)
        .about("How hard it keeps away from them."),
    Setting::metres("separation_radius", "Separation radius", [0.0, 10.0], 0.0)
        .automatic()
        .about("Who counts for separation. By default one gap."),
    Setting::whole("max_neighbours", "Most neighbours", [1.0, 32.0], 32.0)
        .optional()
        .about("Only so many of the nearest count. By default all do."),
];

/// The values of a preset, with the lengths that it leaves open as they are in force.
pub(crate) fn defaults(preset: &FlockSettings, in_force: &FlockSettings) -> InlineTable {
    macro_rules! fields {
        ($($given:ident),*; $($open:ident),*) => {
            [$((stringify!($given), Some(preset.$given)),)* $((stringify!($open), preset.$open.or(in_force.$open)),)*]
        };
    }
    let fields = fields!(
        spacing, pursuit_weight, distance_above, braking, circling, wander_weight, alignment_weight, cohesion_weight,
        separation_weight, transition_time; slow_down_radius, distance_behind, alignment_radius, cohesion_radius,
        separation_radius
    );
    fields
        .into_iter()
        .filter_map(|(key, value)| Some((key, number((f64::from(value?) * 100.0).round() / 100.0))))
        .collect()
}
