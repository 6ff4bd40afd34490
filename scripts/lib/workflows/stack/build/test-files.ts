import { extname } from "node:path";
import { languageOf } from "../../../languages/registry.ts";
import { isCode, isNamedAsTest, kindOf, whyNeverInScope } from "../../../workspace/paths.ts";

const SUPPORT = /(^|\/)(support|helpers?|utils?|setup|bench(marks?)?|__mocks__|__init__|conftest)(\/|\.\w+$)/;

const familyOf = (path: string): string => languageOf(path)?.family ?? extname(path);

/** Tells the files that a runner is given from those that they load. `paths` are all those of the project. */
export function testFileTest(paths: readonly string[]): (path: string) => boolean {
  const isCandidate = (path: string): boolean =>
    kindOf(path) === "test" && isCode(path) && !whyNeverInScope(path);
  const isNamed = (path: string): boolean => isNamedAsTest(path) && !/(^|\/)conftest\.py$|-d\.ts$/.test(path);
  const namesItsTests = new Set(paths.filter((path) => isCandidate(path) && isNamed(path)).map(familyOf));
  return (path) =>
    isCandidate(path) && (isNamed(path) || !(namesItsTests.has(familyOf(path)) || SUPPORT.test(path)));
}
