// The tests keep their own copy of the expected values, so that they run anywhere. It must not drift.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const cases = (path) => ({ ...JSON.parse(readFileSync(path)), about: null });

assert.deepEqual(cases("tests/data/sparklies.json"), cases("../shared/cases/sparklies.json"));
