#!/bin/sh
# Installing the plugin copies this folder away from its package, and then Tidyline has to be on the PATH.
beside="${0%/*}/../../dist/tidyline.js"
if [ -f "$beside" ]; then exec node "$beside" "$@"; fi
if command -v tidyline >/dev/null; then exec tidyline "$@"; fi
echo "tidyline is not on the PATH. The plugin needs it installed with npm install -g." >&2
# Not 2, which would keep the agent from stopping.
exit 1
