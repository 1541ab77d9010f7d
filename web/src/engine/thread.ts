// Starts the engine in a worker or, where the page's policy may forbid one, on the page's own thread.

import type { Page } from "./page.ts";
import { connect } from "./rpc.ts";
import type { Remote } from "./rpc.ts";
import { serve } from "./service.ts";
import type { Service } from "./service.ts";

/** worker.ts, bundled. The build fills it in; the JavaScript build has none. */
declare const WORKER: string;

export interface Thread {
  service: Remote<Service>;
  end: () => void;
}

/** `isVouchedFor` is the page's word that its policy allows a worker. Trying one in vain would be reported as a violation. */
export async function startThread(page: Page, isVouchedFor: boolean): Promise<Thread> {
  const worker = WORKER && (isVouchedFor || !hasPolicy()) ? await startWorker().catch(() => {}) : undefined;
  if (!worker) return { service: serve(page), end() {} };
  return { service: connect<Service>(worker, page), end: () => worker.terminate() };
}

/** A policy from a header cannot be read. But only under one does the browser empty the attribute `nonce`. */
function hasPolicy(): boolean {
  const probe = document.createElement("template");
  probe.setAttribute("nonce", "probe");
  document.head.appendChild(probe).remove();
  return !probe.getAttribute("nonce") || !!document.querySelector("meta[http-equiv=content-security-policy i]");
}

/** Some refusals throw, and others come as an event. */
function startWorker(): Promise<Worker> {
  const address = URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));
  return new Promise<Worker>((resolve, reject) => {
    const worker = new Worker(address, { name: "GiftGenius" });
    worker.onmessage = () => resolve(worker);
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error("The worker was refused."));
    };
  }).finally(() => URL.revokeObjectURL(address));
}
