// `sweep --on slurm`, on a real Slurm of one node, which listens on loopback and keeps its files in a folder of its own.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { PROGRAM } from "../tests/browser/app.js";

const home = mkdtempSync(join(tmpdir(), "quadrille-"));
const settings = { cwd: home, encoding: "utf8", env: { ...process.env, SLURM_CONF: join(home, "slurm.conf") } };
const daemons = [];
const read = (path) => readFileSync(join(home, path), "utf8");
const queue = () => execFileSync("squeue", ["--noheader", "--array", "--format=%i %T"], settings).trim();

async function until(what, isSo) {
  for (let looks = 0; !isSo(); looks++) {
    assert.ok(looks < 1200, `it never came about that ${what}\n${daemons.map(({ log }) => log).join("\n")}`);
    await sleep(50);
  }
}

async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

function start(program, args, more = {}) {
  const child = Object.assign(spawn(program, args, { ...settings, env: { ...settings.env, ...more } }), { log: "" });
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (child.log += text));
  child.ended = once(child, "close");
  return child;
}

/** A user's own filters, any of which would hide the job. */
const FILTERS = { SQUEUE_STATES: "SUSPENDED", SQUEUE_PARTITION: "other", SCANCEL_STATE: "SUSPENDED" };
const sweep = (out, ...more) => start(PROGRAM, ["sweep", "study.toml", "--out", out, ...more], FILTERS);
const onSlurm = (out, ...more) => sweep(out, "--on", "slurm", "--shards", "3", ...more);

async function assertFinishesAsHere(run, out) {
  assert.deepEqual(await run.ended, [0, null], run.log);
  for (const file of ["summary.csv", "games.jsonl"]) assert.ok(read(`${out}/${file}`) === read(`here/${file}`), file);
}

const isUnderWay = (out) => () => statSync(join(home, out, "shards/0/games.jsonl"), { throwIfNoEntry: false })?.size;

before(async () => {
  const [[controller, node], { username }] = [await freePorts(2), userInfo()];
  const configuration = `
    ClusterName=test
    SlurmctldHost=localhost(127.0.0.1)
    SlurmctldPort=${controller}
    SlurmdPort=${node}
    CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
    SlurmUser=${username}
    SlurmdUser=${username}
    AuthInfo=socket=${home}/munge
    StateSaveLocation=${home}/state
    SlurmdSpoolDir=${home}/spool
    SlurmctldPidFile=${home}/slurmctld.pid
    SlurmdPidFile=${home}/slurmd.pid
    ProctrackType=proctrack/linuxproc
    TaskPlugin=task/none
    MpiDefault=none
    MailProg=/bin/true
    SelectType=select/cons_tres
    SelectTypeParameters=CR_CPU
    SlurmdParameters=config_overrides
    SchedulerParameters=batch_sched_delay=0,sched_interval=1
    NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
    PartitionName=all Nodes=localhost Default=YES`;
  writeFileSync(join(home, "slurm.conf"), `${configuration.replaceAll("    ", "")}\n`);
  writeFileSync(join(home, "cgroup.conf"), "CgroupPlugin=cgroup/v1\n");
  writeFileSync(join(home, "key"), randomBytes(128), { mode: 0o600 });
  for (const folder of ["state", "spool"]) mkdirSync(join(home, folder));
  const files = ["key-file=key", "socket=munge", "pid-file=munge.pid", "seed-file=seed"];
  daemons.push(
    start("munged", ["--foreground", "--force", ...files.map((one) => `--${one.replace("=", `=${home}/`)}`)]),
  );
  await until("munge listens", () => existsSync(join(home, "munge")));
  daemons.push(start("slurmctld", ["-D"]), start("slurmd", ["-D", "-N", "localhost"]));
  await until("the node is idle", () => spawnSync("sinfo", ["-h", "-o", "%T"], settings).stdout.trim() === "idle");

  const study = "game = 'sparklies'\nbots = 'mcts:sims=100'\ngames = 300\n[set]\nsize = 5\n[vary]\nticks = [5, 8]";
  writeFileSync(join(home, "study.toml"), study);
  assert.deepEqual(await sweep("here").ended, [0, null]);
});

after(async () => {
  spawnSync("scancel", ["--me"], settings);
  for (const daemon of daemons.reverse()) if (daemon.kill()) await daemon.ended;
  rmSync(home, { recursive: true });
});

test("a shard that is killed is retried, and the result is the same as here", async () => {
  const out = "it's 100% $HOME";
  const run = onSlurm(out);
  await until("a shard plays", isUnderWay(out));
  execFileSync("scancel", ["--signal=KILL", "--batch", queue().match(/^\d+_0/m)[0]], settings);
  await assertFinishesAsHere(run, out);
  assert.match(run.log, /plays 3 shards.*retries 1 shard/s);
});

test("Ctrl-C cancels the job, a kill leaves it going, and the same command carries on from either", async () => {
  const cancelled = onSlurm("stopped");
  await until("a shard plays", isUnderWay("stopped"));
  cancelled.kill("SIGINT");
  assert.deepEqual([await cancelled.ended, queue()], [[130, null], ""], cancelled.log);

  const killed = onSlurm("stopped");
  await until("it is submitted again", () => killed.log.includes("Slurm job"));
  killed.kill("SIGKILL");
  await killed.ended;
  const last = onSlurm("stopped");
  await assertFinishesAsHere(last, "stopped");
  assert.doesNotMatch(last.log, /Slurm job/);
});

test("a rule file goes with its job, whatever becomes of the original", async () => {
  execFileSync(PROGRAM, ["new", "mine.game"], settings);
  const study = (...more) => start(PROGRAM, ["sweep", "mine.game", "--bot=mcts:sims=20", "--games=40", ...more]);
  assert.deepEqual(await study("--out=own").ended, [0, null]);
  const run = study("--out=queued", "--on=slurm", "--shards=2");
  await until("it is submitted", () => run.log.includes("Slurm job"));
  rmSync(join(home, "mine.game"));
  assert.deepEqual(await run.ended, [0, null], run.log);
  assert.ok(read("queued/games.jsonl") === read("own/games.jsonl"));
});

test("a job that is refused, and a shard that always fails, are told of", async () => {
  const refused = onSlurm("refused", "--sbatch", "--partition=nowhere");
  assert.deepEqual(await refused.ended, [2, null]);
  assert.match(refused.log, /sbatch refused the job.*partition/is);

  mkdirSync(join(home, "failing/shards"), { recursive: true });
  writeFileSync(join(home, "failing/shards/0"), "in the way");
  const failing = sweep("failing", "--on", "slurm", "--shards", "1");
  assert.deepEqual(await failing.ended, [1, null]);
  assert.match(failing.log, /1 shard failed 3 times.*cannot use the folder/);
});
