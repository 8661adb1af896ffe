//! `explain` and `schema`: the program's own account of its words and its JSON.

use super::arguments::Output;
use crate::{
    error::{Error, Result},
    model::{Class, Verdict},
    outcome::{Decoded, Report},
    rules,
};

pub fn explain(name: Option<&str>) -> Result<String> {
    let verdicts = Verdict::ALL.iter().map(|it| (it.name(), "verdict".to_owned(), it.meaning()));
    let classes = Class::ALL.iter().map(|it| (it.name(), format!("class, at best {}", it.at_best()), it.meaning()));
    let rules = rules::ALL.iter().map(|it| (it.name, "rule".to_owned(), it.meaning));
    let found = verdicts.chain(classes).chain(rules).filter(|(word, ..)| name.is_none_or(|name| name == *word));
    let text: String = found.map(|(word, kind, meaning)| format!("{word} ({kind})\n    {meaning}\n")).collect();
    match name {
        Some(name) if text.is_empty() => {
            Err(Error::Usage(format!("`{name}` is no verdict, class or rule. `sassdiff explain` lists them all")))
        }
        _ => Ok(text),
    }
}

pub fn schema(of: Output) -> String {
    let generator = schemars::generate::SchemaSettings::default().for_serialize().into_generator();
    let schema = match of {
        Output::Compare => generator.into_root_schema_for::<Report>(),
        Output::Decode => generator.into_root_schema_for::<Decoded>(),
    };
    format!("{:#}\n", schema.as_value())
}
