//! How a field shows its values, and reads those that come back from the form.

use minijinja::value::Serde;
use minijinja::{Value, context};
use strum::IntoStaticStr;

use super::fields::{Choices, Field};
use crate::editor::{Request, words};
use crate::starter::answers;

#[derive(Clone, Copy, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Control {
    Line,
    Paragraph,
    /// A line that also takes the address of a repository on GitHub.
    SiteAddress,
    Colour,
    Switch,
    Logo,
    /// A list, with a value on each line.
    Lines,
    /// A list, with commas or spaces between its values.
    Words,
    Menu(fn(&Request) -> Choices),
    Ticks(fn(&Request) -> Choices),
}

impl Control {
    pub fn is_list(self) -> bool {
        matches!(self, Self::Lines | Self::Words | Self::Ticks(_))
    }

    /// The text in the control. Tick boxes have a line for each that is ticked.
    pub fn text_of(self, values: &[String]) -> String {
        let on_one_line = values.iter().map(|value| value.trim().replace(['\r', '\n'], " "));
        match self {
            Self::Paragraph => values.join("\n").replace("\r\n", "\n"),
            Self::Lines | Self::Ticks(_) => Vec::from_iter(on_one_line).join("\n"),
            _ => Vec::from_iter(on_one_line).join(", "),
        }
    }

    fn values_in(self, text: &str) -> Vec<String> {
        if let (Self::SiteAddress, Ok(site)) = (self, answers::site(text.trim())) {
            return vec![site.into()];
        }
        let parts: Vec<_> = match self {
            Self::Lines | Self::Ticks(_) => text.lines().collect(),
            Self::Words => text.split([',', ';', ' ']).collect(),
            _ => vec![text],
        };
        parts.into_iter().map(str::trim).filter(|part| !part.is_empty()).map(Into::into).collect()
    }
}

impl Field {
    /// The text in the control when the form was sent, if the form had it.
    pub fn sent(&self, request: &Request) -> Option<String> {
        let sent: Vec<_> = request.form.all(self.name).collect();
        match self.control {
            // A browser sends nothing for an unticked box, so the template puts a hidden field
            // before the boxes.
            Control::Ticks(_) if !sent.is_empty() => Some(sent.join("\n")),
            _ => sent.last().map(|text| (*text).to_owned()),
        }
    }

    /// The new values, unless the control came back as it was shown for the `old` ones.
    pub fn edited(&self, request: &Request, old: &[String]) -> Option<Vec<String>> {
        let old = self.control.values_in(&self.control.text_of(old));
        let mut new = self.control.values_in(&self.sent(request)?);
        if let Control::Ticks(_) = self.control {
            // The user did not choose the order of the boxes, so values keep the order that the
            // file has.
            let added = new.iter().filter(|value| !old.contains(value));
            new = old.iter().filter(|value| new.contains(value)).chain(added).cloned().collect();
        }
        (new != old).then_some(new)
    }

    /// Prepares the field for the template. If the form was just sent, it shows what was typed
    /// instead of `values`.
    pub fn view(&self, request: &Request, values: &[String], error: Option<&String>) -> Value {
        let stored = self.control.text_of(values);
        let text = self.sent(request).unwrap_or_else(|| stored.clone());
        let mut choices = Vec::new();
        if let Control::Menu(offered) | Control::Ticks(offered) = self.control {
            choices = offered(request);
            // A value that was written in the file by hand is added to the choices, or saving would
            // lose it.
            for value in stored.lines() {
                if choices.iter().all(|(other, _)| other != value) {
                    choices.push((value.to_owned(), value.to_owned()));
                }
            }
        }
        let key = format!("site_{}", self.name.replace('.', "_"));
        context! {
            name => self.name,
            control => <&str>::from(self.control),
            label => words::plain(&key),
            hint => words::plain(&format!("{key}_hint")),
            ticked => Serde(Vec::from_iter(text.lines())),
            text => text.as_str(),
            stored,
            choices => Serde(choices),
            is_rare => self.is_rare,
            error => error.cloned().unwrap_or_default(),
        }
    }
}
