//! Feeds the engine the catalog files that a call needs.

use std::cell::{Cell, Ref, RefCell};

use giftgenius_catalog::{FORMAT, MANIFEST_FILE, Part};
use giftgenius_contract::{ErrorCode, ToolError, ToolResult};
use giftgenius_tools::{Engine, Step};
use js_sys::Promise;
use serde_json::Value;

use crate::page::{Page, bytes_of};

/// How long an open page trusts its manifest.
const MANIFEST_SECONDS: i64 = 5 * 60;
/// With the index of 100,000 products, this keeps the wasm's memory under 96 MB.
const MOST_TEXT_BYTES: usize = 40_000_000;

pub(crate) struct Catalog {
    /// The folder's absolute address, with a slash at the end, or an address with a `*` for the file's name.
    pub url: String,
    pub page: Page,
    pub engine: RefCell<Engine>,
    /// The page's time at its latest request, in Unix seconds.
    pub now: Cell<i64>,
    /// Whether the shop vouched for the prices of the last answer.
    pub are_prices_live: Cell<bool>,
    /// The contract's `tools.json`.
    tools: String,
    /// When the manifest was last asked for.
    checked_at: Cell<i64>,
    /// The files on their way, which a second call waits for too.
    downloads: RefCell<Vec<(String, Promise)>>,
}

impl Catalog {
    pub fn open(manifest: &[u8], tools: String, url: String, page: Page, now: i64) -> Result<Self, String> {
        Ok(Self {
            engine: RefCell::new(open_engine(&url, manifest, &tools)?),
            url,
            page,
            tools,
            now: Cell::new(now),
            checked_at: Cell::new(now),
            are_prices_live: Cell::new(false),
            downloads: RefCell::default(),
        })
    }

    pub fn engine(&self) -> Ref<'_, Engine> {
        self.engine.borrow()
    }

    /// Only while no call is running, since an order reads the text of its gifts again and again.
    pub fn forget_text(&self) {
        self.engine().forget_text_over(MOST_TEXT_BYTES);
    }

    /// Runs a call until it needs no more files. The result is never [`Step::Needs`].
    ///
    /// A missing or damaged file most often means that the shop has replaced its catalog. The call then
    /// starts over on a fresh manifest, so that no answer mixes two versions.
    pub async fn call(&self, tool: &str, arguments: &Value) -> Step {
        if self.now.get() - self.checked_at.get() > MANIFEST_SECONDS {
            // With no answer, the version at hand still serves.
            _ = self.refresh().await;
        }
        if let Ok(step) = self.attempt(tool, arguments, Reading::Cached).await {
            return step;
        }
        let again = async {
            self.refresh().await?;
            self.attempt(tool, arguments, Reading::Fresh).await
        };
        again.await.unwrap_or_else(|cause| Step::Done(unavailable(&cause).into()))
    }

    /// Runs a call that nobody waits for, and gives up at any fault.
    ///
    /// The gifts' own text is fetched only for a description that may be complete, since each word changes the gifts.
    pub async fn rehearse(&self, tool: &str, arguments: &Value, is_complete: bool) -> Option<ToolResult> {
        let reading = if is_complete { Reading::Cached } else { Reading::UpToText };
        if let Ok(Step::Done(result)) = self.attempt(tool, arguments, reading).await {
            Some(result)
        } else {
            None
        }
    }

    async fn attempt(&self, tool: &str, arguments: &Value, reading: Reading) -> Result<Step, String> {
        let is_text =
            |file: &String| matches!(self.engine().manifest().part_named(file), Some(Part::Text(..)));
        let mut supplied = Vec::new();
        loop {
            let files = match self.engine().call(tool, arguments, self.now.get()) {
                Step::Needs(files) if reading != Reading::UpToText || !files.iter().any(is_text) => files,
                step => return Ok(step),
            };
            if files.iter().all(|file| supplied.contains(file)) {
                return Err("The catalog's files do not fit its manifest.".into());
            }
            let downloads: Vec<_> = files.iter().map(|file| self.download(file, reading)).collect();
            let mut outcome = Ok(());
            for (file, download) in files.iter().zip(downloads) {
                if outcome.is_ok() {
                    outcome = self.take(file, download).await;
                }
                self.downloads.borrow_mut().retain(|(name, _)| name != file);
            }
            outcome?;
            supplied.extend(files);
        }
    }

    fn download(&self, file: &str, reading: Reading) -> Promise {
        let mut downloads = self.downloads.borrow_mut();
        let begun = downloads.iter().find(|(name, _)| name == file && reading != Reading::Fresh);
        let download =
            begun.map_or_else(|| self.page.read(file, reading == Reading::Fresh), |it| it.1.clone());
        downloads.push((file.to_owned(), download.clone()));
        download
    }

    async fn take(&self, file: &str, download: Promise) -> Result<(), String> {
        let mut bytes = bytes_of(download).await?;
        if self.engine().holds(file) {
            return Ok(());
        }
        if self.engine().manifest().format < FORMAT {
            bytes = bytes_of(self.page.upgrade(file, bytes)).await?;
        }
        self.engine().supply_current(file, &bytes).map_err(|error| error.to_string())
    }

    /// Moves on to the catalog's newest version.
    pub async fn refresh(&self) -> Result<(), String> {
        self.checked_at.set(self.now.get());
        let manifest = bytes_of(self.page.read(MANIFEST_FILE, true)).await?;
        let engine = open_engine(&self.url, &manifest, &self.tools)?;
        if engine.manifest() != self.engine().manifest() {
            self.engine.replace(engine);
            self.page.take_manifest(str::from_utf8(&manifest).unwrap_or_default());
        }
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Reading {
    Cached,
    /// Past the downloads that have begun, and every cache.
    Fresh,
    /// It stops where it would need display text.
    UpToText,
}

fn open_engine(url: &str, manifest: &[u8], tools: &str) -> Result<Engine, String> {
    let mut engine = Engine::open_with_tools(manifest, tools).map_err(|error| error.to_string())?;
    engine.set_base_url(url);
    Ok(engine)
}

pub(crate) fn unavailable(cause: &str) -> ToolError {
    ToolError::new(
        ErrorCode::CatalogUnavailable,
        format!("The catalog is unavailable. {cause} Try again shortly."),
    )
}
