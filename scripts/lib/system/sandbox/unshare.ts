import { KERNEL_CONTROLS } from "./bubblewrap.ts";
import type { Sandbox } from "./sandbox.ts";

/** Does what bubblewrap does, as the root of new namespaces. If any step fails, the command does not run. */
const SET_UP = String.raw`
set -eu
writable=$1 cwd=$2
shift 2
read -r _ user _ </proc/self/uid_map
read -r _ group _ </proc/self/gid_map
command -v mountpoint >/dev/null

# The table writes a space as \040, and printf reads it as \0040.
mounts=$(sed 's/\\/\\0/g' /proc/self/mountinfo)
mount -n --bind "$writable" "$writable"
printf '%s\n' "$mounts" | while read -r _ _ _ _ escaped options _; do
  case "$options $escaped" in ro* | *" /proc") continue ;; esac
  point=$(printf %b "$escaped")
  # A mount that is hidden or out of reach cannot be changed, and cannot be written to either.
  mount -n -o remount,bind,ro "$point" 2>/dev/null || if mountpoint -q "$point"; then
    echo "cannot make $point read-only" >&2
    exit 1
  fi
done
for control in ${KERNEL_CONTROLS.join(" ")}; do
  if [ -e "$control" ]; then mount -n -o bind,ro "$control" "$control"; fi
done

# A disk's device can be written to on a read-only mount, so /dev gets only the harmless ones.
dev=$(mktemp -d "$writable/dev.XXXXXX")
mount -n -t tmpfs -o mode=755 tmpfs "$dev"
for device in null zero full random urandom tty; do
  : >"$dev/$device"
  mount -n --bind "/dev/$device" "$dev/$device"
done
mkdir -m 1777 "$dev/shm" "$dev/pts"
mount -n -t devpts -o newinstance,ptmxmode=666 devpts "$dev/pts"
ln -s pts/ptmx /proc/self/fd "$dev"
ln -s fd/0 "$dev/stdin"
ln -s fd/1 "$dev/stdout"
ln -s fd/2 "$dev/stderr"
mount -n --move "$dev" /dev
rmdir "$dev"

# In a second user namespace the command is the user again, and has no rights over these mounts.
# This shell stays as process 1, to reap orphans.
cd "$cwd"
unshare --map-user="$user" --map-group="$group" -- "$@" || exit
`;

export const unshare: Sandbox = {
  name: "unshare",
  launcher: (writable, cwd) => [
    ...["unshare", "--map-root-user", "--mount", "--ipc", "--pid", "--mount-proc", "--kill-child"],
    ...["/bin/sh", "-c", SET_UP, "sh"],
    writable,
    cwd,
  ],
};
