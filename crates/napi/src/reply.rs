//! What a step of a compile gives to JavaScript: a result, or a need and the unit that waits for its answer.

use napi::{Env, Error, JsString, Result};
use napi_derive::napi;
use vuelo_sfc::{Step, to_json};

/// JSON, the code and its mappings, and the unit that waits.
pub type Reply<'e> = (String, JsString<'e>, Option<JsString<'e>>, Option<Unit>);

pub fn finished<'e>(env: &'e Env, json: String, code: &str, mappings: Option<&str>) -> Result<Reply<'e>> {
    Ok((json, env.create_string(code)?, mappings.map(|mappings| env.create_string(mappings)).transpose()?, None))
}

pub fn of_step(env: &Env, step: Step) -> Result<Reply<'_>> {
    match step {
        Step::Needs(unit, need) => Ok((need, env.create_string("")?, None, Some(Unit { waiting: Some(unit) }))),
        Step::Finished(output) => finished(env, to_json(&*output), &output.code, output.mappings.as_deref()),
    }
}

/// A compile that waits for one answer.
#[napi]
pub struct Unit {
    waiting: Option<vuelo_sfc::Unit>,
}

#[napi]
impl Unit {
    /// Goes on to the next need, or to the end.
    #[napi(catch_unwind)]
    pub fn supply<'e>(&mut self, env: &'e Env, answer: String) -> Result<Reply<'e>> {
        let unit = self.waiting.take().ok_or_else(|| Error::from_reason("This compile no longer waits."))?;
        of_step(env, unit.supply(answer))
    }

    /// Frees the compile.
    #[napi(catch_unwind)]
    pub fn close(&mut self) {
        self.waiting = None;
    }
}
