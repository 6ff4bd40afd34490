/**
 * Standard modules that every platform has, and whose loading does nothing that a program would notice.
 * Optional ones (`ssl`, `zlib`, `sqlite3`) and those that act (`readline`, `site`, `this`) are left out.
 */
const QUIET_STANDARD = new Set(
  `abc argparse array ast asyncio atexit base64 binascii bisect builtins calendar cmath cmd codecs collections
  collections.abc colorsys concurrent.futures configparser contextlib contextvars copy csv dataclasses datetime decimal
  difflib dis email enum errno filecmp fileinput fnmatch fractions functools gc getopt getpass gettext glob graphlib
  hashlib heapq hmac html html.parser http http.client http.server importlib importlib.util inspect io ipaddress itertools
  json keyword linecache locale logging logging.config logging.handlers marshal math mimetypes numbers operator os os.path
  pathlib pickle pkgutil platform posixpath pprint queue random re reprlib sched secrets select selectors shlex shutil
  signal socket socketserver stat statistics string struct subprocess sys sysconfig tarfile tempfile textwrap threading time timeit
  token tokenize traceback types typing unicodedata unittest unittest.mock urllib urllib.error urllib.parse
  urllib.request uuid warnings weakref xml.etree.ElementTree zipfile`.split(/\s+/),
);

export const isQuietStandard = (module: string): boolean => QUIET_STANDARD.has(module);

/** The standard submodules that importing their package does not load. */
export const LAZY_SUBMODULES =
  `collections.abc concurrent.futures email.base64mime email.charset email.contentmanager email.encoders email.errors
  email.feedparser email.generator email.header email.headerregistry email.iterators email.message email.mime
  email.parser email.policy email.quoprimime email.utils html.parser http.client http.cookiejar http.cookies
  http.server importlib.abc importlib.machinery importlib.metadata importlib.resources importlib.util json.tool
  logging.config logging.handlers unittest.mock urllib.error urllib.parse urllib.request urllib.response
  urllib.robotparser xml.etree xml.etree.ElementPath xml.etree.ElementTree`.split(/\s+/);

const LOADS_SUBMODULES = new Set(
  `array asyncio configparser dataclasses decimal fractions inspect logging mimetypes pathlib pkgutil pprint
  selectors socket socketserver statistics subprocess traceback typing unittest zipfile`.split(/\s+/),
);

/** Whether a quiet module may load one of those on the way, as `pathlib` does `urllib.parse`. */
export const loadsSubmodules = (module: string): boolean =>
  LOADS_SUBMODULES.has(module) || LAZY_SUBMODULES.includes(module);

const OTHER_STANDARD = new Set(
  `_aix_support _bootsubprocess _collections_abc _compat_pickle _compression _markupbase _osx_support _py_abc
  _pydecimal _pyio _sitebuiltins _strptime _threading_local _weakrefset aifc antigravity asynchat asyncore
  bdb bz2 cProfile cgi cgitb chunk code codeop compileall concurrent copyreg crypt ctypes curses dbm
  distutils doctest encodings ensurepip ftplib genericpath gzip idlelib imaplib imghdr imp lib2to3 lzma
  mailbox mailcap modulefinder multiprocessing netrc nntplib ntpath nturl2path opcode optparse pdb
  pickletools pipes plistlib poplib profile pstats pty py_compile pyclbr pydoc pydoc_data quopri rlcompleter
  runpy shelve site smtpd smtplib sndhdr sqlite3 sre_compile sre_constants sre_parse ssl stringprep sunau
  symtable tabnanny telnetlib this tkinter tomllib trace tracemalloc tty turtle turtledemo uu venv wave
  webbrowser wsgiref xdrlib xml xmlrpc zipapp zipimport zoneinfo`.split(/\s+/),
);

/** These are written in C, or only some releases have them. */
const BUILT_IN = new Set(
  `annotationlib audioop compression faulthandler fcntl grp mmap msvcrt nt posix pwd pyexpat readline resource syslog
  termios winreg winsound zlib`.split(/\s+/),
);

export const isShippedWithPython = (module: string): boolean =>
  isStandardName(module) || BUILT_IN.has(module);

export const isStandardName = (module: string): boolean =>
  QUIET_STANDARD.has(module) || OTHER_STANDARD.has(module);

const MEMBERS_SINCE_3_6: Record<string, string> = {
  abc: "ABC ABCMeta abstractmethod",
  collections: "Counter OrderedDict defaultdict deque namedtuple",
  contextlib: "contextmanager suppress",
  datetime: "date datetime time timedelta timezone",
  enum: "Enum IntEnum auto",
  functools: "lru_cache partial reduce wraps",
  pathlib: "Path PurePath",
  typing: `Any AsyncGenerator AsyncIterator Awaitable Callable ClassVar Dict FrozenSet Generator Generic Iterable Iterator
    List Mapping NamedTuple Optional Sequence Set TYPE_CHECKING Tuple Type TypeVar Union cast`,
};

/** Whether every Python in use has a name, so that importing it cannot be a test of the version. */
export const isInEveryPython = (module: string, member: string): boolean =>
  Object.hasOwn(MEMBERS_SINCE_3_6, module) &&
  MEMBERS_SINCE_3_6[module]?.split(/\s+/).includes(member) === true;
