import type { ProgramView, TypeChecker } from "../diagnostics/typescript/checker.ts";
import { type Project, viewOf } from "../workspace/project.ts";
import { refuse } from "./operator.ts";

interface Session {
  checker?: TypeChecker;
}

/** A project and its forks have one state directory. */
const sessions = new WeakMap<Project["state"], Session>();

/** Lets all the operations that `work` performs on a project and its forks share one type checker, which is slow to start. */
export async function inOneSession<Result>(project: Project, work: () => Promise<Result>): Promise<Result> {
  if (sessions.has(project.state)) return work();
  const session: Session = {};
  sessions.set(project.state, session);
  try {
    return await work();
  } finally {
    sessions.delete(project.state);
    await session.checker?.close();
  }
}

/** Asks the type checker about the project as it is now, but with another text for one file. */
export function askTypeChecker<Answer>(
  project: Project,
  path: string,
  text: string,
  ask: (program: ProgramView) => Promise<Answer>,
): Promise<Answer> {
  return inOneSession(project, async () => {
    const { TypeChecker } = await import("../diagnostics/typescript/checker.ts");
    const { tree } = project;
    const session = sessions.get(project.state) as Session;
    session.checker ??= new TypeChecker(viewOf(project));
    const overlay = new Map(tree.snapshot.versions);
    for (const change of tree.changes()) overlay.set(change.path, change.after);
    overlay.set(path, tree.document(path)?.withText(text));
    const config = await session.checker.ownerOf(path, overlay);
    return config ? session.checker.inspect(config, overlay, ask) : refuse(`no tsconfig covers ${path}`);
  });
}
