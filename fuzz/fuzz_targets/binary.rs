//! NumPy arrays, PGM and `.maz`. The first bytes select a header, and the rest are the data.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [kind, variant, width, height, data @ ..] = bytes else { return };
    let (variant, width, height) = (usize::from(*variant), width % 12, height % 12);
    let header = match kind % 4 {
        0 => {
            let dtype = ["|u1", "|b1", "<i2", ">f4", "<U1", "|S1", "|O"][variant % 7];
            let order = ["True", "False"][variant / 7 % 2];
            let text =
                format!("{{'descr': '{dtype}', 'fortran_order': {order}, 'shape': ({height}, {width})}}\n");
            [b"\x93NUMPY\x01\x00", &[text.len() as u8, 0][..], text.as_bytes()].concat()
        }
        1 => b"\x93NUMPY\x01\x00".to_vec(),
        2 => {
            format!("P{} {width} {height} {}\n", variant % 6, [1, 255, 65_535][variant / 6 % 3]).into_bytes()
        }
        _ => {
            return clew_fuzz::check_bytes(
                &data.iter().cycle().take(256).map(|it| it & 15).collect::<Vec<_>>(),
            );
        }
    };
    clew_fuzz::check_bytes(&[&header, data].concat());
});
