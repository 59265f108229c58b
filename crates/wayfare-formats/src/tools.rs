//! What Wayfare's own programs share with this crate. It may change in any release.

use wayfare::Profile;

use crate::Contents;
pub use crate::detour::is_detour_file;
pub use crate::level::parse_up_axis;
pub use crate::link_notes::{LinkNote, link_notes};
pub use crate::profile::{ProfileSettings, long_form, parse_moves};
pub use crate::queries::read_queries;
pub use crate::simulation::{Body, bodies};
pub use crate::write::FileWriter;

/// A profile with the body that a Detour file was baked for. Other files leave it as it is.
pub fn with_baked_body(contents: &Contents, profile: Profile) -> Profile {
    contents.body.apply_to(profile)
}

/// How many links a scene and its glTF files place. Those of a Detour file are part of its navmesh.
pub fn link_count(contents: &Contents) -> usize {
    contents.level.links().len() + contents.groups.link_count()
}
