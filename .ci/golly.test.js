// Life against Golly: its collection's populations, and Debian's bgolly on our files.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { PROGRAM } from "../tests/browser/app.js";

const COLLECTION = "../shared/golly";
const GOLLYS_RULES = "/usr/share/golly/Rules/";
const folder = mkdtempSync(join(tmpdir(), "golly-"));
const at = (name) => join(folder, name);
after(() => rmSync(folder, { recursive: true }));

const run = (...words) => JSON.parse(execFileSync(PROGRAM, ["life", "run", "--json", ...words]));
const golly = (algorithm, generations, ...words) =>
  execFileSync("bgolly", ["-s", GOLLYS_RULES, "-a", algorithm, "-m", generations, ...words], {
    encoding: "utf8",
    stdio: "pipe",
  })
    .trim()
    .split(" ")
    .at(-1)
    .replaceAll(",", "");
/** An RLE file's size and runs, wherever they are. */
const shape = (file) => {
  run(file, "--out", at("shape.rle"));
  return readFileSync(at("shape.rle"), "utf8").replace(/^#.*\n/gm, "");
};

for (const [collection, least, ...flags] of [
  [COLLECTION, 200],
  [`${COLLECTION}/more`, 50, `--rules=${COLLECTION}/more/rules`],
]) {
  test(`every pattern of ${collection} has its populations`, () => {
    const rows = readFileSync(join(collection, "expected.tsv"), "utf8").trim().split("\n").slice(1);
    assert.ok(rows.length > least);
    for (const [name, , first, later] of rows.map((row) => row.split("\t"))) {
      const file = join(collection, name);
      assert.equal(run(file, ...flags).population, first, name);
      for (const engine of ["auto", "hash", "sparse", "dense"]) {
        const line = [
          "life",
          "run",
          file,
          ...flags,
          "--generations=100",
          `--engine=${engine}`,
          "--memory=64",
          "--json",
        ];
        const { status, stdout, stderr } = spawnSync(PROGRAM, line, { encoding: "utf8" });
        // The flat engines cannot hold the vast ones.
        if (status === 2 && ["sparse", "dense"].includes(engine)) assert.match(stderr, /memory cap of 64 MB/, name);
        else assert.equal(JSON.parse(stdout).population, later, `${name} on ${engine}`);
      }
    }
  });
}

// QuickLife 3.3 reads a hexagonal MAP upside down. Generations reads it as Golly's manual says, and so do we.
const RULES = {
  QuickLife: [
    ...["B3/S23", "B36/S23", "B1357/S02468", "B2/S34H", "B13/S13V", "B13/S13X", "B2-a/S12", "W30", "W110"],
    ...["B03/S23", "B0123478/S01234678", "B0124-k/S1c25", "B013/S2V", "B01/S46H"],
    ...["MAPFmlplg", `MAP${"E3xq9/Bz".repeat(10)}Lm4TQg`],
  ],
  Generations: ["/2/3", "345/2/4", "2/13/21", "23/2-a/200", "12/2/5H", "1/13/4V", "MAPABcXfhd+fugXfn7ofujogA/3"],
};

for (const [algorithm, rules] of Object.entries(RULES)) {
  test(`${algorithm} runs our RLE to the same cells, on every surface`, () => {
    for (const rule of rules.flatMap((rule) => ["", ":T45,38", ":P45,38"].map((surface) => rule + surface))) {
      run("--soup=37x30", "--density=0.3", `--rule=${rule}`, "--generations=2", "--out", at("start.rle"));
      const ours = run(at("start.rle"), "--generations=41", "--out", at("ours.rle"));
      assert.equal(golly(algorithm, "43", "-o", at("theirs.rle"), at("start.rle")), ours.population, rule);
      assert.equal(shape(at("theirs.rle")), shape(at("ours.rle")), rule);
    }
  });
}

/** Runs a soup for 2 generations, and has both programs go on from the file that we write. */
function agreeOnSoup(algorithm, rule, soup = "37x30", density = 0.3) {
  run(`--soup=${soup}`, `--density=${density}`, `--rule=${rule}`, "--generations=2", "--out", at("start.rle"));
  const ours = run(at("start.rle"), "--generations=41", "--out", at("ours.rle"));
  assert.notEqual(ours.population, "0", rule);
  assert.equal(golly(algorithm, "43", "-o", at("theirs.rle"), at("start.rle")), ours.population, rule);
  assert.equal(shape(at("theirs.rle")), shape(at("ours.rle")), rule);
}

test("twisted, shifted and endless surfaces are joined as Golly joins them", () => {
  const surfaces = ["K40*,34", "K40,34*", "K40*+1,34", "K40,34*+1", "C40,34", "S40", "T40+7,34", "T40,34-3"];
  for (const surface of [...surfaces, "T0,34", "T40,0", "P0,34", "P40,0"]) {
    agreeOnSoup("QuickLife", `B34/S34:${surface}`);
    agreeOnSoup("Generations", `345/2/4:${surface}`);
  }
});

// Golly 3.3 has only these three neighbourhoods, and only MCell's notation. The collection covers the others.
test("Larger than Life gives Golly's cells", () => {
  const rules = ["R2,C0,M0,S4..9,B7..9,NM", "R3,C4,M1,S5..16,B6..10,NN", "R4,C0,M1,S15..36,B18..27,NC"];
  for (const rule of rules) {
    for (const surface of ["", ":T45,38", ":P45,38"]) agreeOnSoup("Larger than Life", rule + surface);
  }
});

test("each of Golly's tables and trees, and our built-in two, gives Golly's cells in all its states", () => {
  const names = readdirSync(GOLLYS_RULES).flatMap((file) => file.match(/^(.+)\.rule$/)?.[1] ?? []);
  assert.ok(names.length > 40 && names.includes("WireWorld") && names.includes("Langtons-Ant"));
  let seed = 1;
  const below = (count) => {
    seed = (seed * 48271) % 2147483647;
    return seed % count;
  };
  const letters = (state) =>
    ["", ..."pqrstuvwxy"][Math.floor((state - 1) / 24)] + String.fromCharCode(65 + ((state - 1) % 24));
  for (const name of names) {
    const file = join(GOLLYS_RULES, `${name}.rule`);
    const states = Number(readFileSync(file, "latin1").match(/^(?:n_states\s*:|num_states\s*=)\s*(\d+)/m)[1]);
    const row = () => Array.from({ length: 40 }, () => (below(5) < 2 ? letters(1 + below(states - 1)) : ".")).join("");
    writeFileSync(at("start.rle"), `x = 40, y = 40, rule = ${name}\n${Array.from({ length: 40 }, row).join("$\n")}!\n`);
    golly("RuleLoader", "9", "-o", at("theirs.rle"), at("start.rle"));
    const cells = (file) => shape(file).replace(/, rule = .*/, "");
    for (const flags of [[`--rules=${GOLLYS_RULES}`], []]) {
      run(at("start.rle"), ...flags, "--generations=9", "--out", at("ours.rle"));
      assert.equal(cells(at("ours.rle")), cells(at("theirs.rle")), `${name} ${flags}`);
    }
  }
});

test("Golly's LifeHistory table agrees with ours in every state", () => {
  const runs = Array.from(
    { length: 1600 },
    (_, cell) => "..A.A.B.ACD.E.A.A..A.B.A...AF"[((cell * cell * 7 + cell) % 997) % 29],
  );
  const input = `x = 40, y = 40, rule = LifeHistory\n${runs.join("").replace(/.{40}/g, "$&$$\n")}!`;
  execFileSync(PROGRAM, ["life", "run", "-", "--out", at("start.rle")], { input });
  for (const generations of ["1", "2", "30"]) {
    run(at("start.rle"), "--generations", generations, "--out", at("ours.rle"));
    golly("RuleLoader", generations, "-o", at("theirs.rle"), at("start.rle"));
    assert.equal(shape(at("theirs.rle")), shape(at("ours.rle")));
  }
});

test("macrocell files keep their place and rule, both ways", () => {
  for (const [algorithm, rule] of [
    ["HashLife", "B36/S23:P50,41"],
    ["Generations", "345/2/4:P50,41"],
  ]) {
    // The soup fills the plane, so a cell out of place is lost at a wall.
    run("--soup=50x41", `--rule=${rule}`, "--out", at("start.mc.gz"));
    const { population } = run(at("start.mc.gz"), "--generations=30", "--out", at("ours.rle"));
    assert.equal(golly(algorithm, "30", "-o", at("theirs.mc"), at("start.mc.gz")), population, rule);
    run(at("theirs.mc"), "--out", at("theirs.rle"));
    const [ours, theirs] = ["ours.rle", "theirs.rle"].map((name) =>
      readFileSync(at(name), "utf8").replace(/^#C .*\n/gm, ""),
    );
    assert.equal(theirs, ours, rule);
  }
});

test("Golly opens our plain text", () => {
  const { population } = run("--soup=60x20", "--density=0.2", "--generations=50");
  run("--soup=60x20", "--density=0.2", "--generations=20", "--out", at("start.cells"));
  assert.equal(golly("QuickLife", "30", at("start.cells")), population);
});
