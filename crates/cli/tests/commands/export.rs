//! `giftgenius export`, and `serve` while its catalog is replaced. Both need the web files to be built.

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, SystemTime};

use giftgenius_catalog::{Manifest, Part};
use tempfile::TempDir;

struct ShopFolder(TempDir);

impl ShopFolder {
    fn new() -> Self {
        let shop = Self(tempfile::tempdir().unwrap());
        shop.import("Chess set,40");
        shop
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_giftgenius"));
        command.env_clear().current_dir(self.0.path()).args(arguments.split(' '));
        command
    }

    /// Standard error, as `Err` after a failure.
    fn run(&self, arguments: &str) -> Result<String, String> {
        let output = self.command(arguments).output().unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        if output.status.success() { Ok(stderr) } else { Err(stderr) }
    }

    fn write(&self, path: &str, text: &str) {
        let path = self.0.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn import(&self, rows: &str) -> Manifest {
        self.write("products.csv", &format!("title,price,image\n{rows}\n"));
        self.write("shop.toml", "shop.currency = 'EUR'\nimport.local_pictures = true");
        self.run("import products.csv --out catalog --config shop.toml").unwrap();
        Manifest::parse(&self.files("catalog")["manifest.json"]).unwrap()
    }

    fn export(&self, target: &str) -> BTreeMap<String, Vec<u8>> {
        self.run(&format!("export --catalog catalog --out out --for {target}")).unwrap();
        self.files("out")
    }

    fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        fn walk(root: &Path, folder: &Path, files: &mut BTreeMap<String, Vec<u8>>) {
            for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
                if path.is_dir() {
                    walk(root, &path, files);
                } else {
                    let name = path.strip_prefix(root).unwrap().to_str().unwrap().replace('\\', "/");
                    files.insert(name, fs::read(&path).unwrap());
                }
            }
        }
        let (root, mut files) = (self.0.path().join(folder), BTreeMap::new());
        walk(&root, &root, &mut files);
        files
    }
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

#[test]
fn a_shops_export_leaves_out_the_importer_and_the_tool_panel() {
    let shop = ShopFolder::new();
    shop.run("export --out demo").unwrap();
    let (demo, own) = (shop.files("demo"), shop.export("static"));
    for mark in ["tool-panel", "try/"] {
        assert!(
            text(&demo["index.html"]).contains(mark) && !text(&own["index.html"]).contains(mark),
            "{mark}"
        );
    }
    assert!(
        demo.contains_key("try/shop-files.json") && demo.keys().any(|path| path.starts_with("catalog/art/"))
    );
    let outside: Vec<_> = own
        .keys()
        .filter(|path| !["assets/", "catalog/", "giftgenius."].iter().any(|start| path.starts_with(start)))
        .collect();
    assert_eq!(outside, ["_headers", "icon.svg", "index.html", "notices.txt"]);
}

#[test]
fn only_the_pictures_that_products_name_leave_the_catalogs_folder() {
    let shop = ShopFolder::new();
    shop.import("Chess set,40,art/chess.png\nTeapot,20,art/lost.png");
    for name in ["art/chess.png", "art/private.png", "costs.csv"] {
        shop.write(&format!("catalog/{name}"), "content");
    }
    assert!(shop.run("export --catalog catalog --out out").unwrap().contains("art/lost.png"));
    let copied = shop.files("out/catalog").into_iter().filter(|(_, bytes)| bytes == b"content");
    assert_eq!(copied.map(|(path, _)| path).collect::<Vec<_>>(), ["art/chess.png"]);
}

#[test]
fn exporting_again_keeps_the_previous_catalog_and_drops_the_one_before() {
    let shop = ShopFolder::new();
    let indexes = ["Mug,1", "Mug,2", "Mug,3"].map(|row| {
        let manifest = shop.import(row);
        assert!(
            text(&shop.export("static")["_headers"]).contains(&format!("/catalog/{}-*", manifest.version))
        );
        manifest.file_name(&Part::Index)
    });
    assert_eq!(indexes.map(|name| shop.files("out/catalog").contains_key(&name)), [false, true, true]);
}

#[test]
fn another_sites_page_and_headers_are_never_overwritten() {
    let shop = ShopFolder::new();
    shop.write("site/index.html", "mine");
    assert!(shop.run("export --catalog catalog --out site").unwrap_err().contains("another site"));
    assert_eq!(shop.files("site").into_values().collect::<Vec<_>>(), [b"mine"]);
    shop.write("out/_headers", "mine");
    assert_eq!(shop.export("static")["_headers"], b"mine");
}

#[test]
fn an_export_into_a_theme_replaces_its_own_files_alone() {
    let shop = ShopFolder::new();
    shop.write("out/assets/theme.js", "mine");
    let before = shop.export("shopify");
    let version = shop.import("Teapot,20").version;
    let after = shop.export("shopify");
    assert_eq!((after.len(), &after["assets/theme.js"]), (before.len(), &b"mine".to_vec()));
    assert!(after.keys().eq(before.keys()) && after.len() <= 12, "{:?}", after.keys());
    assert!(String::from_utf8_lossy(&after["assets/giftgenius-catalog-1.bin.wasm"]).contains(&version));
    assert_eq!(after["snippets/giftgenius.liquid"], before["snippets/giftgenius.liquid"]);
}

