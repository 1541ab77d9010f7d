use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// What every tool gives back, on every surface.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ToolResult {
    /// Text that is enough for a model with no widget.
    pub content: Vec<Content>,
    /// The tool's output, or `{error}` after a failure.
    pub structured_content: Value,
    /// Whether the call failed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_error: bool,
}

/// A block of text in a result.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Content {
    /// Always `text`.
    #[serde(rename = "type")]
    pub kind: String,
    /// The text.
    pub text: String,
}

impl ToolResult {
    /// A successful result.
    pub fn new(text: String, output: &impl Serialize) -> Self {
        Self {
            content: vec![Content { kind: "text".into(), text }],
            structured_content: serde_json::to_value(output).unwrap_or_default(),
            is_error: false,
        }
    }

    /// The first block's text.
    pub fn text(&self) -> &str {
        self.content.first().map_or("", |block| &block.text)
    }

    /// Tells the model something more.
    pub fn add_line(&mut self, line: &str) {
        self.content.iter_mut().for_each(|block| block.text = format!("{}\n{line}", block.text));
    }
}

/// A failure that a caller can branch on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorCode {
    /// No tool has that name.
    UnknownTool,
    /// An argument is missing, malformed or beyond a limit.
    InvalidArgument,
    /// The shop has no rate for the budget's currency.
    UnsupportedCurrency,
    /// No gift or variant has that id.
    NotFound,
    /// Several variants can be bought and none was named.
    VariantRequired,
    /// The gift or variant cannot be bought now.
    SoldOut,
    /// Too many order calls in a minute.
    RateLimited,
    /// Another order is waiting for the person's answer.
    Busy,
    /// The catalog could not be loaded or read.
    CatalogUnavailable,
    /// The shop's price is no longer the one that the person confirmed.
    PriceChanged,
    /// The shop could not be reached, or its cart refused the gift.
    ShopUnavailable,
    /// No answer came, so the order may or may not have been stored. Sending it again is safe.
    OutcomeUnknown,
    /// The order server cannot store orders now. Nothing was ordered.
    StorageUnavailable,
    /// The idempotency key was already used for another order.
    IdempotencyConflict,
    /// The quote is too old, or this server did not make it.
    QuoteExpired,
    /// The request comes from a site that the server does not allow.
    Forbidden,
}

/// Why a call failed, in words that let the caller's next try succeed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ToolError {
    /// The kind of failure.
    pub code: ErrorCode,
    /// The argument at fault, as a path such as `budget.max`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub field: Option<String>,
    /// The cause, and what would be accepted.
    pub message: String,
    /// When a rate-limited call may be tried again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub retry_after_seconds: Option<u32>,
}

impl ToolError {
    /// A failure that no single argument caused.
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, field: None, message: message.into(), retry_after_seconds: None }
    }

    /// A failure of one argument. `problem` continues a sentence that starts with the field's name.
    pub fn in_field(code: ErrorCode, field: &str, problem: &str) -> Self {
        Self { field: Some(field.to_owned()), ..Self::new(code, format!("`{field}` {problem}")) }
    }

    /// The same failure, for a field of the object at this path.
    #[must_use]
    pub fn inside(self, path: &str) -> Self {
        let Some(field) = &self.field else { return self };
        let (old, new) = (format!("`{field}`"), format!("{path}.{field}"));
        Self { message: self.message.replacen(&old, &format!("`{new}`"), 1), field: Some(new), ..self }
    }

    /// An [`ErrorCode::InvalidArgument`] failure, worded as for [`Self::in_field`].
    pub fn invalid(field: &str, problem: &str) -> Self {
        Self::in_field(ErrorCode::InvalidArgument, field, problem)
    }
}

impl From<ToolError> for ToolResult {
    fn from(error: ToolError) -> Self {
        Self { is_error: true, ..Self::new(error.message.clone(), &json!({ "error": error })) }
    }
}
