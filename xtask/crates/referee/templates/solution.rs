use std::io::{self, BufWriter, Write};

fn main() -> io::Result<()> {
    let text = io::read_to_string(io::stdin())?;
    let mut tokens = text.split_ascii_whitespace();
    let mut output = BufWriter::new(io::stdout().lock());
    let n: usize = tokens.next().unwrap().parse().unwrap();
    writeln!(output, "{n}")?;
    output.flush()
}
