//! The spec's viewports, with what their devices and the defaults give.

use std::collections::BTreeMap;

use super::{Driver, protocol::Device};
use crate::{api::capture, base::Failure, evidence::manifest::Viewport};

/// In image pixels, as in `browser/src/shots/camera.js`.
const MAX_WIDTH: f64 = 8_000.0;
const MAX_AREA: f64 = 64e6;

pub async fn resolve(given: &[capture::Viewport], driver: &Driver) -> Result<Vec<Viewport>, Failure> {
    let names_one = given.iter().any(|viewport| viewport.device.is_some());
    let devices = if names_one { driver.devices().await? } else { BTreeMap::new() };
    given.iter().map(|viewport| complete(viewport, &devices).and_then(within_limits)).collect()
}

fn complete(given: &capture::Viewport, devices: &BTreeMap<String, Device>) -> Result<Viewport, Failure> {
    let refuse = |problem: String| Failure::invalid(format!("viewport {}: {problem}", given.name));
    let look_up = |name: &String| {
        devices.get(name).ok_or_else(|| {
            let mut known: Vec<_> = devices.keys().map(String::as_str).collect();
            known.sort_by_cached_key(|other| strsim::levenshtein(&other.to_lowercase(), &name.to_lowercase()));
            known.truncate(3);
            refuse(format!("Playwright has no device {name:?}; the nearest are {}", known.join(", ")))
        })
    };
    let device = given.device.as_ref().map(look_up).transpose()?;
    let size = given.width.or(device.map(|it| it.width)).zip(given.height.or(device.map(|it| it.height)));
    let (width, height) = size.ok_or_else(|| refuse("give width and height, or a device".into()))?;
    let mobile = given.mobile.or(device.map(|it| it.mobile)).unwrap_or(width <= Viewport::PHONE);
    Ok(Viewport {
        name: given.name.clone(),
        width,
        height,
        scale: given.scale.or(device.map(|it| it.scale)).unwrap_or(1.0),
        touch: given.touch.unwrap_or(mobile),
        mobile,
        device: given.device.clone(),
    })
}

fn within_limits(viewport: Viewport) -> Result<Viewport, Failure> {
    let [width, height] = [viewport.width, viewport.height].map(|side| (f64::from(side) * viewport.scale).round());
    if width > MAX_WIDTH || width * height > MAX_AREA {
        return Err(Failure::invalid(format!(
            "viewport {} would be {width}x{height} image pixels, and the limit is {MAX_WIDTH} across and {} \
             megapixels. Lower its size or its scale.",
            viewport.name,
            MAX_AREA / 1e6
        )));
    }
    Ok(viewport)
}
