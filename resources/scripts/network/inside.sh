# shellcheck shell=sh disable=SC3045
# requires: recipes/facts
# Runs inside a container, and prints its limits, its tools, and the RDMA devices that its own libibverbs accepts.
cd / || exit
echo '@@ container'
printf '%s\n' "lockedKilobytes $(ulimit -l)" "openFiles $(ulimit -H -n)" "rocm $(rocm_version 2>/dev/null)" \
    "sharedKilobytes $(df -k -P /dev/shm | { read -r _ && read -r _ size _ && echo "$size"; })"
for tool in ib_write_bw all_reduce_perf mpirun; do
    ! command -v "$tool" >/dev/null || echo "$tool"
done
! ldd "$(command -v all_reduce_perf)" 2>/dev/null | grep -q libmpi || echo rcclTestsHaveMpi
echo '@@ verbs'
if command -v ibv_devices >/dev/null; then
    timeout 30 ibv_devices 2>&1
elif command -v python3 >/dev/null; then
    timeout 30 python3 -I -S -c 'import ctypes as c
try:
    verbs = c.CDLL("libibverbs.so.1")
except OSError:
    raise SystemExit("no libibverbs")
verbs.ibv_get_device_list.restype = c.POINTER(c.c_void_p)
verbs.ibv_get_device_name.restype = c.c_char_p
count = c.c_int()
devices = verbs.ibv_get_device_list(c.byref(count))
for index in range(count.value):
    print(verbs.ibv_get_device_name(c.c_void_p(devices[index])).decode())' 2>&1
elif /sbin/ldconfig -p 2>/dev/null | grep -q 'libibverbs\.so'; then
    echo 'no way to ask'
else
    echo 'no libibverbs'
fi
exit 0
