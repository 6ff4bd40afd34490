import { posix } from "node:path";
import { otherLanguageOf } from "../languages/others.ts";
import { languageOf } from "../languages/registry.ts";
import { secretsIn, secretsInEnvironment } from "../system/secrets.ts";
import { anyOf } from "../system/words.ts";

const SECRET_FILE = anyOf(
  "i",
  /^(\.env.*|.*\.env|\.?(netrc|npmrc|pypirc|pgpass|htpasswd|git-credentials)|id_(rsa|dsa|ecdsa|ed25519).*)$/,
  /^(.*[._-])?(secrets?|credentials?)([._-].*)?\.(json|ya?ml|toml|ini|txt|xml|properties)$/,
  /^((.*[._-])?(secrets?|credentials?)|\.dev\.vars.*|\.?mcp\.json|\.?kubeconfig|\.vault-token)$/,
  /^(token|auth|service[_-]?account.*|.*firebase-adminsdk.*|local\.settings)\.json$/,
  /^.*\.(pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|tfvars(\.json)?|tfstate(\..*)?)$/,
);
const SECRET_FOLDER = /(^|\/)\.(ssh|aws|gnupg|kube|docker)\//;
const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----/;

/** It may also be a package that handles secrets, whose code is there to be reviewed. */
const FOLDER_OF_SECRETS = /(^|\/)\.?(secrets?|credentials?)\//i;
const PROSE_OR_STYLE = /\.(mdx?|rst|css|s[ac]ss|less)$/;
/** Such as `local_settings.py`, `config.dev.js` and `secrets.sh`. */
const SETTINGS_AS_CODE = anyOf(
  "",
  /(^|[/._-])(secrets?|credentials?|creds|passwords?|config|conf|settings|env|environment)([._-](local|dev|prod|production|private))?\.\w+$/,
  /(^|\/)((api_?)?[kK]eys|tokens|(settings|config)\/(local|dev|development|prod|production))\.\w+$/,
);
const COMPONENT = /\.([jt]sx|vue|svelte)$/;

const isCode = (path: string): boolean => (languageOf(path) ?? otherLanguageOf(path)) !== undefined;

/** Whether a file must never be sent to a model. */
export const looksSecret = (path: string, text: string): boolean =>
  SECRET_FILE.test(posix.basename(path)) ||
  SECRET_FOLDER.test(path) ||
  (FOLDER_OF_SECRETS.test(path) && !isCode(path)) ||
  PRIVATE_KEY.test(text) ||
  secretsIn([text]).length > 0;

/** A password can look like anything, and these are the files in which people keep one out of git. */
export function isDataOrConfiguration(path: string): boolean {
  if (FOLDER_OF_SECRETS.test(path)) return true;
  if (SETTINGS_AS_CODE.test(path)) return !COMPONENT.test(path);
  return !isCode(path) && !PROSE_OR_STYLE.test(path);
}

/** Servers and programs echo keys in their errors. Whatever comes back passes through here first. */
export const withoutKeys = (text: string): string =>
  secretsInEnvironment().reduce((cleaned, key) => cleaned.replaceAll(key, "[key]"), text);
