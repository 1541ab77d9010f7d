// Stand-ins for Shopify and WooCommerce, written from their documentation. Each holds the same four products.
// A test changes `stock`, `currency` or `fault` to play what a real shop might do.

export const SHOPIFY_CSV = `Handle,Title,Body (HTML),Published,Status,Option1 Name,Option1 Value,Variant SKU,Variant Price
board,Walnut Chess Board,A folding chess board.,true,active,Size,Small,,40.00
board,,,,,,Large,,48.00
clock,Digital Chess Clock,A timer for chess.,true,active,Title,Default Title,,25.00
book,Chess Openings Book,For chess players.,true,active,Title,Default Title,,15.00
mug,Chess Knight Mug,A mug for chess players.,true,active,Title,Default Title,,12.00
`;

export const WOO_CSV = `ID,Type,SKU,Name,Published,Visibility in catalog,In stock?,Regular price,Parent,External URL,Attribute 1 name,Attribute 1 value(s)
10,variable,BOARD,Walnut Chess Board,1,visible,1,,,,Size,"Small, Large"
11,variation,,Walnut Chess Board - Small,1,visible,1,40.00,BOARD,,Size,Small
12,variation,,Walnut Chess Board - Large,1,visible,1,48.00,BOARD,,Size,Large
20,simple,CLOCK,Digital Chess Clock,1,visible,1,25.00,,,,
30,simple,BOOK,Chess Openings Book,1,visible,1,15.00,,,,
40,simple,MUG,Chess Knight Mug,1,visible,1,12.00,,,,
50,external,TEA,Cast Iron Teapot,1,visible,1,30.00,,https://elsewhere.example/teapot,,
`;

function store(answer) {
  const shop = {
    currency: "USD",
    cart: [],
    stock: {
      11: { handle: "board", option: "Small", cents: 4000, left: 5 },
      12: { handle: "board", option: "Large", cents: 4800, left: 5 },
      20: { handle: "clock", cents: 2500, left: 5 },
      30: { handle: "book", cents: 1500, left: 5 },
      40: { handle: "mug", cents: 1200, left: 5 },
    },
    /** `down` answers nothing properly. `lost` loses an add's answer, and `lost-then-down` goes down after that. */
    fault: undefined,
    route(call) {
      if (shop.fault === "down") return { status: 503 };
      const reply = answer(shop, call);
      if (call.method !== "POST" || !shop.fault) return reply;
      shop.fault = shop.fault === "lost-then-down" ? "down" : undefined;
      return { isCutOff: true };
    },
  };
  return shop;
}

/** Shopify's ids exceed 32 bits. */
export const shopifyId = (id) => 44_000_000_000_000 + Number(id);

export const shopify = () =>
  store((shop, { url, method, body }) => {
    // The storefront lies under a market's folder, which only `Shopify.routes.root` tells.
    const path = url.pathname.replace(/^\/en-us/, "");
    if (path === "/cart.js") return { json: { currency: shop.currency, items: shop.cart } };
    if (method === "POST" && url.pathname === "/en-us/cart/add.js") {
      const [item] = JSON.parse(body).items;
      if (shop.stock[item.id - shopifyId(0)].left < item.quantity) return { status: 422, json: { message: "Cart Error" } };
      shop.cart.push(item);
      return { json: { items: [item] } };
    }
    const variants = Object.entries(shop.stock)
      .filter(([, { handle }]) => path === `/products/${handle}.js`)
      .map(([id, { option = "Default Title", cents, left }]) => ({ id: shopifyId(id), options: [option], price: cents, available: left > 0 }));
    const headers = shop.allowsOtherSites ? { "access-control-allow-origin": "*" } : {};
    return variants.length ? { json: { variants: variants.reverse() }, headers } : undefined;
  });

export const woocommerce = () =>
  store((shop, { url, method, headers, body }) => {
    const route = (url.searchParams.get("rest_route") ?? url.pathname.replace("/wp-json", "")).replace("/wc/store/v1/", "");
    if (route === "cart") return { json: { items: shop.cart }, headers: { nonce: "n-1" } };
    if (method === "POST" && route === "cart/add-item") {
      const item = JSON.parse(body);
      const { left, needsChoice } = shop.stock[item.id];
      if (headers.nonce !== "n-1") return { status: 401, json: { code: "woocommerce_rest_missing_nonce" } };
      if (needsChoice) return { status: 400, json: { code: "woocommerce_rest_missing_variation_data" } };
      if (left < item.quantity) return { status: 400, json: { code: "woocommerce_rest_product_partially_out_of_stock" } };
      shop.cart.push(item);
      return { status: 201, json: { items: shop.cart } };
    }
    if (route !== "products") return undefined;
    const wantsVariations = url.searchParams.get("type") === "variation";
    const products = Object.entries(shop.stock)
      .filter(([id, { option }]) => url.searchParams.get("include").split(",").includes(id) && !!option === wantsVariations)
      .map(([id, { cents, left, sku }]) => {
        const prices = { price: String(cents * 10), currency_code: shop.currency, currency_minor_unit: 3 };
        return { id: Number(id), sku, is_in_stock: left > 0, is_purchasable: true, prices };
      });
    return { json: products };
  });
