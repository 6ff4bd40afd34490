import { unescape as percentDecoded } from "node:querystring";
import { Problem } from "../system/errors.ts";

/** A shorter part of an address, such as `v1` or `json`, is no key and would match ordinary words. */
const SHORTEST_KEY = 8;

export interface Api {
  /** The maker's own server. */
  url: string;
  urlVariable: string;
  /** The first that is set counts. */
  keyVariables: [string, ...string[]];
  /** Whether a 429 of this kind is one that no wait will cure. */
  isSpendCap(kind: string): boolean;
}

/** `source` is named instead of the text, which may hold a key. */
function parseAddress(text: string, source: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol === "http:" || url?.protocol === "https:") return url;
  throw new Problem(`${source} is not an address that starts with http:// or https://.`);
}

function keyIn(variable: string): string | undefined {
  const key = process.env[variable]?.trim() || undefined;
  if (key && /[^ -~]/.test(key))
    throw new Problem(`${variable} has a line break or another character that no key has. Set it again.`);
  return key;
}

/** Where an API is, and the keys that go there: the one in the environment, and any in the address. */
export class Server {
  readonly api: Api;
  readonly keyVariable: string;
  readonly key: string | undefined;
  readonly #url: URL;

  constructor(api: Api, baseUrl: string | undefined) {
    this.api = api;
    this.keyVariable = api.keyVariables.find(keyIn) ?? api.keyVariables[0];
    this.key = keyIn(this.keyVariable);
    this.#url =
      baseUrl === undefined
        ? parseAddress(process.env[api.urlVariable]?.trim() || api.url, api.urlVariable)
        : parseAddress(baseUrl, "--base-url");
  }

  /** All of the address that a message may show. */
  get host(): string {
    return this.#url.host;
  }

  get isMakers(): boolean {
    return this.host === new URL(this.api.url).host;
  }

  get identity(): string {
    return this.#url.href;
  }

  get whyMissing(): string | undefined {
    return this.isMakers && !this.key ? `${this.keyVariable} is not set` : undefined;
  }

  /** What both SDKs take. */
  get clientOptions() {
    const { origin, pathname, searchParams } = this.#url;
    const login = this.#login;
    const withoutLogin = this.key ? {} : { authorization: null };
    return {
      baseURL: origin + pathname,
      defaultQuery: Object.fromEntries(searchParams),
      // Given no key, one SDK throws and the other searches the disk. The null header keeps this one unsent.
      apiKey: this.key ?? "none",
      defaultHeaders: login ? { authorization: `Basic ${login}` } : withoutLogin,
    };
  }

  /** Servers quote the key and the address in their errors. */
  withoutKeys(message: string): string {
    const { username, password, pathname, search, searchParams } = this.#url;
    const mayBeKeys = [
      username,
      ...pathname.split("/"),
      ...search.split(/[?&][^=&]*=?/),
      ...searchParams.values(),
    ].filter((part) => part.length >= SHORTEST_KEY);
    return [this.key, this.#login, password, ...mayBeKeys]
      .flatMap((key) => (key ? [key, percentDecoded(key)] : []))
      .sort((a, b) => b.length - a.length)
      .reduce((cleaned, key) => cleaned.replaceAll(key, "[key]"), message);
  }

  get #login(): string | undefined {
    const { username, password } = this.#url;
    if (!username && !password) return undefined;
    return Buffer.from(percentDecoded(`${username}:${password}`)).toString("base64");
  }
}
