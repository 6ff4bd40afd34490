import { cpSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fromJsonl, Project, succeeded } from "../support/project.ts";

/** T20 deletes every `print`, which would break each program for a dull reason. */
const FLAGS = "--isolated --no-cache --exit-zero --quiet --select ALL --ignore T20 --unsafe-fixes";

function after(folder, name, line) {
  const project = new Project();
  const isFile = name.endsWith(".py");
  cpSync(join(folder, name), isFile ? project.path(name) : project.root, { recursive: true });
  // The gate would hold every edit to a read-only copy, and so pass for no reason.
  succeeded(project.shell("chmod -R u+w . && git init --quiet"));
  const { stdout: report } = succeeded(project.shell(line));
  const { code, stdout } = project.exec("python3", [isFile ? name : "main.py"]);
  return { behaviour: `${code}\n${stdout}`, report };
}

/** Has Ruff fix each program in a folder, by itself and through the gate. A program is a file, or a folder with a main.py. */
export function compareWithRuff(ruff, folder) {
  const names = readdirSync(folder).filter(
    (name) => name.endsWith(".py") || existsSync(join(folder, name, "main.py")),
  );
  return names.map((name) => {
    const { behaviour } = after(folder, name, "true");
    const alone = after(folder, name, `"${ruff}" check ${FLAGS} --fix`);
    const gated = after(
      folder,
      name,
      `"${ruff}" check ${FLAGS} --output-format sarif | tidyline import | tidyline apply`,
    );
    const fixes = fromJsonl(gated.report).filter(({ edits }) => edits);
    return {
      name,
      brokenByRuff: alone.behaviour !== behaviour,
      brokenThroughGate: gated.behaviour !== behaviour,
      offered: fixes.length,
      applied: fixes.filter(({ outcome }) => outcome === "applied").length,
    };
  });
}
