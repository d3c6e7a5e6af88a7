//! What the library's readers call under `cfg(probing)`.

use std::any::type_name;
use std::collections::VecDeque;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard};

use crate::order::{scaled, Order, Supply};
use crate::read::{Shape, Spec, Stop, Value, END_OF_INPUT};
use crate::wire::{one_field, Encoder, ORDER_FILE, READS_FILE};

struct Session {
    supply: Supply,
    log: Encoder,
    file: File,
    /// Text that has been made up and not yet read, and the tokens in it.
    input: VecDeque<u8>,
    tokens_due: usize,
    open_lists: usize,
    lists_ended: usize,
    /// What `at_end` has said since the last read.
    is_at_end: Option<bool>,
}

fn session() -> MutexGuard<'static, Session> {
    static SESSION: LazyLock<Mutex<Session>> = LazyLock::new(|| {
        let folder = PathBuf::from(std::env::args_os().nth(1).expect("the tools name a folder"));
        let order =
            fs::read_to_string(folder.join(ORDER_FILE)).ok().and_then(|text| Order::decode(&text));
        Mutex::new(Session {
            supply: Supply::new(order.expect("the tools write an order")),
            log: Encoder::default(),
            file: File::create(folder.join(READS_FILE)).expect("the folder can be written"),
            input: VecDeque::new(),
            tokens_due: 0,
            open_lists: 0,
            lists_ended: 0,
            is_at_end: None,
        })
    });
    SESSION.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
}

impl Session {
    fn serve(&mut self, mut spec: Spec) -> Vec<Value> {
        spec.name = one_field(&spec.name);
        let mut read = self.supply.read(Arc::new(spec)).unwrap_or_else(|stop| self.stop(stop));
        if read.spec.shape != Shape::More {
            let text = read.text() + "\n";
            self.tokens_due = text.split_ascii_whitespace().count();
            self.input.extend(text.bytes());
            (read.lists_ended, self.is_at_end) = (std::mem::take(&mut self.lists_ended), None);
        }
        self.log.read(&read);
        self.save();
        read.values
    }

    /// The solution may crash or hang at any moment outside a list.
    fn save(&mut self) {
        if self.open_lists == 0 {
            self.file.write_all(self.log.text.as_bytes()).expect("the folder has room");
            self.log.text.clear();
        }
    }

    fn stop(&mut self, stop: Stop) -> ! {
        if matches!(stop, Stop::Unbounded(_)) {
            eprintln!("{}", std::backtrace::Backtrace::force_capture());
        }
        self.log.stop(&stop);
        self.open_lists = 0;
        self.save();
        std::process::exit(0)
    }

    fn number_spec<T: Display>(&mut self, name: &str, bounds: &RangeInclusive<T>) -> Spec {
        let ends = [bounds.start(), bounds.end()].map(T::to_string);
        if type_name::<T>() == "char" {
            let [first, last] = ends.map(|end| end.chars().next().unwrap_or_default());
            return Spec::letter(
                name,
                &(first..=last).filter(char::is_ascii_graphic).collect::<String>(),
            );
        }
        let decimals =
            if matches!(type_name::<T>(), "f32" | "f64") { self.supply.decimals(name) } else { 0 };
        match ends.map(|end| scaled(&end, decimals)) {
            [Some(least), Some(most)] => Spec { decimals, ..Spec::number(name, least, most) },
            _ => {
                self.stop(Stop::Unbounded(format!("{name} with bounds that do not fit in an i128")))
            }
        }
    }
}

pub fn number<T: Display>(name: &str, bounds: &RangeInclusive<T>) {
    let mut session = session();
    // The cells of a grid have been served already.
    if session.tokens_due == 0 {
        let spec = session.number_spec(name, bounds);
        session.serve(spec);
    }
}

pub fn number_grid<T: Display>(height: usize, width: usize, bounds: &RangeInclusive<T>) {
    let mut session = session();
    let spec = session.number_spec("a cell", bounds);
    if !spec.alphabet.is_empty() {
        session.stop(Stop::Unbounded("a `number_grid` of characters".into()));
    }
    session.serve(spec.grid(height, width));
}

pub fn char_grid(height: usize, width: usize, alphabet: &str) {
    session().serve(Spec::letter("a row", &printable(alphabet)).grid(height, width));
}

pub fn word(name: &str, alphabet: &str, lengths: &RangeInclusive<usize>) {
    let (least_width, most_width) = (1.max(*lengths.start()), *lengths.end());
    session().serve(Spec {
        shape: Shape::Word,
        least_width,
        most_width,
        ..Spec::letter(name, &printable(alphabet))
    });
}

/// No token holds a space, whatever its alphabet says.
fn printable(alphabet: &str) -> String {
    alphabet.chars().filter(char::is_ascii_graphic).collect()
}

/// `None` inside a reader, which only checks for the token that it has announced.
pub fn at_end() -> Option<bool> {
    let mut session = session();
    if session.tokens_due == 0 && session.is_at_end.is_none() {
        let more = session.serve(Spec { shape: Shape::More, ..Spec::number(END_OF_INPUT, 0, 1) });
        session.is_at_end = Some(more == [0]);
    }
    session.is_at_end
}

pub fn promise(what: &str, is_kept: bool) {
    if !is_kept {
        session().stop(Stop::Refused(format!("the promise \"{what}\"")));
    }
}

pub fn line() {
    session().stop(Stop::Unbounded("a whole line".into()));
}

pub fn read(buffer: &mut [u8]) -> io::Result<usize> {
    io::Read::read(&mut session().input, buffer)
}

/// Runs a function when the reader that holds it returns.
pub struct AtReturn(fn(&mut Session));

impl Drop for AtReturn {
    fn drop(&mut self) {
        self.0(&mut session());
    }
}

pub fn token() -> AtReturn {
    let mut session = session();
    if session.tokens_due == 0 {
        session.stop(Stop::Unbounded("a token with no bounds".into()));
    }
    AtReturn(|session| session.tokens_due -= 1)
}

pub fn list() -> AtReturn {
    session().open_lists += 1;
    AtReturn(|session| {
        session.open_lists -= 1;
        session.lists_ended += 1;
        session.save();
    })
}
