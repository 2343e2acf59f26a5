// The tests keep their own copy of the expected values, so that they run anywhere. It must not drift.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";

const cases = (path) => ({ ...JSON.parse(readFileSync(path)), about: null });

for (const file of ["sparklies.json", "statistics.json"]) {
  assert.deepEqual(cases(`tests/data/${file}`), cases(`../shared/cases/${file}`));
}
for (const file of readdirSync("tests/data/inputs")) {
  assert.deepEqual(readFileSync(`tests/data/inputs/${file}`), readFileSync(`../shared/cases/inputs/${file}`), file);
}
