# shellcheck shell=bash
# Stand-ins for the GPUs that have no KFD topology: NVIDIA's, and those of Windows as WSL2 shows them.

# Two GPUs, of which the second is split in two.
write_nvidia_smi() {
    cat >/usr/bin/nvidia-smi <<'SCRIPT'
#!/bin/sh
case $1 in
-L)
    printf '%s\n' 'GPU 0: NVIDIA H100 (UUID: GPU-aaaa)' 'GPU 1: NVIDIA H100 (UUID: GPU-bbbb)' \
        '  MIG 3g.40gb     Device  0: (UUID: MIG-cccc)' '  MIG 3g.40gb     Device  1: (UUID: MIG-dddd)'
    ;;
*driver_version*)
    printf '%s, 570.86.15, 81559, NVIDIA H100, 9.0\n' 'GPU-aaaa, 00000000:18:00.0' 'GPU-bbbb, 00000000:2A:00.0'
    ;;
*memory.used*)
    printf '%s, 4, 81559, 0, 31, 70.5, 700.0\n' 'GPU-aaaa, 00000000:18:00.0' 'GPU-bbbb, 00000000:2A:00.0'
    ;;
esac
SCRIPT
    chmod 755 /usr/bin/nvidia-smi
}

# Docker runs this for --gpus, as it would NVIDIA's own, and tells it the devices in the container's variables.
write_nvidia_hook() {
    cat >/usr/bin/nvidia-container-runtime-hook <<'SCRIPT'
#!/bin/sh
PATH=/usr/bin:/bin
state=$(cat)
pid=$(echo "$state" | grep -o '"pid":[0-9]*' | cut -d: -f2)
settings=$(echo "$state" | grep -o '"bundle":"[^"]*' | cut -d'"' -f4)/config.json
root=$(grep -o '"root":{"path":"[^"]*' "$settings" | cut -d'"' -f6)
for id in $(grep -o 'NVIDIA_VISIBLE_DEVICES=[^"]*' "$settings" | cut -d= -f2 | tr , ' '); do
    case $id in GPU-aaaa) node=nvidia0 ;; MIG-cccc | MIG-dddd) node=nvidia1 ;; *) exit 1 ;; esac
    [ -e "/proc/$pid/root$root/dev/$node" ] || mknod -m 666 "/proc/$pid/root$root/dev/$node" c 1 5 || exit
done
cp /usr/bin/nvidia-smi "/proc/$pid/root$root/usr/bin"
SCRIPT
    chmod 755 /usr/bin/nvidia-container-runtime-hook
}

add_nvidia_gpus() {
    mknod -m 666 /dev/nvidia0 c 1 5
    mknod -m 666 /dev/nvidia1 c 1 5
    write_nvidia_smi
    write_nvidia_hook
    mkdir -p /etc/cdi
    # Tests play the administrator.
    chown "$LAB_UID" /etc/cdi
    cat >/etc/cdi/nvidia.yaml <<'YAML'
cdiVersion: 0.5.0
kind: nvidia.com/gpu
devices:
  - name: GPU-aaaa
    containerEdits: {deviceNodes: [{path: /dev/nvidia0}]}
  - name: "1:0"
    containerEdits: {deviceNodes: [{path: /dev/nvidia1}], env: [SLICE=0]}
  - name: "1:1"
    containerEdits: {deviceNodes: [{path: /dev/nvidia1}], env: [SLICE=1]}
containerEdits:
  mounts: [{hostPath: /usr/bin/nvidia-smi, containerPath: /usr/bin/nvidia-smi, options: [ro, bind]}]
YAML
}

add_wsl_gpus() {
    mknod -m 666 /dev/dxg c 1 5
    overlay /usr/lib
    put /usr/lib/wsl/lib libdxcore.so=dxcore
    put /opt/rocm/lib librocdxg.so=rocdxg
    chown "$LAB_UID" /opt/rocm/lib
}
