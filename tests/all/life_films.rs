//! What `life run` gives to scripts and posts: standard output, the bounding box, and GIFs.

use serde_json::json;

use crate::program::{complaint, json, quadrille, text};

struct Film {
    size: (u16, u16),
    palette: Vec<u8>,
    /// In hundredths of a second.
    delay: u16,
    frames: Vec<Vec<u8>>,
}

fn film(line: &str) -> Film {
    let output = quadrille(&format!("life run {line} --scale 1 --out - --format gif"), &[]);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let decoder = gif::Decoder::new(&output.stdout[..]).unwrap();
    let (size, palette) = ((decoder.width(), decoder.height()), decoder.global_palette().unwrap().to_vec());
    let frames: Vec<_> = decoder.into_iter().map(Result::unwrap).collect();
    Film { size, palette, delay: frames[0].delay, frames: frames.iter().map(|frame| frame.buffer.to_vec()).collect() }
}

#[test]
fn standard_output_has_only_the_file() {
    let rle = text("life run xq4_153 --generations 4 --out -", &[]);
    assert!(rle.starts_with("#CXRLE") && rle.ends_with("3o$2bo$bo!\n"), "{rle}");
    assert_eq!(text("life run xp2_7 --generations 1 --out - --format csv", &[]), "generation,population\n0,3\n1,3\n");
}

#[test]
fn the_json_has_the_bounding_box() {
    let bounds = |line| json(line, &[])["bounding_box"].clone();
    assert_eq!(bounds("life run xq4_153 --generations 400"), json!({ "x": 100, "y": -100, "width": 3, "height": 3 }));
    assert_eq!(bounds("life run --soup 4 --density 0"), json!(null));
}

#[test]
fn a_gif_takes_its_crop_colours_and_speed() {
    let film = film("xp2_7 --generations 1 --crop -1,1,3,1 --colours 000000,#FFCC00 --fps 4");
    assert_eq!((film.size, &film.palette[..6], film.delay), ((3, 1), &[0, 0, 0, 255, 204, 0][..], 25));
    assert_eq!(film.frames, [[0, 1, 0], [1, 1, 1]]);
}

#[test]
fn a_followed_ship_stays_in_place_and_a_loop_is_one_period() {
    let (followed, looped) = (film("xq4_6frc --generations 40 --follow"), film("xq4_6frc --loop"));
    assert_eq!((followed.frames.len(), followed.size), (41, looped.size));
    assert_eq!(followed.frames[36..40], looped.frames);
    assert_ne!(looped.frames[0], looped.frames[2]);
    assert!(complaint("life run xp15_4r4z4r4 --loop --step 2 --out - --format gif", &[]).contains("would jump"));
}
