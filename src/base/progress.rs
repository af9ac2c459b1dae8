//! Progress bars, which show only on a terminal and clear themselves.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub fn bar(doing: &'static str, steps: usize) -> ProgressBar {
    styled(steps as u64, "{msg} {wide_bar} {human_pos}/{human_len}").with_message(doing)
}

pub fn bytes_bar(doing: String, bytes: u64) -> ProgressBar {
    styled(bytes, "{msg} {wide_bar} {percent}% of {decimal_total_bytes}").with_message(doing)
}

fn styled(length: u64, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template);
    ProgressBar::new(length)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_finish(ProgressFinish::AndClear)
}

/// Tells the user why the command is waiting. Unlike a bar, this also shows in a log.
pub fn notice(text: &str) {
    eprintln!("{text}");
}
