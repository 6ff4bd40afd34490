import { cpSync, readdirSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { execaSync } from "execa";
import { emptyRepository, fromJsonl, Project } from "../support/project.ts";
import { run } from "./checks.ts";

// Projects in Go, Rust and Java. Only fetching gets the caller's environment, which says where the registries are.

/** `read` turns the command's output into pairs of a name and whether it passed. */
const check = (unit, line, read) => ({
  unit,
  run(project) {
    const output = run(project, line).all;
    const results = read(output);
    const named = (verdict) => results.filter(([, passed]) => passed === verdict).map(([name]) => name);
    return { passed: named(true), failed: named(false), output };
  },
});

const matching = (pattern, toResult) => (output) => [...output.matchAll(pattern)].map(toResult);

/** Only the files that the formatter leaves alone pass, and one that it would change is no failure. */
const formatted = (extension, formatter) =>
  check(
    "files formatted",
    `git ls-files '*.${extension}' | while read -r f; do ${formatter} <"$f" | cmp -s - "$f" && echo "ok $f"; done`,
    matching(/^ok (.*)/gm, ([, path]) => [path, true]),
  );

/** A copy of the installed Go, in which git tracks only these packages. */
function goRoot(packages) {
  const [project, installed] = [
    emptyRepository({ ".git/info/exclude": "*\n" }),
    execaSync("go", ["env", "GOROOT"]).stdout,
  ];
  const filter = (path) => path !== join(installed, "src/cmd");
  cpSync(join(installed, "src"), project.path("src"), { recursive: true, dereference: true, filter });
  for (const name of readdirSync(installed).filter((entry) => entry !== "src"))
    symlinkSync(join(installed, name), project.path(name));
  project.git("add", "--force", ...packages.map((name) => `src/${name}`));
  return project.commit();
}

const goResults = (output) =>
  fromJsonl(output.replace(/^[^{].*$/gm, ""))
    .filter(({ Action }) => ["pass", "fail"].includes(Action))
    .map(({ Package, Test = "", Action }) => [`${Package} ${Test}`, Action === "pass"]);

export const goPackages = (packages) => ({
  name: "go",
  fetch: () => goRoot(packages),
  mustEdit: true,
  checks: [
    check(
      "tests",
      `cd src && GOROOT="$PWD/.." go test -short -count=1 -json ${packages.join(" ")}`,
      goResults,
    ),
    formatted("go", "gofmt"),
  ],
});

function crate(name, version) {
  const fetcher = new Project({
    "Cargo.toml": `[package]\nname = "fetcher"\nedition = "2021"\n[dependencies]\n${name} = "=${version}"\n`,
    "src/lib.rs": "",
  });
  execaSync("cargo", ["vendor"], { cwd: fetcher.root });
  const project = emptyRepository({ ".git/info/exclude": "target\nvendor\n" });
  cpSync(fetcher.path(`vendor/${name}`), project.root, { recursive: true });
  const settings = execaSync("cargo", ["vendor"], { cwd: project.root }).stdout;
  return project.write({ ".cargo/config.toml": settings }).commit();
}

const RUSTUP = `RUSTUP_HOME="${process.env.RUSTUP_HOME ?? join(homedir(), ".rustup")}"`;

export const rustCrate = (name, version) => ({
  name,
  fetch: () => crate(name, version),
  mustEdit: true,
  checks: [
    check(
      "tests",
      `${RUSTUP} cargo test --offline --no-fail-fast 2>/dev/null`,
      matching(/^test (.*) \.\.\. (ok|FAILED)$/gm, ([, test, end]) => [
        test.replace(/\(line \d+\)/, ""),
        end === "ok",
      ]),
    ),
    formatted("rs", `${RUSTUP} rustfmt --edition 2021`),
  ],
});

const JUNIT = "org.junit.platform:junit-platform-console-standalone:1.11.4";

function pomFor(artifacts) {
  const dependencies = artifacts.map((artifact) => {
    const [group, name, version, classifier = ""] = artifact.split(":");
    return `<dependency><groupId>${group}</groupId><artifactId>${name}</artifactId><version>${version}</version>
      <classifier>${classifier}</classifier></dependency>`;
  });
  return `<project><modelVersion>4.0.0</modelVersion><groupId>a</groupId><artifactId>a</artifactId><version>1</version>
    <dependencies>${dependencies.join("")}</dependencies></project>`;
}

/** A library's published sources and tests, with the jars that they need in `target/dependency`. */
function mavenSources(artifact, needs) {
  const [, name, version] = artifact.split(":");
  const project = emptyRepository({
    ".git/info/exclude": "target\n",
    "pom.xml": pomFor([`${artifact}:sources`, `${artifact}:test-sources`, JUNIT, ...needs]),
  });
  execaSync("mvn", ["--batch-mode", "dependency:copy-dependencies"], { cwd: project.root });
  const unpack = (classifier, folder) =>
    `mkdir -p ${folder} && (cd ${folder} && jar xf "$OLDPWD"/target/dependency/${name}-${version}-${classifier}.jar)`;
  // The tests open their resources by the path that they have in the library's repository.
  const line = `${unpack("sources", "src/main/java")} && ${unpack("test-sources", "src/test/java")} &&
    ln -s java src/test/resources && rm target/dependency/*sources.jar`;
  execaSync("bash", ["-c", line], { cwd: project.root });
  return project.commit();
}

/** Without line numbers, a class file is the same to the byte when only comments went. */
const COMPILE = `rm -rf target/classes && javac -g:none -proc:none -encoding UTF-8 -cp 'target/dependency/*' -d target/classes \
  $(find src -name '*.java') && find target/classes -type f -exec sha256sum {} +`;

const RUN_JUNIT = `java -cp 'target/classes:src/test/java:target/dependency/*' org.junit.platform.console.ConsoleLauncher \
  execute --scan-classpath target/classes --details=tree --details-theme=ascii --disable-ansi-colors`;

export const javaLibrary = (artifact, needs) => ({
  name: artifact.split(":")[1],
  fetch: () => mavenSources(artifact, needs),
  mustEdit: true,
  checks: [
    check(
      "class files",
      COMPILE,
      matching(/^\w{64} .*/gm, ([hashed]) => [hashed, true]),
    ),
    check(
      "tests",
      RUN_JUNIT,
      matching(/-- (\w+\(.*?\)|\[\d+\]).*? \[(OK|X)\]/g, ([, test, end]) => [test, end === "OK"]),
    ),
  ],
});
