import type { Source } from "../../languages/source.ts";
import { lastNameOf, pathOf, type Routine, SELF, startingIn, type Use } from "../../languages/symbols.ts";
import { contains } from "../../languages/text.ts";
import { tokensIn } from "../../languages/tokens.ts";
import { anyOf } from "../../system/words.ts";
import { wordsOf } from "../comments/vocabulary.ts";
import { code, type Match, type Rule } from "../rule.ts";
import { isRequest, qualifiedName } from "./support/effects.ts";
import { statementsIn, textOf, usesIn, wordSet } from "./support/routines.ts";

const DRIVER =
  /sqlite3|psycopg2?|asyncpg|pymysql|mysql2?|mysql\.connector|mongoose|redis|boto3|sqlalchemy|nodemailer/;
const CONNECTS = /connect|client|resource|from_url|create_engine|create(Client|Connection|Pool|Transport)/;
const OPENS_CONNECTION = anyOf(
  "",
  new RegExp(`^(${DRIVER.source})\\.(${CONNECTS.source})$`),
  /^(smtplib\.SMTP\w*|pg\.Pool|ioredis|stripe|better-sqlite3)$/,
);
const CLIENT_CLASS = /^([A-Z]\w*(Client|Database|Connection|Gateway)|Database|Redis|OpenAI|Anthropic)$/;
/** A scratch database, and an HTTP client that gets its address with each request. */
const REACHES_NO_SERVER = /["']:memory:["']|^httpx\.(?![^)]*base_url)/;
const ADDRESS = /\bhttps?:\/\/[-\w.]+(:\d+)?/;

/** Some code has to choose the real things, and these names say that this is it. */
const WIRING =
  wordSet(`main create make build connect open init initialize setup start bootstrap configure run
  client connection db database pool factory cli command test example demo benchmark`);
/** A function that is there to talk to one service is the right home for its address. */
const TALKS = wordSet(
  "fetch download upload request send post get load ping connectivity health report track install api",
);
const WIRING_FILE = /(^|\/)(scripts?|bin|examples?|benchmarks?|cli|tools)\/|(^|\/)(main|cli|setup)\.\w+$/;
const MIN_STATEMENTS = 3;

const isNamedWith = ({ name }: Routine, words: Set<string>): boolean =>
  wordsOf(name).some((word) => words.has(word));

/** Whether no caller has a say in the arguments, here or through a function around this one. */
function isFixed(source: Source, call: Use): boolean {
  return startingIn(source.symbols().uses, call).every(
    ({ root, variable }) => root !== SELF && (variable?.isTopLevel ?? true),
  );
}

function isOwnClient(source: Source, routine: Routine, call: Use): boolean {
  if (!OPENS_CONNECTION.test(qualifiedName(call)) && !CLIENT_CLASS.test(lastNameOf(call))) return false;
  if (REACHES_NO_SERVER.test(textOf(source, call))) return false;
  const isHandedOn = routine.returned.some(
    ({ use }) => use === call || (use?.variable?.initial?.use === call && use.members.length === 0),
  );
  // In `client ?? new Client()` or `if (!client)`, it is only the default.
  const mayBeDefault =
    tokensIn(source, source.lines.around(call)).some(({ text }) => /^([?|]|or|else)$/.test(text)) ||
    source.symbols().choices.some((choice) => contains(choice, call) && contains(routine, choice));
  const isInBody = call.start >= (routine.construct.body?.start ?? 0);
  return isInBody && !isHandedOn && !mayBeDefault && isFixed(source, call);
}

function addressIn(source: Source, routine: Routine, { values: [first] }: Use): string | undefined {
  const variable = first?.use?.variable;
  const value = variable?.kind === "variable" && contains(routine, variable.head) ? variable.initial : first;
  return value?.kind === "string" ? ADDRESS.exec(textOf(source, value))?.[0] : undefined;
}

function matchOf(source: Source, routine: Routine, call: Use): Match | undefined {
  const owner = routine.role === "constructor" ? routine.owner?.name : routine.name;
  if (isOwnClient(source, routine, call)) {
    return {
      span: call,
      message: `\`${owner}\` makes its own \`${pathOf(call)}\`, which no caller or test can replace`,
      advice: "Take it as a parameter, and make it where the program starts.",
    };
  }
  const address = isRequest(call) && !isNamedWith(routine, TALKS) && addressIn(source, routine, call);
  if (!address) return undefined;
  return {
    span: call,
    message: `\`${owner}\` calls ${address} in the middle of its own work`,
    advice: "Move the request into a client that is passed in, and the address into configuration.",
  };
}

function isBusinessLogic(source: Source, routine: Routine): boolean {
  if (routine.role === "constructor")
    return !/(Client|Connection|Database|App|Server|CLI|Cli)$/.test(routine.owner?.name ?? "");
  return (
    routine.name !== "" &&
    !isNamedWith(routine, WIRING) &&
    statementsIn(source, routine).length >= MIN_STATEMENTS
  );
}

export const hardWiredDependency: Rule = {
  name: "hard-wired-dependency",
  cat: "tc-02",
  summary: "A client, connection or URL fixed inside business logic",
  explanation: `Code that opens its own connection, or contains a server's address, cannot be run or tested
    without that server.

    The rule ignores scripts, and a client that is returned, is only a default, is built from arguments or names no server. It
    also ignores functions whose names say that they set things up or talk to one service.`,
  refactoring: "Inject the dependency",
  examples: [
    {
      file: "orders.py",
      before: code`
        import sqlite3

        def cancel_order(order_id):
            connection = sqlite3.connect("orders.db")
            connection.execute("delete from orders where id = ?", [order_id])
            connection.commit()`,
    },
  ],
  check({ source }) {
    if (WIRING_FILE.test(source.path)) return [];
    return source.symbols().routines.flatMap((routine) => {
      const matches = usesIn(source, routine).flatMap(
        (use) => (use.action === "call" && matchOf(source, routine, use)) || [],
      );
      return matches.length > 0 && isBusinessLogic(source, routine) ? matches.slice(0, 1) : [];
    });
  },
};
