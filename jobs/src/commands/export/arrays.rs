//! An export as NumPy's `.npz`: a zip file of arrays, with a row for each decision.

use std::convert::Infallible;
use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};

use shell_sprint_bots::encoding::action::{action_of, actions};
use shell_sprint_bots::encoding::{Observations, Observer, layout};
use shell_sprint_engine::Rules;
use shell_sprint_sim::Error;
use shell_sprint_sim::review::decisions;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::commands::judging::LoggedSeat;

const FORMAT: i64 = 1;
/// Each array's name and NumPy type. The last is left out without a judge.
const ARRAYS: [(&str, &str); 8] = [
    ("observation", "|u1"),
    ("action_mask", "|i1"),
    ("action", "<i8"),
    ("points", "<f4"),
    ("game", "<u8"),
    ("turn", "<i4"),
    ("seat", "|i1"),
    ("values", "<f4"),
];

/// The bytes that one seat's decisions add to each array.
pub struct Rows([Vec<u8>; ARRAYS.len()]);

impl Rows {
    pub fn of(it: &LoggedSeat) -> Result<Self, Error> {
        let (rules, judged) = (it.game.record.game().rules(), it.values()?);
        let (mut observer, mut seen, mut judged) = (Observer::default(), Observations::blank(rules, 0), judged.iter());
        let scored = it.game.outcome.standings[it.seat].points(rules) as f32;
        let [mut action, mut points, mut game, mut turn, mut seat, mut values] = [const { Vec::new() }; _];
        let Ok(()) = decisions(it.game, it.seat, |record, played| {
            let (view, (row, mask)) = (record.view(it.seat), seen.push_blank());
            observer.write_view(&view, row, mask);
            action.extend((action_of(view.role(), played) as i64).to_le_bytes());
            points.extend(scored.to_le_bytes());
            game.extend(it.game.number.to_le_bytes());
            turn.extend((record.game().turns() as i32 + 1).to_le_bytes());
            seat.push(it.seat as u8);
            if let Some(judged) = judged.next() {
                let mut by_action = vec![f32::NAN; mask.len()];
                view.legal_moves()
                    .iter()
                    .zip(judged)
                    .for_each(|(&play, &value)| by_action[action_of(view.role(), play)] = value);
                values.extend(by_action.into_iter().flat_map(f32::to_le_bytes));
            }
            Ok::<_, Infallible>(())
        });
        let masks = seen.masks.into_iter().map(i8::cast_unsigned).collect();
        Ok(Self([seen.numbers, masks, action, points, game, turn, seat, values]))
    }
}

/// An array's length comes before its numbers, so each waits in a file of its own until the log has been read.
pub struct Arrays(Vec<BufWriter<File>>);

impl Arrays {
    pub fn new(has_judge: bool, scratch_file: impl Fn() -> io::Result<File>) -> io::Result<Self> {
        let files =
            (0..ARRAYS.len() - usize::from(!has_judge)).map(|_| Ok(BufWriter::with_capacity(1 << 18, scratch_file()?)));
        files.collect::<io::Result<_>>().map(Self)
    }

    pub fn add(&mut self, Rows(rows): &Rows) -> io::Result<()> {
        self.0.iter_mut().zip(rows).try_for_each(|(file, bytes)| file.write_all(bytes))
    }

    pub fn write(self, rules: &Rules, rows: u64, file: &mut dyn Write) -> io::Result<()> {
        let definitions = rules.definitions().len();
        // Compressing would take several times as long as all the rest.
        let options = SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored).large_file(true);
        let mut zip = ZipWriter::new_stream(file);
        for (name, number) in [("format", FORMAT), ("observation_version", layout::VERSION.into())] {
            zip.start_file(format!("{name}.npy"), options)?;
            zip.write_all(&[header("<i8", ""), number.to_le_bytes().into()].concat())?;
        }
        for ((name, kind), numbers) in ARRAYS.into_iter().zip(self.0) {
            let shape = match name {
                "observation" => format!("{rows}, {}", layout::size(definitions)),
                "action_mask" | "values" => format!("{rows}, {}", actions(definitions)),
                _ => format!("{rows},"),
            };
            zip.start_file(format!("{name}.npy"), options)?;
            zip.write_all(&header(kind, &shape))?;
            let mut numbers = numbers.into_inner()?;
            numbers.rewind()?;
            io::copy(&mut io::BufReader::with_capacity(1 << 18, numbers), &mut zip)?;
        }
        Ok(zip.finish().map(drop)?)
    }
}

/// The start of a `.npy` file of version 1.0, which is 128 bytes long.
fn header(kind: &str, shape: &str) -> Vec<u8> {
    let fields = format!("{{'descr': '{kind}', 'fortran_order': False, 'shape': ({shape})}}");
    [&b"\x93NUMPY\x01\x00\x76\x00"[..], format!("{fields:117}\n").as_bytes()].concat()
}
