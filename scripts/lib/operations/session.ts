import type { ProgramView, TypeChecker } from "../diagnostics/typescript/checker.ts";
import type { Project } from "../workspace/project.ts";
import { refuse } from "./operator.ts";

interface Session {
  checker?: TypeChecker;
}

const sessions = new WeakMap<Project, Session>();

/** Lets all the operations that `work` performs on a project share one type checker, which is slow to start. */
export async function inOneSession<Result>(project: Project, work: () => Promise<Result>): Promise<Result> {
  if (sessions.has(project)) return work();
  const session: Session = {};
  sessions.set(project, session);
  try {
    return await work();
  } finally {
    sessions.delete(project);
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
    const session = sessions.get(project) as Session;
    session.checker ??= new TypeChecker(project);
    const overlay = new Map(tree.changes().map((change) => [change.path, change.after]));
    overlay.set(path, tree.document(path)?.withText(text));
    const config = await session.checker.ownerOf(path, overlay);
    return config ? session.checker.inspect(config, overlay, ask) : refuse(`no tsconfig covers ${path}`);
  });
}
