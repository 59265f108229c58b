//! The keys of `[level]`, `[sim]`, links and zones.

use super::{Kind, Setting};

pub(crate) const LEVEL: &[Setting] = &[
    Setting::choice("up", "Up axis", &["y", "z"], "y")
        .about("Which way is up in the level's files. Try z if it lies on its side."),
    Setting::number("scale", "Scale", [0.001, 100.0], 1.0)
        .unit("×")
        .about("Metres for each unit of the file."),
    Setting::number("min_island", "Least island", [0.0, 100.0], 0.0)
        .unit(" m²")
        .about("Smaller islands of ground are ignored."),
    Setting::switch("closed_solids", "Closed solids", true)
        .about("Whether what is inside closed solids is ignored."),
    Setting::switch("as_navmesh", "Is a navmesh", false)
        .about("Whether the faces already are the walkable polygons."),
    Setting::whole("memory_limit", "Memory limit", [64.0, 32_768.0], 2048.0)
        .unit(" MB")
        .about("A bake that is estimated to need more is refused."),
];

/// These hold for the whole run.
pub(crate) const RUN: &[Setting] = &[
    Setting::number("seconds", "Length", [1.0, 600.0], 10.0)
        .unit(" s")
        .about("How long wayfare sim runs it. The studio plays on past that."),
    Setting::whole("rate", "Ticks a second", [1.0, 120.0], 30.0).about("How many steps make a second."),
    Setting::whole("seed", "Seed", [0.0, 100.0], 0.0).about("Where its random numbers start."),
];

/// These can change while it runs.
pub(crate) const SCHEDULE: &[Setting] = &[
    Setting::switch("lockstep", "Lockstep", true).about("Whether work in the background takes effect at the same tick on every machine. Without it, runs may differ."),
    Setting::whole("delay", "Delay", [0.0, 30.0], 2.0).unit(" ticks").about("How long after it starts such work takes effect at the earliest."),
    Setting::number("budget", "Budget", [0.0001, 0.05], 0.004).unit(" s").about("How much of such work a tick allows for, counted and not timed."),
];

pub(crate) const LINK: &[Setting] = &[
    Setting::metres("arc", "Arc", [0.0, 10.0], 0.0).optional().about("How far it rises above its higher end. It replaces a curve. By default it is straight."),
    Setting::switch("two_way", "Two ways", false).about("Whether it also leads back."),
    Setting::switch("on", "Switched on", true).about("Whether it may be taken."),
    Setting::number("seconds", "Takes", [0.0, 10.0], 1.0).unit(" s").automatic().about("By default its length at the speed of whoever takes it. 0 is a teleporter."),
    Setting::number("weight", "Weight", [0.1, 20.0], 1.0).unit("×").about("What each of those seconds costs."),
    Setting::whole("capacity", "Capacity", [1.0, 10.0], 10.0).optional().about("How many agents may be on it at once. By default there is no limit."),
    Setting::words("tags", "Needs tags").about("A character needs all of these."),
    Setting::text("animation", "Animation").about("The name of the animation to play."),
    Setting::new("extents", "Extents", Kind::Triple([0.9, 1.8, 0.9])).automatic().about("How far from each end to look for ground. By default half the body's height, and all of it up and down."),
];

/// Of a zone or a link.
pub(crate) const MARK: &[Setting] = &[
    Setting::text("area", "Area")
        .about("The name by which profiles and filters give it a cost. It may be new."),
    Setting::words("flags", "Flags")
        .about("The names by which profiles and filters exclude it. They may be new."),
];
