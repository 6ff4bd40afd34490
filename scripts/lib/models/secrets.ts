import { posix } from "node:path";
import { anyOf } from "../system/words.ts";

const SECRET_FILE = anyOf(
  "i",
  /^(\.env.*|.*\.env|\.?(netrc|npmrc|pypirc|pgpass|htpasswd|git-credentials)|id_(rsa|dsa|ecdsa|ed25519).*)$/,
  /^(.*[._-])?(secrets?|credentials?)(\.(json|ya?ml|toml|ini|txt|xml|properties))?$/,
  /^.*\.(pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|tfvars|tfstate)$/,
);
const SECRET_FOLDER = /(^|\/)\.(ssh|aws|gnupg|kube|docker)\//;
const SECRET_TEXT = anyOf(
  "",
  /-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----/,
  /\b(AKIA[0-9A-Z]{16}|sk-(ant|proj)-[\w-]{24}|sk_live_\w{24})/,
  /\b(gh[pousr]_\w{36}|github_pat_\w{40}|xox[abpr]-[\w-]{20}|AIza[\w-]{35})/,
);

const SECRET_VARIABLE = /(API_?KEY|TOKEN|SECRET|PASSWORD)$/i;
/** A shorter value, such as `dummy`, would match ordinary text. */
const SHORTEST_KEY = 12;

const keys = (): string[] =>
  Object.entries(process.env).flatMap(([name, value = ""]) =>
    SECRET_VARIABLE.test(name) && value.length >= SHORTEST_KEY ? value : [],
  );

/** Whether a file must never be sent to a model. */
export const looksSecret = (path: string, text: string): boolean =>
  SECRET_FILE.test(posix.basename(path)) || SECRET_FOLDER.test(path) || SECRET_TEXT.test(text);

/** Servers and programs echo keys in their errors. Whatever comes back passes through here first. */
export const withoutKeys = (text: string): string =>
  keys().reduce((cleaned, key) => cleaned.replaceAll(key, "[key]"), text);
