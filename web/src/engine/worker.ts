// The worker's script. The build puts it into client.ts as text, since a worker cannot come from another origin.

import type { Page } from "./page.ts";
import { connect } from "./rpc.ts";
import { serve } from "./service.ts";

const own = {};
Object.assign(own, serve(connect<Page>(self as never, own)));
self.postMessage({ id: 0 });
