//! A scene as an animated GIF.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use clap::Args;
use wayfare::{Drawing, Trails, Workers};
use wayfare_formats::Scene;
use wayfare_render::{Animation, Picture};

use super::view::{focus_on, shade_walls};
use super::{Render, draw_moving, draw_still};
use crate::console::{with_bar, with_spinner};
use crate::draw::{Subject, Written, check_end};
use crate::failure::{Failure, Result};
use crate::values;

const SIZE: [u32; 2] = [800, 500];
/// Every second tick of a scene with the default rate.
const FRAME_RATE: u8 = 15;
/// Over three minutes at the default rate, which is more than anybody watches of a GIF.
const MOST_FRAMES: usize = 3000;

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Animation")]
pub(super) struct Film {
    /// How much of the scene is shown, from --time on, in at most 3000 frames [default: up to its end]
    #[arg(long, value_parser = values::positive, allow_negative_numbers = true)]
    seconds: Option<f32>,

    /// Frames a second, from 1 to 50 [default: 15]
    #[arg(long, value_name = "RATE", value_parser = clap::value_parser!(u8).range(1..=Animation::MAX_FRAME_RATE as i64))]
    frame_rate: Option<u8>,

    /// How many times as fast as life it plays; less than 1 is slow motion [default: 1]
    #[arg(long, value_name = "FACTOR", value_parser = values::positive, allow_negative_numbers = true)]
    speed_up: Option<f32>,
}

impl Film {
    fn frame_rate(&self) -> u8 {
        self.frame_rate.unwrap_or(FRAME_RATE)
    }

    /// The scene's time in each frame. There is at least one.
    fn times(&self, scene: &Scene, start: f64) -> Result<Vec<f64>> {
        let (seconds, end) = (self.seconds.map_or(scene.sim.seconds - start, f64::from), scene.sim.seconds);
        if seconds <= 0.0 {
            let message = format!("the scene ends at {end} s, so there is nothing to show from {start} s on");
            return Err(Failure::Usage(format!("{message}; lower --time, or give --seconds")));
        }
        check_end(scene, start + seconds, "--time or --seconds")?;
        let interval = f64::from(self.speed_up.unwrap_or(1.0)) / f64::from(self.frame_rate());
        let frames = ((seconds / interval).round() as usize).max(1);
        if frames > MOST_FRAMES {
            let message = format!("the animation would have {frames} frames, and the most is {MOST_FRAMES}");
            return Err(Failure::Usage(format!(
                "{message}; lower --seconds or --frame-rate, or raise --speed-up"
            )));
        }
        Ok((0..frames).map(|frame| start + frame as f64 * interval).collect())
    }
}

impl Render {
    pub(super) fn write_gif(&self, workers: &Workers) -> Result<Written<'_>> {
        let mut picture =
            self.viewpoint.picture(&self.content, Picture::new().with_size(SIZE[0], SIZE[1]))?;
        let scene = self.content.input.open_scene("an animation")?;
        let times = self.film.times(&scene, self.content.time.unwrap_or(0.0))?;
        let mut subject = Subject::at_start(&self.content, Some(&scene), workers)?;

        // The camera stands still, so it must know beforehand where everybody will go.
        let course = with_spinner("Running", || {
            subject.play_to(times[0]).and_then(|()| subject.foresee(times[times.len() - 1]))
        })?;
        let mut framed = draw_still(&subject)?;
        picture.focus = self.viewpoint.focus(&subject).or_else(|| focus_on(&course, &framed));
        framed.add_trails(&course);
        let mut animation = Animation::new(&framed, &picture, self.film.frame_rate().into())?;

        let done = AtomicU64::new(0);
        let gif = with_bar(
            "Drawing",
            || (done.load(Relaxed), times.len() as u64),
            || {
                let mut drawn_with = None;
                for &time in &times {
                    subject.play_to(time)?;
                    let changes_left = subject.simulation().map(|simulation| simulation.change_times().len());
                    if std::mem::replace(&mut drawn_with, changes_left) != changes_left {
                        animation.set_backdrop(backdrop(&subject, &course, &picture)?);
                    }
                    animation.add_frame(&draw_moving(&subject)?)?;
                    done.fetch_add(1, Relaxed);
                }
                Ok::<_, Failure>(animation.to_gif()?)
            },
        )?;
        let mut written = subject.write(&self.output, &gif)?;
        written.frames = Some(times.len());
        Ok(written)
    }
}

fn backdrop(subject: &Subject, course: &Trails, picture: &Picture) -> Result<Drawing> {
    let mut still = draw_still(subject)?;
    shade_walls(&mut still, course, picture);
    Ok(still)
}
