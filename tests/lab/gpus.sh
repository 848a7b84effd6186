# shellcheck shell=bash
# Stand-in GPUs: a synthetic KFD topology with sensors, and device nodes whose permissions the kernel really checks.

KFD=/sys/class/kfd/kfd
KFD_NODES=$KFD/topology/nodes

# The nodes are /dev/zero under another name, so opening one proves access and nothing more.
add_device_node() {
    mknod -m 660 "$1" c 1 5
    chgrp "$LAB_RENDER_GID" "$1"
}

# put FOLDER NAME=VALUE...
put() {
    local folder=$1 pair
    shift
    mkdir -p "$folder"
    for pair; do echo "${pair#*=}" >"$folder/${pair%%=*}"; done
}

# add_gpu NODE GFX_TARGET_VERSION PCI_ID BUS RENDER_MINOR SIMDS SIMDS_PER_CU BYTES
add_gpu() {
    local node=$KFD_NODES/$1 device=/sys/class/drm/renderD$5/device
    put "$node" "gpu_id=$((1000 + $1))"
    mkdir -p "$node/mem_banks/0"
    printf '%s\n' "cpu_cores_count 0" "simd_count $6" "simd_per_cu $7" "gfx_target_version $2" "vendor_id 4098" \
        "device_id $((0x$3))" "location_id $((0x$4 << 8))" "domain 0" "drm_render_minor $5" >"$node/properties"
    printf '%s\n' "heap_type 1" "size_in_bytes $8" >"$node/mem_banks/0/properties"
    put "$device" "uevent=PCI_SLOT_NAME=0000:$4:00.0" "mem_info_vram_total=$8" mem_info_vram_used=11534336 gpu_busy_percent=0
    put "$device/hwmon/hwmon$1" "temp2_input=$((37 + $1))000" power1_average=42000000 power1_cap=300000000
    add_device_node "/dev/dri/renderD$5"
}

# occupy_gpu NODE RENDER_MINOR: a real process, of which the synthetic files say that it uses the GPU.
occupy_gpu() {
    local device=/sys/class/drm/renderD$2/device
    setpriv --reuid $((LAB_UID + 1)) --regid $((LAB_UID + 1)) --clear-groups sleep infinity &
    put "$KFD/proc/$!" "vram_$((1000 + $1))=51539607552"
    put "$device" mem_info_vram_used=51551141888 gpu_busy_percent=87
    put "$device/hwmon/hwmon$1" temp2_input=71000 power1_average=262000000
}

add_gpus() {
    case $1 in
    none) return ;;
    nvidia | wsl)
        "add_$1_gpus"
        return
        ;;
    esac
    mkdir -p "$KFD_NODES/0" "$KFD/proc" /dev/dri
    printf '%s\n' "cpu_cores_count 64" "simd_count 0" "drm_render_minor 0" >"$KFD_NODES/0/properties"
    add_device_node /dev/kfd
    case $1 in
    mi300x) # Render minors have gaps, as on real MI300 hosts.
        add_gpu 1 90402 74a1 05 128 1216 4 206141652992
        add_gpu 2 90402 74a1 27 136 1216 4 206141652992
        put /sys/class/infiniband/mlx5_0/ports/1 'state=4: ACTIVE' 'rate=400 Gb/sec (4X NDR)' link_layer=InfiniBand
        mkdir /dev/infiniband
        mknod -m 666 /dev/infiniband/uverbs0 c 1 5
        ;;
    mi210) # The runtime's order is not the order of PCI addresses.
        add_gpu 1 90010 740f 63 128 416 4 68702699520
        add_gpu 2 90010 740f 43 129 416 4 68702699520
        add_gpu 3 90010 740f 03 130 416 4 68702699520
        add_gpu 4 90010 740f 26 131 416 4 68702699520
        occupy_gpu 2 129
        ;;
    radeon)
        add_gpu 1 110000 7448 03 128 192 2 48301604864
        add_gpu 2 110000 7448 83 129 192 2 48301604864
        ;;
    east | west)
        for node in 1 2 3 4; do add_gpu "$node" 90010 740f "0$node" $((127 + node)) 416 4 68702699520; done
        add_roce_device "231.0.$([ "$1" = east ] && echo 153 || echo 162).0"
        ;;
    rx9070) add_gpu 1 120001 7550 03 128 128 2 17095983104 ;;
    esac
    # Tests play the driver, and change the readings.
    chown -R "$LAB_UID" /sys/class/drm "$KFD/proc"
}
