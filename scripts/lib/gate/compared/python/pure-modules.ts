/** Standard modules that run for real. `runtime/library.py` replaces their few clocks and doors to the outside. */
export const PURE_MODULES: readonly string[] =
  `__future__ abc base64 binascii bisect calendar collections collections.abc contextlib copy csv dataclasses
  datetime decimal difflib enum errno fnmatch fractions functools hashlib heapq hmac html http io ipaddress
  itertools json keyword math numbers operator os.path pathlib posixpath re shlex stat statistics string struct
  textwrap types typing unicodedata urllib.parse uuid`.split(/\s+/);

/** Modules that act only when they are called, so that importing one changes nothing either. */
const CALLED_ONLY = ["asyncio", "logging", "os", "random", "sys", "time", "traceback"];

export const isHarmlessImport = (module: string): boolean =>
  PURE_MODULES.includes(module) || CALLED_ONLY.includes(module);