#[test]
fn the_wordpress_plugin_is_one_zip_with_equal_bytes_each_time() {
    let shop = ShopFolder::new();
    let first = shop.export("wordpress");
    assert_eq!(first.keys().collect::<Vec<_>>(), ["giftgenius-wordpress.zip"]);
    assert!(first == shop.export("wordpress"));
    assert!(shop.run("export --out out --for wix").unwrap_err().contains("static, wordpress or shopify"));
}

struct RunningServer(Child, String);

impl RunningServer {
    fn start(shop: &ShopFolder) -> Self {
        let mut child =
            shop.command("serve --port 0 --catalog catalog").stdout(Stdio::piped()).spawn().unwrap();
        let first = BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        Self(child, first.split(' ').find(|word| word.starts_with("http://")).unwrap().to_owned())
    }

    fn get(&self, path: &str) -> Option<Vec<u8>> {
        let agent: ureq::Agent = ureq::Agent::config_builder().proxy(None).build().into();
        agent.get(format!("{}{path}", self.1)).call().ok()?.body_mut().read_to_vec().ok()
    }

    /// The current manifest, after a check that its index is there and whole.
    fn catalog(&self) -> Manifest {
        let bytes = self.get("catalog/manifest.json").unwrap();
        let engine = giftgenius_tools::Engine::open(&bytes).unwrap();
        let index = engine.manifest().file_name(&Part::Index);
        engine.supply(&index, &self.get(&format!("catalog/{index}")).unwrap()).unwrap();
        engine.manifest().clone()
    }
}

impl Drop for RunningServer {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

#[test]
fn a_running_server_has_a_whole_catalog_before_during_and_after_an_import() {
    let shop = ShopFolder::new();
    let server = RunningServer::start(&shop);
    let old = server.catalog();
    let new = std::thread::scope(|scope| {
        let import = scope.spawn(|| shop.import("Teapot,20\nMug,9"));
        while !import.is_finished() {
            assert!((1..=2).contains(&server.catalog().products));
        }
        import.join().unwrap()
    });
    assert_eq!((old.products, new.products, &server.catalog()), (1, 2, &new));
    assert!(
        server.get(&format!("catalog/{}", old.file_name(&Part::Index))).is_some(),
        "for pages still open"
    );

    shop.write("products.csv", "title,price\nTeapot,0\n");
    shop.run("import products.csv --out catalog --currency EUR").unwrap_err();
    assert_eq!(server.catalog(), new);
}

#[test]
fn a_shops_server_does_not_offer_the_importer() {
    let shop = ShopFolder::new();
    let server = RunningServer::start(&shop);
    assert!(!text(&server.get("").unwrap()).contains("try/"));
    assert_eq!((server.get("try/"), server.get("try/shop-files.json")), (None, None));
}

#[test]
fn a_web_root_with_a_php_site_is_not_written_to() {
    let shop = ShopFolder::new();
    shop.write("out/index.php", "<?php");
    assert!(shop.run("export --catalog catalog --out out").unwrap_err().contains("index.php"));
    assert_eq!(shop.files("out").len(), 1);
}

#[test]
fn replaced_parts_expire_although_the_catalog_does_not_change_again() {
    let shop = ShopFolder::new();
    let old = shop.import("Chess set,40").file_name(&Part::Index);
    let new = shop.import("Teapot,20").file_name(&Part::Index);
    let server = RunningServer::start(&shop);
    assert!(server.get(&format!("catalog/{old}")).is_some());
    let index = fs::File::options().write(true).open(shop.0.path().join("catalog").join(&new)).unwrap();
    index.set_modified(SystemTime::now() - Duration::from_secs(2 * 60 * 60)).unwrap();
    assert!(
        server.get(&format!("catalog/{old}")).is_none() && server.get(&format!("catalog/{new}")).is_some()
    );
    shop.import("Teapot,20");
    assert!(!shop.files("catalog").contains_key(&old) && shop.files("catalog").contains_key(&new));
}

#[test]
fn a_catalog_with_a_missing_part_is_neither_exported_nor_served() {
    let shop = ShopFolder::new();
    let site = shop.export("static");
    let manifest = shop.import("Teapot,20");
    let parts =
        shop.files("catalog").into_keys().filter_map(|name| Some((manifest.part_named(&name)?, name)));
    let mut kinds = std::collections::HashSet::new();
    for (_, name) in parts.rev().filter(|(part, _)| kinds.insert(std::mem::discriminant(part))) {
        let (path, aside) = (shop.0.path().join("catalog").join(&name), shop.0.path().join("aside"));
        fs::rename(&path, &aside).unwrap();
        for command in ["export --catalog catalog --out out", "serve --catalog catalog"] {
            assert!(shop.run(command).unwrap_err().contains(&name), "{command}");
        }
        fs::rename(&aside, &path).unwrap();
    }
    assert!(kinds.len() >= 4 && shop.files("out") == site);
}
