//! Strings that cross the boundary in a buffer that is used again, and so is still in the processor's cache.
//!
//! napi-rs has V8 measure a string before it copies it, and measuring takes longer than copying.
#![allow(unsafe_code)]

use std::cell::Cell;

use napi::bindgen_prelude::{FromNapiValue, ToNapiValue};
use napi::{Result, sys};

/// Nearly every component fits, and what is made of it. Only the pages that are touched cost memory.
const CAPACITY: usize = 256 << 10;

thread_local! {
    static SPARE: Cell<Option<String>> = const { Cell::new(None) };
}

/// A string whose buffer goes back to its thread.
pub struct Text(pub String);

impl Text {
    /// For the text that goes back.
    pub fn into_buffer(mut self) -> String {
        std::mem::take(&mut self.0)
    }
}

impl Drop for Text {
    fn drop(&mut self) {
        if self.0.capacity() == CAPACITY {
            self.0.clear();
            SPARE.set(Some(std::mem::take(&mut self.0)));
        }
    }
}

impl FromNapiValue for Text {
    unsafe fn from_napi_value(env: sys::napi_env, value: sys::napi_value) -> Result<Self> {
        let mut text = Self(SPARE.take().unwrap_or_else(|| String::with_capacity(CAPACITY)));
        let mut length = 0;
        // SAFETY: the buffer has room for `CAPACITY` bytes. Node writes no more, and `length` of them are valid UTF-8.
        unsafe {
            let bytes = text.0.as_mut_vec();
            let status = sys::napi_get_value_string_utf8(env, value, bytes.as_mut_ptr().cast(), CAPACITY, &mut length);
            // Room for another character and the final zero shows that nothing was cut off.
            if status != sys::Status::napi_ok || length + char::MAX_LEN_UTF8 >= CAPACITY {
                return String::from_napi_value(env, value).map(Self);
            }
            bytes.set_len(length);
        }
        Ok(text)
    }
}

impl ToNapiValue for Text {
    unsafe fn to_napi_value(env: sys::napi_env, text: Self) -> Result<sys::napi_value> {
        // SAFETY: `env` is the caller's.
        unsafe { <&str>::to_napi_value(env, &text.0) }
    }
}
