//! Naming what the kept code needs that one file cannot hold.

use anyhow::{bail, Result};

use super::tree::{Kind, Tree};

const NEED_OTHER_FILES_OR_CARGO: [&str; 4] = ["include", "include_str", "include_bytes", "env"];

pub fn ensure_none(tree: &Tree, kept: &[bool]) -> Result<()> {
    let kept_nodes = || tree.nodes.iter().enumerate().filter(|&(id, _)| kept[id]);
    if let Some((_, node)) = kept_nodes().find(|(_, node)| node.kind == Kind::ProcMacro) {
        let krate = &tree.crates[node.krate].name;
        bail!(
            "cannot bundle `{}` from {krate}: it is a procedural macro, which only cargo can build",
            node.name
        );
    }
    for (id, node) in kept_nodes() {
        let krate = &tree.crates[node.krate];
        if let Some(obstacle) = &krate.obstacle {
            bail!("cannot bundle {}: {obstacle}", krate.name);
        }
        for path in tree.mentions(id).paths.iter().filter(|path| path.is_macro_call) {
            let name = path.segments.last().map_or("", String::as_str);
            if NEED_OTHER_FILES_OR_CARGO.contains(&name) {
                bail!(
                    "cannot bundle `{name}!` in `{}`: what it reads is not on the judge",
                    node.name
                );
            }
        }
    }
    Ok(())
}
