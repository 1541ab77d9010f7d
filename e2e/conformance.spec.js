// The official conformance scenarios that need no fixture tools.

import { execFile } from "node:child_process";
import { expect, test } from "./support.js";

const COMMON = ["tools-list", "resources-list", "dns-rebinding-protection", "server-sse-multiple-streams"];
const SCENARIOS = {
  "2025-11-25": [...COMMON, "server-initialize", "ping"],
  "2026-07-28": [...COMMON, "sep-2164-resource-not-found", "http-header-validation", "caching", "server-stateless"],
};

for (const [revision, scenarios] of Object.entries(SCENARIOS)) {
  for (const scenario of scenarios) {
    test(`${revision}: ${scenario}`, async ({ demo }) => {
      const flags = ["server", "--url", `${demo}mcp`, "--scenario", scenario, "--spec-version", revision];
      if (scenario === "server-stateless") flags.push("--expected-failures", "e2e/conformance-fixtures.yml");
      const { error, output } = await new Promise((done) => {
        execFile("node_modules/.bin/conformance", flags, (error, stdout, stderr) => done({ error, output: stdout + stderr }));
      });
      expect(error, output).toBeNull();
      expect(output).toMatch(/Passed: [1-9]/);
    });
  }
}
