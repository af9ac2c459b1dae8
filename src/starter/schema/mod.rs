//! JSON Schemas, which let text editors suggest keys and mark mistakes in YAML files.

mod item;
mod settings;

use serde_json::{Map, Value, json};
use strum::{EnumMessage, IntoStaticStr, VariantArray};

#[derive(Clone, Copy, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Subject {
    /// oaigen.yaml
    Settings,
    /// An item, or a _defaults.yaml
    Item,
}

impl Subject {
    pub fn to_json(self) -> String {
        let (title, mut schema) = match self {
            Self::Settings => ("The settings of an oaigen archive", settings::schema()),
            Self::Item => ("An item of an oaigen archive", item::schema()),
        };
        // Draft 7 is the version of JSON Schema that most text editors support in full.
        schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
        schema["title"] = json!(title);
        format!("{schema:#}\n")
    }
}

/// oaigen reads every scalar as text, so the schema must accept what a text editor takes for a
/// number or a boolean.
fn text() -> Value {
    json!({"type": ["string", "number", "boolean", "null"]})
}

/// One of the names, or nothing.
fn one_of(names: impl IntoIterator<Item = impl Into<Value>>) -> Value {
    let names: Vec<Value> = names.into_iter().map(Into::into).chain([Value::Null]).collect();
    json!({"enum": names})
}

fn one_or_many(one: &Value) -> Value {
    json!({"anyOf": [one, {"type": "array", "items": one}]})
}

/// A mapping with these keys and no others.
fn mapping<'a>(keys: impl IntoIterator<Item = (&'a str, Value)>) -> Value {
    let keys: Map<_, _> = keys.into_iter().map(|(key, schema)| (key.to_owned(), schema)).collect();
    json!({"type": ["object", "null"], "properties": keys, "additionalProperties": false})
}

fn described(mut schema: Value, description: &str) -> Value {
    schema["description"] = json!(description);
    schema
}
