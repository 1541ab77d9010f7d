use giftgenius_catalog::{CatalogError, Index, Manifest, Record};
use giftgenius_contract::input::OrderLine;
use giftgenius_contract::output::{Question, Quote};
use giftgenius_contract::validate::{self, quoted};
use giftgenius_contract::{ErrorCode, Tool, ToolError, ToolResult};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::corrections::Offer;
use crate::loaded::{Halt, LoadedCatalog};
use crate::rank::Model;
use crate::tools;

/// How far a call got.
#[derive(Debug, Clone, PartialEq)]
pub enum Step {
    /// It finished, or failed with a result that says why.
    Done(ToolResult),
    /// It needs these files of the catalog's folder. [Supply](Engine::supply) them and call again.
    Needs(Vec<String>),
    /// An order passed its checks. Only a person can confirm it.
    Confirm(Quote),
}

/// The tools over one version of one catalog. Calls change nothing, and may run on several threads.
///
/// ```
/// # use giftgenius_compiler::{Product, Settings, Variant, compile};
/// # use giftgenius_tools::{Engine, Step};
/// # let variants = vec![Variant { id: "rod".into(), price: 2500.into(), available: true, ..Variant::default() }];
/// # let rod = Product { id: "rod".into(), title: "Fishing rod".into(), variants, ..Product::default() };
/// # let catalog = compile(vec![rod], &Settings::parse("shop.currency = 'USD'")?, 0, &mut |_, _| {})?;
/// # let manifest_json = catalog.manifest.to_bytes();
/// # let fetch = |file: &str| &catalog.parts.iter().find(|(name, _)| name == file).unwrap().1;
/// let engine = Engine::open(&manifest_json)?;
/// let arguments = serde_json::json!({"description": "My dad is a keen angler"});
/// let result = loop {
///     match engine.call("profile_to_segments", &arguments, 1_800_000_000) {
///         Step::Needs(files) => files.iter().try_for_each(|file| engine.supply(file, fetch(file)))?,
///         Step::Done(result) => break result,
///         Step::Confirm(_) => unreachable!("only an order needs confirming"),
///     }
/// };
/// assert_eq!(result.structured_content["segments"][0], "fishing");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Engine {
    pub(crate) catalog: LoadedCatalog,
    pub(crate) model: Model,
    /// In the order of [`Tool::ALL`].
    definitions: Vec<Value>,
}

impl Engine {
    /// Starts from the content of a catalog's `manifest.json`.
    ///
    /// # Errors
    /// When it is damaged, or a later release wrote it.
    pub fn open(manifest_json: &[u8]) -> Result<Self, CatalogError> {
        let manifest = Manifest::parse(manifest_json)?;
        Ok(Self {
            definitions: manifest.shop_facts().page_tools(),
            catalog: LoadedCatalog::new(manifest),
            model: Model::fitted(),
        })
    }

    /// As [`Self::open`], with the contract's `tools.json`. A page's loader holds that, which spares the wasm a copy.
    ///
    /// # Errors
    /// When the manifest is damaged, or a later release wrote it.
    pub fn open_with_tools(manifest_json: &[u8], tools_json: &str) -> Result<Self, CatalogError> {
        let manifest = Manifest::parse(manifest_json)?;
        Ok(Self {
            definitions: manifest.shop_facts().page_tools_from(tools_json),
            catalog: LoadedCatalog::new(manifest),
            model: Model::fitted(),
        })
    }

    /// The tools as WebMCP registers them for this shop.
    pub fn definitions(&self) -> &[Value] {
        &self.definitions
    }

    /// The catalog's manifest.
    pub fn manifest(&self) -> &Manifest {
        &self.catalog.manifest
    }

    /// What a shopper can choose from before any search, in a language such as `de`. It needs no further file.
    pub fn opening_questions(&self, language: &str) -> Vec<Question> {
        crate::explain::opening_questions(&self.catalog, language)
    }

    /// The line for one of the shop's gift wrap, once a call has read that product.
    #[doc(hidden)]
    pub fn wrap_line(&self, now: i64) -> Option<OrderLine> {
        let languages = self.manifest().text_languages.iter();
        { languages }.find_map(|language| Some(tools::wrap_line(&self.catalog, language, now).ok()??.0))
    }

    /// The catalog's index, once a call has needed it. It is for GiftGenius's own hosts, and may change.
    #[doc(hidden)]
    pub fn loaded_index(&self) -> Option<&Index> {
        self.catalog.index().ok()
    }

    /// Sets the address of the catalog's folder, against which pictures inside it are resolved.
    pub fn set_base_url(&mut self, url: &str) {
        self.catalog.base_url = format!("{}/", url.trim_end_matches('/'));
    }

