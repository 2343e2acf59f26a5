//! `--on slurm` against scripts that imitate a site with two clusters. CI also tests a real Slurm with one cluster.

use std::os::unix::fs::PermissionsExt;

use super::Workdir;

/// The job runs only after `squeue` has listed it on the right cluster, so a run that cannot see it never finishes.
const COMMANDS: [(&str, &str); 2] = [
    ("sbatch", "echo >> submitted; echo 'Welcome to the site'; echo '77;far'"),
    (
        "squeue",
        r#"case "$* $SQUEUE_PARTITION$SLURM_CLUSTERS" in *--clusters=far*--jobs=77\ ) ;; *) exit 0;; esac
        echo 'CLUSTER: far'
        if [ -e seen ]; then
            for shard in 0 1; do SLURM_ARRAY_TASK_ID=$shard sh out/shards/shard.sh > /dev/null 2>&1; done
            echo '77_0 COMPLETED'
        else : > seen; echo '77_[0-1] PENDING'; fi"#,
    ),
];

#[test]
fn a_job_on_another_cluster_is_submitted_once_and_waited_for_whatever_the_users_filters() {
    let dir = Workdir::with("game = 'tictactoe'\nbots = 'random'\ngames = 20");
    for (name, script) in COMMANDS {
        dir.write(name, format!("#!/bin/sh\n{script}\n"));
        std::fs::set_permissions(dir.path(name), std::fs::Permissions::from_mode(0o755)).unwrap();
    }
    let mut sweep = dir.command("sweep study.toml --out out --on slurm --shards 2 --sbatch --clusters=far");
    sweep.env("PATH", format!("{}:{}", dir.path("").display(), std::env::var("PATH").unwrap()));
    let output = sweep.env("SQUEUE_PARTITION", "other").env("SLURM_CLUSTERS", "near").output().unwrap();
    assert!(output.status.success() && dir.read("submitted") == "\n", "{output:?}");
    dir.run("sweep study.toml --out here");
    dir.assert_same_results("here", "out");
}
