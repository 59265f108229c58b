//! The keys of agents, their orders, their crowds and the ways in which they avoid each other.

use super::{Kind, Setting};

pub(crate) const BODY: &[Setting] = &[
    Setting::number("speed", "Speed", [0.0, 12.0], 3.5)
        .unit(" m/s")
        .automatic()
        .about("Its top speed, at 0 of which it is rooted. By default its profile's."),
    Setting::number("acceleration", "Acceleration", [0.5, 50.0], 8.0)
        .unit(" m/s²")
        .automatic()
        .about("How fast its velocity may change. By default its profile's."),
    Setting::number("turn_rate", "Turn rate", [30.0, 1440.0], 720.0)
        .unit("°/s")
        .about("How fast its heading turns, and in the air its course."),
    Setting::metres("radius", "Radius", [0.0, 1.0], 0.3)
        .automatic()
        .about("Its size among other agents. By default, and at most, its profile's."),
    Setting::metres("height", "Height", [0.1, 3.0], 1.8)
        .automatic()
        .about("Its height among other agents. By default, and at most, its profile's."),
    Setting::number("separation_weight", "Separation", [0.0, 10.0], 1.0)
        .about("How hard it keeps a little room round itself."),
    Setting::whole("priority", "Priority", [0.0, 255.0], 0.0)
        .about("The lower gives way, and 255 cannot be pushed."),
    Setting::switch("active", "Active", true)
        .about("If not, it keeps its place and its order, but does not move, and nobody notices it."),
];

pub(crate) const SWITCHES: &[Setting] = &[
    Setting::switch("avoids", "Avoids others", true)
        .about("Whether it steers round others. Without this it still bumps into them."),
    Setting::switch("separates", "Separates", true).about("Whether it keeps a little room round itself."),
    Setting::switch("anticipates_turns", "Anticipates turns", true)
        .about("Whether it swings wide of a corner."),
    Setting::switch("takes_short_cuts", "Takes short cuts", true)
        .about("Whether it leaves out a corner when it can see the next."),
    Setting::switch("replans", "Replans", true)
        .about("Whether it looks for a better way when it is pushed off its route."),
];

pub(crate) const MORE: &[Setting] = &[
    Setting::metres("neighbour_range", "Neighbour range", [0.0, 20.0], 6.0).automatic().about("How far it looks for neighbours. By default four radii, plus 1.5 seconds at its top speed."),
    Setting::metres("short_cut_range", "Short cut range", [0.0, 40.0], 9.0).automatic().about("How far it looks for short cuts. By default thirty radii."),
    Setting::new("groups", "In groups", Kind::Bits(1)).about("The groups that it is in."),
    Setting::new("avoided_groups", "Avoids groups", Kind::Bits(u32::MAX)).about("The groups that it avoids. It walks through the others."),
    Setting::words("tags", "Tags").about("Which links it may take. By default its profile's."),
    Setting::metres("link_range", "Link range", [0.0, 5.0], 0.3).automatic().about("How near to the start of a link it takes that. By default its radius."),
    Setting::metres("landing_distance", "Landing distance", [0.0, 5.0], 0.3).automatic().about("How near to the end of a link it has landed, when a game moves it. By default its radius."),
    Setting::new("extents", "Extents", Kind::Triple([1.8, 3.6, 1.8])).automatic().about("How far from its start and its goals it looks for ground. By default its height, and twice that up and down."),
    Setting::number("fly_speed", "Flying speed", [0.0, 40.0], 3.5).unit(" m/s").automatic().about("Its top speed in the air. By default its profile's."),
    Setting::number("fly_weight", "Cost of flying", [0.1, 20.0], 1.0).automatic().about("What a second in the air costs it. By default its profile's."),
    Setting::choice("drive", "Drive", &["default", "pose", "body", "callback", "manual"], "default").automatic().about("How a game moves its character. By default as its crowd says."),
    Setting::choice("search", "Search", &["default", "fast", "shortest", "astar", "theta", "lazy-theta"], "default").automatic().about("How its routes are found. The last three are for fliers."),
];

pub(crate) const GOAL: &[Setting] = &[
    Setting::metres("within", "Stop within", [0.0, 10.0], 0.0)
        .about("It has arrived once no more than this is left of its way."),
    Setting::switch("partial", "As near as it can", false)
        .about("Whether it goes as near as it can to a goal that it cannot reach, or waits for a way."),
];

pub(crate) const FORMATION: &[Setting] = &[
    Setting::choice(
        "formation",
        "Formation",
        &["gathering", "ring", "line", "column", "wedge", "grid"],
        "gathering",
    )
    .about("How the group stands at its goal."),
    Setting::metres("spacing", "Spacing", [0.2, 6.0], 1.2)
        .automatic()
        .about("Between neighbours in a formation. By default four radii."),
];

pub(crate) const FACING: &[Setting] = &[Setting::new("facing", "Facing", Kind::Triple([0.0; 3]))
    .optional()
    .about("The direction, in the level's own axes, in which it faces once it has arrived or while it holds its position. By default it faces as it has come.")];

pub(crate) const PATROL: &[Setting] =
    &[Setting::switch("repeat", "Repeat", false).about("Whether it starts again after the last waypoint.")];

pub(crate) const FOLLOW: &[Setting] = &[
    Setting::metres("within", "Stay within", [0.0, 10.0], 0.0).about("It stops when it is this near."),
    Setting::switch("partial", "As near as it can", true).about("Whether it goes as near as it can to a target that it cannot reach, or waits for a way."),
    Setting::number("interval", "Interval", [0.1, 5.0], 0.5).unit(" s").optional().about("Between its searches for a route. By default it searches when its target has moved by a share of the way."),
    Setting::metres("tether", "Tether", [0.1, 10.0], 1.0).optional().about("It keeps its route until its target is this far from where that leads. By default there is none."),
    Setting::number("link_timeout", "Link timeout", [0.0, 30.0], 10.0).unit(" s").about("The time that it has to reach each link that its target has taken."),
];

pub(crate) const CROWD: &[Setting] = &[
    Setting::whole("planning_budget", "Planning budget", [100.0, 100_000.0], 10_000.0).about(
        "The nodes that its searches may take in a step. Until it is set, there are two more for each agent.",
    ),
    Setting::choice("drive", "Drive", &["pose", "body", "callback", "manual"], "pose")
        .about("How a game moves its characters."),
];

pub(crate) const AVOIDANCE: &[Setting] = &[
    Setting::number("time_horizon", "Time horizon", [0.05, 10.0], 1.5)
        .unit(" s")
        .about("How far ahead it looks for collisions."),
    Setting::number("wanted_pull", "Wanted pull", [0.01, 10.0], 1.0)
        .about("The pull of the velocity that it wants."),
    Setting::number("current_pull", "Current pull", [0.0, 10.0], 0.5)
        .about("The pull of the velocity that it has. More is smoother, and slower to react."),
    Setting::number("side_bias", "Side bias", [-1.0, 1.0], 0.5)
        .about("How much it prefers to pass on the left, or on the right."),
    Setting::number("fear", "Fear", [0.0, 10.0], 1.0)
        .about("How hard it swerves from a collision that is coming."),
    Setting::whole("effort", "Effort", [1.0, 16.0], 6.0).about("About how many neighbours it heeds."),
];
