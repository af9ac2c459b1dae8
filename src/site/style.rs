//! The style sheet and the icon, in the archive's colours.

use csscolorparser::Color;

use super::theme::{CUSTOM_STYLE, Theme};
use crate::base::diagnostic::{Diagnostic, Refusal, suggest};
use crate::media::Collection;
use crate::model::layout::STATIC;
use crate::model::{Settings, settings};

pub const SHEET: &str = "style.css";
/// The default colour, spelt as in the built-in icon, where it is replaced.
pub const ICON_COLOUR: &str = "#9a3b1b";
/// The backgrounds of `style.css` that are closest to its text: `--wash`, in light and dark mode.
const LIGHT_BACKGROUND: [u8; 3] = [0xf1, 0xeb, 0xdf];
const DARK_BACKGROUND: [u8; 3] = [0x2b, 0x27, 0x22];
/// What WCAG 2 asks of text.
const LEAST_CONTRAST: f32 = 4.5;

/// The endings of the pictures that every browser shows.
pub const PICTURE_ENDINGS: [&str; 6] = ["png", "jpg", "jpeg", "webp", "gif", "svg"];

/// Why browsers would not show the file of this name as a picture.
pub fn unshown_picture(name: &str) -> Option<Refusal> {
    let ending = name.rsplit('.').next().unwrap_or_default().to_lowercase();
    let mut shown = PICTURE_ENDINGS.iter().chain(&["avif", "bmp", "ico", "jfif"]);
    let remedy = "save the picture as a PNG or JPEG file, and name that";
    (!shown.any(|known| *known == ending))
        .then(|| Refusal::new(format!("most browsers cannot show `{name}` as a picture"), remedy))
}

pub fn logo_fault(collection: &Collection) -> Option<Diagnostic> {
    let logo = collection.settings.logo.as_ref()?;
    let (file, at) =
        (collection.root.join(settings::FILE), collection.settings.position_of("logo"));
    let names = || collection.static_files.iter().map(|(path, _)| path.as_str());
    if names().any(|name| name == logo) {
        return unshown_picture(logo).map(|it| Diagnostic::warning(&file, at, it.cause, it.remedy));
    }
    // It may be a copy of a scan that was just taken down, and that must not stop the build.
    if collection.root.join(STATIC).join(logo).is_file() {
        let cause = format!("`{logo}` is not published, so the site has no logo");
        return Some(Diagnostic::warning(&file, at, cause, "choose another logo, or none"));
    }
    let remedy = suggest(logo, names(), "put the logo there, or delete this line");
    Some(Diagnostic::error(&file, at, format!("there is no file `{logo}` in static/"), remedy))
}

/// All the theme's styles as one file. Those of other files than [`SHEET`] stay when an archive
/// replaces it.
pub fn sheet(theme: &Theme, settings: &Settings) -> String {
    let names = Theme::built_in_files().map(|(name, _)| name).filter(|name| name.ends_with(".css"));
    let mut sheet = names.map(|name| theme.file(name)).collect::<Vec<_>>().join("\n");
    sheet.extend(settings.accent.map(accent_rules));
    if let Some(custom) = theme.own(CUSTOM_STYLE) {
        // The rules for dark mode come again after the archive's own, so that a colour chosen for
        // light mode does not apply in dark mode.
        let dark = [dark_rules(&sheet), dark_rules(custom)].concat().join("\n");
        sheet += &format!("\n{custom}\n{dark}\n");
    }
    sheet
}

/// The rules that give the style sheet the archive's colour, in light and dark mode.
pub fn accent_rules(accent: [u8; 3]) -> String {
    let [light, dark] = [LIGHT_BACKGROUND, DARK_BACKGROUND].map(|on| readable(accent, on));
    format!(
        "\n:root {{ --accent: {light}; }}\n\
         @media (prefers-color-scheme: dark) {{ :root {{ --accent: {dark}; }} }}\n"
    )
}

pub fn icon(svg: &str, settings: &Settings) -> String {
    let colour = settings.accent.map(|accent| readable(accent, LIGHT_BACKGROUND));
    svg.replace(ICON_COLOUR, colour.as_deref().unwrap_or(ICON_COLOUR))
}

/// The `@media` rules for dark mode.
fn dark_rules(css: &str) -> Vec<&str> {
    let rule = |(start, _)| {
        let (before, rest): (&str, &str) = css.split_at(start);
        let (condition, _) = rest.split_once('{')?;
        let is_in_comment = before.rfind("/*") > before.rfind("*/");
        if is_in_comment || !condition.replace(' ', "").contains("color-scheme:dark") {
            return None;
        }
        let mut depth = 0;
        let end = rest.bytes().position(|byte| {
            depth += i32::from(byte == b'{') - i32::from(byte == b'}');
            byte == b'}' && depth == 0
        })?;
        Some(&rest[..=end])
    };
    css.match_indices("@media").filter_map(rule).collect()
}

/// The colour, made only as much darker or lighter as text on `background` needs.
fn readable(colour: [u8; 3], background: [u8; 3]) -> String {
    let [lightness, a, b, _] = Color::from(colour).to_oklaba();
    let goal = if luminance(background) > 0.5 { 0.0 } else { 1.0 };
    let shade = |step: u8| {
        let way = f32::from(step) / 100.0;
        let (a, b) = (a * (1.0 - way), b * (1.0 - way));
        let shade = Color::from_oklaba(lightness + (goal - lightness) * way, a, b, 1.0);
        let [red, green, blue, _] = shade.clamp().to_rgba8();
        [red, green, blue]
    };
    let is_readable = |shade: &[u8; 3]| contrast(*shade, background) >= LEAST_CONTRAST;
    let [red, green, blue] = (0..=100).map(shade).find(is_readable).unwrap_or(colour);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn luminance(colour: [u8; 3]) -> f32 {
    let [red, green, blue, _] = Color::from(colour).to_linear_rgba();
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

fn contrast(one: [u8; 3], other: [u8; 3]) -> f32 {
    let ratio = (luminance(one) + 0.05) / (luminance(other) + 0.05);
    ratio.max(1.0 / ratio)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_accent_becomes_readable_and_one_that_is_stays() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let accent = [(); 3].map(|()| random.u8(..));
            for background in [LIGHT_BACKGROUND, DARK_BACKGROUND] {
                let shade = csscolorparser::parse(&readable(accent, background)).unwrap();
                let [red, green, blue, _] = shade.to_rgba8();
                assert!(contrast([red, green, blue], background) >= LEAST_CONTRAST, "{accent:?}");
            }
        }
        assert_eq!(readable([0x1d, 0x5c, 0x63], LIGHT_BACKGROUND), "#1d5c63");
        let sheet = super::super::theme::built_in(SHEET).unwrap();
        assert!(sheet.contains("--wash: #f1ebdf") && sheet.contains("--wash: #2b2722"));
    }
}
