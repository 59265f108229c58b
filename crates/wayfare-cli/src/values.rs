//! Points, boxes and sizes as they are typed.

use wayfare::Bounds;

fn numbers<const N: usize>(text: &str, form: &str) -> Result<[f32; N], String> {
    let number = |word: &str| word.trim().parse().ok().filter(|value: &f32| value.is_finite());
    let numbers: Option<Vec<_>> =
        text.trim().trim_matches(['[', ']', '(', ')']).split(',').map(number).collect();
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or_else(|| format!("expected {N} finite numbers, as {form}"))
}

pub(crate) fn point(text: &str) -> Result<[f32; 3], String> {
    numbers(text, "X,Y,Z")
}

pub(crate) fn jump(text: &str) -> Result<[f32; 3], String> {
    numbers(text, "UP,DOWN,ACROSS")
}

pub(crate) fn bounds(text: &str) -> Result<Bounds, String> {
    let [x0, y0, z0, x1, y1, z1] = numbers(text, "X0,Y0,Z0,X1,Y1,Z1")?;
    let bounds = Bounds::new([x0, y0, z0], [x1, y1, z1]);
    wayfare::Level::new().set_bounds(bounds).map(|()| bounds).map_err(|error| error.to_string())
}

pub(crate) fn positive(text: &str) -> Result<f32, String> {
    text.trim()
        .parse()
        .ok()
        .filter(|value: &f32| value.is_finite() && *value > 0.0)
        .ok_or_else(|| "expected a number above 0".into())
}

pub(crate) fn finite(text: &str) -> Result<f32, String> {
    text.trim()
        .parse()
        .ok()
        .filter(|value: &f32| value.is_finite())
        .ok_or_else(|| "expected a finite number".into())
}

pub(crate) fn share(text: &str) -> Result<f32, String> {
    finite(text)
        .ok()
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or_else(|| "expected a number from 0 to 1".into())
}

pub(crate) fn time(text: &str) -> Result<f64, String> {
    let seconds = text.trim().parse().ok().filter(|seconds: &f64| *seconds >= 0.0);
    seconds.ok_or_else(|| "expected seconds, 0 or above".into())
}

pub(crate) fn pixels(text: &str) -> Result<(u32, u32), String> {
    let sides =
        text.split_once(['x', 'X']).and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()));
    sides.ok_or_else(|| "expected a width and a height, as 1600x1000".into())
}

pub(crate) fn cost(text: &str) -> Result<(String, f32), String> {
    let (area, cost) = text.rsplit_once('=').ok_or("expected an area and its cost, as mud=3")?;
    Ok((area.trim().to_owned(), positive(cost)?))
}
