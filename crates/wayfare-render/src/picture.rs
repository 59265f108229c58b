//! A picture's settings, and the checks that they pass before anything is drawn.

use crate::Error;
use wayfare::Bounds;

/// How the camera looks at a drawing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum View {
    /// In perspective, from the picture's [`azimuth`](Picture::azimuth) and
    /// [`elevation`](Picture::elevation).
    #[default]
    Perspective,
    /// Straight down and without perspective, like a map: X runs to the right and Z down the picture.
    Top,
}

/// What to show, from where, and how large.
///
/// ```
/// use wayfare_render::{Picture, View};
///
/// let ground_floor = Picture::new().with_view(View::Top).with_cut_height(2.0);
/// assert_eq!((ground_floor.width, ground_floor.height), (1600, 1000));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Picture {
    /// The width in pixels, from 1 to [`MAX_SIZE`](Self::MAX_SIZE). The default is 1600.
    pub width: u32,
    /// The height in pixels, from 1 to [`MAX_SIZE`](Self::MAX_SIZE). The default is 1000.
    pub height: u32,
    /// The kind of camera.
    pub view: View,
    /// The side on which a perspective camera stands, in degrees: +Z at 0, +X at 90. The default is 30.
    pub azimuth: f32,
    /// How far a perspective camera is above the horizon, in degrees from -90 to 90. The default is 35.
    pub elevation: f32,
    /// The box to frame. The default is everything but a few strays far from all the rest.
    pub focus: Option<Bounds>,
    /// The height in metres above which solids, overlays, lines and labels are cut away. Highlights stay whole.
    pub cut_height: Option<f32>,
}

impl Default for Picture {
    fn default() -> Self {
        Self {
            width: 1600,
            height: 1000,
            view: View::Perspective,
            azimuth: 30.0,
            elevation: 35.0,
            focus: None,
            cut_height: None,
        }
    }
}

impl Picture {
    /// The greatest width and height in pixels. Drawing needs about 80 bytes of memory a pixel.
    pub const MAX_SIZE: u32 = 4096;

    /// The whole drawing in perspective, at 1600 by 1000 pixels.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets [`width`](Self::width) and [`height`](Self::height).
    #[must_use]
    pub fn with_size(self, width: u32, height: u32) -> Self {
        Self { width, height, ..self }
    }

    /// Sets [`view`](Self::view).
    #[must_use]
    pub fn with_view(self, view: View) -> Self {
        Self { view, ..self }
    }

    /// Sets [`azimuth`](Self::azimuth).
    #[must_use]
    pub fn with_azimuth(self, azimuth: f32) -> Self {
        Self { azimuth, ..self }
    }

    /// Sets [`elevation`](Self::elevation).
    #[must_use]
    pub fn with_elevation(self, elevation: f32) -> Self {
        Self { elevation, ..self }
    }

    /// Sets [`focus`](Self::focus).
    #[must_use]
    pub fn with_focus(self, focus: Bounds) -> Self {
        Self { focus: Some(focus), ..self }
    }

    /// Sets [`cut_height`](Self::cut_height).
    #[must_use]
    pub fn with_cut_height(self, cut_height: f32) -> Self {
        Self { cut_height: Some(cut_height), ..self }
    }

    /// Refuses a setting that is out of its range, as drawing would, so that a tool can do so before its slow work.
    pub fn check(&self) -> Result<(), Error> {
        for (setting, pixels) in [("width", self.width), ("height", self.height)] {
            if !(1..=Self::MAX_SIZE).contains(&pixels) {
                return Err(Error::invalid(setting, pixels, &format!("from 1 to {} pixels", Self::MAX_SIZE)));
            }
        }
        if !self.azimuth.is_finite() {
            return Err(Error::invalid("azimuth", self.azimuth, "a finite number of degrees"));
        }
        if !(-90.0..=90.0).contains(&self.elevation) {
            return Err(Error::invalid("elevation", self.elevation, "from -90 to 90 degrees"));
        }
        check_cut_height(self.cut_height)?;
        if let Some(Bounds { min, max }) = self.focus
            && !min.iter().zip(&max).all(|(min, max)| min.is_finite() && max.is_finite() && min <= max)
        {
            let expected = "finite, with no minimum above its maximum";
            return Err(Error::invalid("focus", format!("{min:?} to {max:?}"), expected));
        }
        Ok(())
    }
}

pub(crate) fn check_cut_height(cut_height: Option<f32>) -> Result<(), Error> {
    match cut_height.filter(|height| !height.is_finite()) {
        Some(height) => Err(Error::invalid("cut_height", height, "a finite number of metres")),
        None => Ok(()),
    }
}
