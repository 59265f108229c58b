//! Reading and baking a level, with progress and warnings shown.

use wayfare::{BakeOptions, Profile, ProfileId, World};
use wayfare_formats::{Contents, LevelSource};

use crate::console::{timed, warn, with_bar, with_spinner};
use crate::failure::{Result, with_options};
use crate::region::Share;

/// A world that is ready for queries.
pub(crate) struct Ready {
    pub(crate) world: World,
    pub(crate) profiles: Vec<ProfileId>,
    pub(crate) read_ms: f64,
    pub(crate) bake_ms: f64,
    pub(crate) warnings: Vec<String>,
}

pub(crate) fn read(source: &LevelSource) -> Result<Contents> {
    Ok(with_spinner("Reading", || source.read_contents())?)
}

impl Ready {
    pub(crate) fn bake(
        contents: Contents,
        profiles: Vec<Profile>,
        share: Option<Share>,
        options: &BakeOptions,
    ) -> Result<Self> {
        let region = share.map(|share| share.bounds(&contents.level)).transpose()?;
        let bake = || match region {
            Some(region) => contents.into_world_for_region(region, profiles, options),
            None => contents.into_world(profiles, options),
        };
        let steps = || (options.progress.done(), options.progress.total());
        let (baked, bake_ms) = with_bar("Baking", steps, || timed(bake));
        let (world, warnings) = baked?;
        let warnings = warnings.iter().map(|warning| with_options(warning, warning.settings()));
        let warnings: Vec<_> = warnings.chain(share.and_then(|share| share.warning(world.level()))).collect();
        warnings.iter().for_each(|warning| warn(warning));
        Ok(Self { profiles: world.profiles().collect(), world, read_ms: 0.0, bake_ms, warnings })
    }
}
