//! Feeds the engine the catalog files that a call needs.

use std::cell::{Ref, RefCell, RefMut};

use futures::channel::oneshot;
use giftgenius_catalog::MANIFEST_FILE;
use giftgenius_contract::{ErrorCode, ToolError};
use giftgenius_tools::{Engine, Step};
use gloo_net::http::Request;
use serde_json::Value;
use wasm_bindgen_futures::spawn_local;
use web_sys::{AbortSignal, RequestCache};

/// A stalled download ends in an error with a retry, not in an endless wait.
const DOWNLOAD_MILLISECONDS: u32 = 60_000;

pub(super) struct Catalog {
    /// The folder's absolute address, with a slash at the end, or an address with a `*` for the file's name.
    url: String,
    /// The contract's `tools.json`.
    tools: String,
    engine: RefCell<Engine>,
}

impl Catalog {
    pub fn open(url: &str, manifest: &[u8], tools: String) -> Result<Self, String> {
        Ok(Self { url: url.to_owned(), engine: RefCell::new(open_engine(url, manifest, &tools)?), tools })
    }

    pub fn url(&self) -> &str {
        &self.url
    }

    pub fn engine(&self) -> Ref<'_, Engine> {
        self.engine.borrow()
    }

    pub fn engine_mut(&self) -> RefMut<'_, Engine> {
        self.engine.borrow_mut()
    }

    /// Runs a call until it needs no more files.
    ///
    /// A missing or damaged file most often means that the shop has replaced its catalog. The call then
    /// starts over on a fresh manifest, so that no answer mixes two versions.
    pub async fn call(&self, tool: &str, arguments: &Value) -> Step {
        let mut cache = RequestCache::Default;
        loop {
            let cause = match self.attempt(tool, arguments, cache).await {
                Ok(step) => return step,
                Err(cause) => cause,
            };
            if cache == RequestCache::Reload {
                return Step::Done(unavailable(&cause).into());
            }
            cache = RequestCache::Reload;
            if let Err(cause) = self.refresh().await {
                return Step::Done(unavailable(&cause).into());
            }
        }
    }

    async fn attempt(&self, tool: &str, arguments: &Value, cache: RequestCache) -> Result<Step, String> {
        let mut supplied = Vec::new();
        loop {
            let files = match self.engine().call(tool, arguments, super::now()) {
                Step::Needs(files) => files,
                step => return Ok(step),
            };
            if files.iter().all(|file| supplied.contains(file)) {
                return Err("The catalog's files do not fit its manifest.".into());
            }
            let downloads: Vec<_> = files.iter().map(|file| self.download(file, cache)).collect();
            for (file, bytes) in files.iter().zip(downloads) {
                let bytes = bytes.await?;
                self.engine().supply(file, &bytes).map_err(|error| error.to_string())?;
            }
            supplied.extend(files);
        }
    }

    /// Moves on to the catalog's newest version.
    pub async fn refresh(&self) -> Result<(), String> {
        let engine =
            open_engine(&self.url, &self.download(MANIFEST_FILE, RequestCache::Reload).await?, &self.tools)?;
        if engine.manifest() != self.engine().manifest() {
            self.engine.replace(engine);
        }
        Ok(())
    }

    /// Starts at once, so that a call's files download side by side.
    fn download(
        &self,
        file: &str,
        cache: RequestCache,
    ) -> impl Future<Output = Result<Vec<u8>, String>> + use<> {
        let (before, after) = self.url.split_once('*').unwrap_or((&self.url, ""));
        let url = format!("{before}{file}{after}");
        let (sender, bytes) = oneshot::channel();
        spawn_local(async move { _ = sender.send(fetch(&url, cache).await) });
        async { bytes.await.unwrap_or_else(|_| Err("A download was dropped.".into())) }
    }
}

async fn fetch(url: &str, cache: RequestCache) -> Result<Vec<u8>, String> {
    let failed = |_| format!("{url} could not be downloaded.");
    let deadline = AbortSignal::timeout_with_u32(DOWNLOAD_MILLISECONDS);
    let response =
        Request::get(url).cache(cache).abort_signal(Some(&deadline)).send().await.map_err(failed)?;
    if !response.ok() {
        return Err(format!("{url} gave HTTP status {}.", response.status()));
    }
    response.binary().await.map_err(failed)
}

fn open_engine(url: &str, manifest: &[u8], tools: &str) -> Result<Engine, String> {
    let mut engine = Engine::open_with_tools(manifest, tools).map_err(|error| error.to_string())?;
    engine.set_base_url(url);
    Ok(engine)
}

pub(super) fn unavailable(cause: &str) -> ToolError {
    ToolError::new(
        ErrorCode::CatalogUnavailable,
        format!("The catalog is unavailable. {cause} Try again shortly."),
    )
}
