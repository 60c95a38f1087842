//! Screenshots in memory.

pub mod png_file;

use std::{fs, path::Path};

use fast_image_resize::{
    PixelType, Resizer,
    images::{Image as Buffer, ImageRef},
};
pub use png_file::ImageError;

use super::Rect;
use crate::base::Failure;

/// An image as rows of 8-bit RGBA.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    pub width: u32,
    pub height: u32,
    pub rgba: Vec<u8>,
}

impl Image {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        let bytes = fs::read(path).map_err(Failure::file(path))?;
        Self::decode(&bytes).map_err(|error| error.of(path.display()))
    }

    /// Reads a PNG of any kind: palette, grey or colour, of any depth, interlaced or not.
    pub fn decode(bytes: &[u8]) -> Result<Self, ImageError> {
        let mut reader = png_file::open(bytes, png::Transformations::ALPHA | png::Transformations::STRIP_16)?;
        let mut rgba = vec![0; reader.output_buffer_size().ok_or(png::DecodingError::LimitsExceeded)?];
        let frame = reader.next_frame(&mut rgba)?;
        reader.finish()?;
        if frame.color_type == png::ColorType::GrayscaleAlpha {
            rgba = rgba.chunks_exact(2).flat_map(|pixel| [pixel[0], pixel[0], pixel[0], pixel[1]]).collect();
        }
        Ok(Self { width: frame.width, height: frame.height, rgba })
    }

    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        let at = (y as usize * self.width as usize + x as usize) * 4;
        [self.rgba[at], self.rgba[at + 1], self.rgba[at + 2], self.rgba[at + 3]]
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(0.0, 0.0, self.width.into(), self.height.into())
    }

    /// The part within `area`, in image pixels, if there is any.
    pub fn crop(&self, area: &Rect) -> Option<Image> {
        let area = area.intersection(&self.bounds())?;
        let (left, right) = (area.x as usize, area.right().ceil() as usize);
        let (top, bottom) = (area.y as usize, area.bottom().ceil() as usize);
        let rows = self.rgba.chunks_exact(self.width as usize * 4).take(bottom).skip(top);
        let rgba = rows.map(|row| &row[left * 4..right * 4]).collect::<Vec<_>>().concat();
        Some(Image { width: (right - left) as u32, height: (bottom - top) as u32, rgba })
    }

    /// Shrunk, if it must be, to fit `width` by `height`.
    pub fn fit(&self, width: u32, height: u32) -> Image {
        let factor = (f64::from(width) / f64::from(self.width)).min(f64::from(height) / f64::from(self.height));
        if factor >= 1.0 {
            return self.clone();
        }
        let [width, height] = [self.width, self.height].map(|side| ((f64::from(side) * factor) as u32).max(1));
        let source =
            ImageRef::new(self.width, self.height, &self.rgba, PixelType::U8x4).expect("rgba has the image's size");
        let mut target = Buffer::new(width, height, PixelType::U8x4);
        Resizer::new().resize(&source, &mut target, None).expect("both images are RGBA");
        Image { width, height, rgba: target.into_vec() }
    }

    pub fn to_png(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width, self.height);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(&self.rgba))
            .expect("rgba has the image's size");
        bytes
    }

    /// JPEG holds at most 65,535 pixels a side, so a larger image is shrunk to that.
    pub fn to_jpeg(&self, quality: u8) -> Vec<u8> {
        let (image, mut bytes) = (self.fit(u16::MAX.into(), u16::MAX.into()), Vec::new());
        jpeg_encoder::Encoder::new(&mut bytes, quality)
            .encode(&image.rgba, image.width as u16, image.height as u16, jpeg_encoder::ColorType::Rgba)
            .expect("rgba has the image's size");
        bytes
    }
}