    /// Takes a file that a call [needs](Step::Needs).
    ///
    /// # Errors
    /// When it is damaged, or belongs to another catalog or a later release.
    pub fn supply(&self, file: &str, bytes: &[u8]) -> Result<(), CatalogError> {
        self.supply_current(file, &giftgenius_format_1::upgrade(file, bytes)?)
    }

    /// As [`Self::supply`], for a file in the present format. A page loads the reader of older ones only when it meets one.
    ///
    /// # Errors
    /// As [`Self::supply`], and when the file is in an older format.
    pub fn supply_current(&self, file: &str, bytes: &[u8]) -> Result<(), CatalogError> {
        self.catalog.supply(file, bytes)
    }

    /// Whether a file has been supplied, and is still there.
    #[doc(hidden)]
    pub fn holds(&self, file: &str) -> bool {
        self.manifest().part_named(file).is_some_and(|part| self.catalog.require([part]).is_ok())
    }

    /// Drops all display text if it takes more memory than this; later calls ask for it again.
    /// Call it between calls only, since [`Self::record`] and [`Self::correct`] read that text.
    pub fn forget_text_over(&self, most_bytes: usize) {
        self.catalog.forget_text_over(most_bytes);
    }

    /// The catalog's entry for a gift that an earlier call named, with the ids and links that a cart needs.
    pub fn record(&self, gift_id: &str) -> Option<Record> {
        self.catalog.supplied_gift(gift_id).map(|shown| shown.record)
    }

    /// Takes the shop's present prices and stock for a gift that an earlier call named. Every later call
    /// ranks and quotes by them. Gives whether they differ from those held.
    pub fn correct(&mut self, gift_id: &str, offers: &[Offer], now: i64) -> bool {
        let shown = self.catalog.supplied_gift(gift_id);
        shown.is_some_and(|shown| self.catalog.corrections.take(shown.product, &shown, offers, now))
    }

    /// Runs a tool at a Unix time, which decides sale prices. Any input is safe: a bad one gives a failed result.
    pub fn call(&self, tool: &str, arguments: &Value, now: i64) -> Step {
        match self.run(tool, arguments, now) {
            Ok(step) => step,
            Err(Halt::Failed(error)) => Step::Done(error.into()),
            Err(Halt::Needs(parts)) => {
                Step::Needs(parts.iter().map(|part| self.manifest().file_name(part)).collect())
            }
        }
    }

    fn run(&self, name: &str, arguments: &Value, now: i64) -> Result<Step, Halt> {
        let known = Tool::ALL.iter().zip(&self.definitions).find(|(tool, _)| tool.name() == name);
        let (tool, definition) = known.ok_or_else(|| unknown_tool(name))?;
        let arguments = validate::check(&definition["inputSchema"], arguments)?;
        let catalog = &self.catalog;
        Ok(match tool {
            Tool::ProfileToSegments => Step::Done(tools::profile(catalog, &typed(&arguments)?, now)?),
            Tool::RecommendGifts => {
                Step::Done(tools::recommend(catalog, &self.model, &typed(&arguments)?, now)?)
            }
            _ => self.run_later(*tool, &arguments, now)?,
        })
    }

    /// The tools that no first search needs, which a page downloads on demand.
    #[inline(never)]
    fn run_later(&self, tool: Tool, arguments: &Value, now: i64) -> Result<Step, Halt> {
        let catalog = &self.catalog;
        Ok(match tool {
            Tool::GetGift => Step::Done(tools::get_gift(catalog, &typed(arguments)?, now)?),
            Tool::SimilarGifts => Step::Done(tools::similar(catalog, &self.model, &typed(arguments)?, now)?),
            Tool::PlanGifts => Step::Done(tools::plan(catalog, &self.model, &typed(arguments)?, now)?),
            Tool::CreateGiftOrder => Step::Confirm(tools::quote(catalog, &typed(arguments)?, now)?),
            Tool::ProfileToSegments | Tool::RecommendGifts => return Err(unknown_tool(tool.name()).into()),
        })
    }
}

fn typed<T: DeserializeOwned>(arguments: &Value) -> Result<T, ToolError> {
    giftgenius_contract::from_json(arguments)
        .map_err(|error| ToolError::new(ErrorCode::InvalidArgument, error.to_string()))
}

fn unknown_tool(name: &str) -> ToolError {
    let names: Vec<_> = Tool::ALL.iter().map(|tool| tool.name()).collect();
    ToolError::new(
        ErrorCode::UnknownTool,
        format!("There is no tool {}. Use one of: {}.", quoted(name), names.join(", ")),
    )
}
