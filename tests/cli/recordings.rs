//! Pictures, sound and print that a run leaves in files.

use std::io::Cursor;

use crate::Desk;

const PAL_CLOCK_HZ: f64 = 985_248.0;

#[test]
fn a_screenshot_is_indexed_by_colour_number() {
    let desk = Desk::with(&[("a.bas", "10 POKE 53280,2:POKE 53281,7")]);
    desk.run("run a.bas --headless --screenshot a.png")
        .gives(0, &[]);
    let mut reader = png::Decoder::new(Cursor::new(desk.read("a.png")))
        .read_info()
        .unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut pixels).unwrap();
    assert_eq!(
        (info.width, info.height, info.color_type),
        (384, 272, png::ColorType::Indexed)
    );
    assert_eq!((pixels[0], pixels[136 * 384 + 192]), (2, 7));
}

#[test]
fn a_gif_shows_each_change() {
    let desk = Desk::with(&[(
        "a.bas",
        "10 FOR C=0 TO 3:POKE 53280,C:FOR I=1 TO 300:NEXT I,C",
    )]);
    desk.run("run a.bas --headless --gif a.gif").gives(0, &[]);
    let frames = gif::Decoder::new(Cursor::new(desk.read("a.gif")))
        .unwrap()
        .into_iter();
    let corners = frames
        .map(Result::unwrap)
        .filter(|frame| (frame.left, frame.top) == (0, 0));
    let mut borders: Vec<_> = corners.map(|frame| frame.buffer[0]).collect();
    borders.dedup();
    assert!(borders.ends_with(&[0, 1, 2, 3]), "{borders:?}");
}

#[test]
fn a_wav_has_the_pitch_and_the_attack_that_were_asked_for() {
    // A triangle, with an attack of half a second, once the click of the volume has died away.
    let listing = "10 S=54272:POKE S+24,15:POKE S,69:POKE S+1,29:POKE S+5,160:POKE S+6,240\n\
                   20 IF TI<60 THEN 20\n30 POKE S+4,17:GOTO 30";
    let desk = Desk::with(&[("a.bas", listing)]);
    desk.run("run a.bas --headless --wav a.wav --max-cycles 3000000")
        .gives(3, &[]);
    let reader = hound::WavReader::new(Cursor::new(desk.read("a.wav"))).unwrap();
    let rate = reader.spec().sample_rate as usize;
    let samples: Vec<i16> = reader.into_samples().map(Result::unwrap).collect();

    let last_second = &samples[samples.len() - rate..];
    let periods = last_second
        .windows(2)
        .filter(|pair| pair[0] < 0 && pair[1] >= 0)
        .count();
    let hertz = f64::from(29 * 256 + 69) * PAL_CLOCK_HZ / f64::from(1 << 24);
    assert!((periods as f64 - hertz).abs() <= 1.0, "{periods} Hz");

    let swing = |part: &[i16]| {
        f64::from(*part.iter().max().unwrap()) - f64::from(*part.iter().min().unwrap())
    };
    let centiseconds: Vec<f64> = samples[rate * 9 / 10..]
        .chunks(rate / 100)
        .map(swing)
        .collect();
    let reaches = |level: f64| {
        centiseconds
            .iter()
            .position(|&now| now > level * swing(last_second))
            .unwrap()
    };
    let rise = reaches(0.9) - reaches(0.1);
    assert!((38..=43).contains(&rise), "{rise} cs");
}

#[test]
fn the_printer_gives_text() {
    let desk = Desk::with(&[("a.bas", "10 OPEN 4,4:PRINT#4,\"TOTAL\";7:CLOSE 4")]);
    desk.run("run a.bas --headless --printer a.txt")
        .gives(0, &[]);
    assert_eq!(desk.read("a.txt"), b"TOTAL 7 \n");
}
