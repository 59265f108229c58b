//! The keys of `[profile.NAME]`.

use super::Setting;

pub(crate) const SEARCHES: [&str; 5] = ["fast", "shortest", "astar", "theta", "lazy-theta"];

pub(crate) const BODY: &[Setting] = &[
    Setting::choice("moves", "Moves", &["walk", "fly", "walk,fly"], "walk")
        .about("Whether it walks, flies or does both."),
    Setting::metres("radius", "Radius", [0.05, 3.0], 0.3).about("How far it keeps from walls and ledges."),
];

pub(crate) const GROUND: &[Setting] = &[
    Setting::metres("height", "Height", [0.2, 5.0], 1.8).about("The headroom that it needs to walk."),
    Setting::metres("step_height", "Step height", [0.0, 2.0], 0.45)
        .automatic()
        .about("The highest step that it walks up or down. By default a quarter of its height."),
    Setting::number("max_slope", "Steepest slope", [0.0, 89.0], 45.0)
        .unit("°")
        .about("It does not walk on steeper ground."),
    Setting::metres("cell_size", "Cell size", [0.02, 1.0], 0.15)
        .automatic()
        .about("The ground's resolution seen from above. By default half the radius."),
    Setting::metres("cell_height", "Cell height", [0.01, 0.5], 0.11)
        .automatic()
        .about("The ground's vertical resolution. By default a quarter of the step."),
];

pub(crate) const AIR: &[Setting] = &[
    Setting::metres("voxel_size", "Voxel size", [0.05, 4.0], 0.25)
        .automatic()
        .about("The smallest cube in the air. By default the radius."),
    Setting::switch("grow_solids", "Grow solids", true).about("Whether solids grow by the body."),
    Setting::metres("min_altitude", "Least altitude", [-50.0, 100.0], 0.0)
        .optional()
        .about("It flies no lower. By default there is no limit."),
    Setting::metres("max_altitude", "Most altitude", [-50.0, 100.0], 100.0)
        .optional()
        .about("It flies no higher. By default there is no limit."),
    Setting::metres("min_above_ground", "Least above ground", [0.0, 20.0], 0.0)
        .optional()
        .about("It flies no nearer to what is under it. By default there is no limit."),
    Setting::metres("max_above_ground", "Most above ground", [0.0, 50.0], 50.0)
        .optional()
        .about("It flies no farther from what is under it. By default there is no limit."),
];

pub(crate) const JUMP: &[Setting] = &[
    Setting::metres("up", "Up", [0.0, 5.0], 1.2).about("The most that it jumps or climbs up."),
    Setting::metres("down", "Down", [0.0, 15.0], 4.0).about("The most that it drops."),
    Setting::metres("across", "Across", [0.0, 10.0], 3.0)
        .about("The widest gap, from real edge to real edge."),
    Setting::number("gravity", "Gravity", [1.0, 30.0], 9.81)
        .unit(" m/s²")
        .about("It sets how long a jump takes."),
    Setting::text("area", "Area").about("The area by which filters price its jumps."),
    Setting::words("flags", "Flags").about("The flags by which filters exclude them."),
];

pub(crate) const MOVEMENT: &[Setting] = &[
    Setting::number("speed", "Speed", [0.1, 20.0], 3.5).unit(" m/s").about("Its top speed."),
    Setting::number("fly_speed", "Flying speed", [0.1, 40.0], 3.5)
        .unit(" m/s")
        .automatic()
        .about("Its top speed in the air. By default its speed."),
    Setting::number("acceleration", "Acceleration", [0.5, 50.0], 8.0)
        .unit(" m/s²")
        .about("How fast its velocity may change."),
    Setting::number("fly_weight", "Cost of flying", [0.1, 20.0], 1.0)
        .about("What a second in the air costs, where one on the ground costs 1."),
    Setting::words("tags", "Tags").about("What it can do or has, which decides the links that it may take."),
];

pub(crate) const SEARCH: &[Setting] = &[
    Setting::choice("search", "Search", &SEARCHES, "fast")
        .about("How its paths are found. The last three are for fliers."),
    Setting::switch("partial", "Partial paths", false)
        .about("Whether a goal that cannot be reached gets a path to the nearest point that can."),
    Setting::choice("anchor", "Anchor", &["feet", "center"], "feet")
        .automatic().about("Which point of the body its paths' points are. By default its feet if it walks, and else its centre."),
];

/// These steer A*, Theta* and Lazy Theta*.
pub(crate) const TUNING: &[Setting] = &[
    Setting::number("heuristic_scale", "Heuristic scale", [0.0, 5.0], 1.0)
        .about("For astar, theta and lazy-theta: above 1 the search is greedier, so quicker and less exact."),
    Setting::switch("unit_cost", "Unit cost", false)
        .about("For astar, theta and lazy-theta: every node costs the same, whatever its size."),
    Setting::switch("size_compensation", "Size compensation", false)
        .about("For astar, theta and lazy-theta: large nodes count as cheaper."),
];

/// Also of `[filter.NAME]`.
pub(crate) const FILTER: &[Setting] = &[
    Setting::words("include_flags", "Only these flags")
        .about("It uses only ground or air that has one of these. By default it uses all."),
    Setting::words("exclude_flags", "Never these flags")
        .about("It never uses ground or air that has one of these."),
];

/// One key of a filter's `costs`.
pub(crate) const fn cost(area: &str) -> Setting<'_> {
    Setting::number(area, area, [0.1, 50.0], 1.0).unit("×").about("What a second in this area costs.")
}
