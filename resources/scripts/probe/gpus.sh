# shellcheck shell=sh disable=SC2154,SC2086
# requires: probe/readers
# Prints the GPUs and RDMA devices under the sysfs at $1, and NVIDIA's. Needs no ROCm.

if cd "$1/class/kfd/kfd/topology/nodes" 2>/dev/null; then
    # A device cgroup makes a node's reads fail although its files are there.
    echo '@@ nodes'
    printf '%s\n' *
    echo '@@ kfd'
    lines_of '^([0-9]+$|(simd_count|simd_per_cu|cpu_cores_count|gfx_target_version|device_id|location_id|domain|drm_render_minor|heap_type|size_in_bytes) )' \
        -- */properties */gpu_id */mem_banks/*/properties
fi
if cd "$1/class/drm" 2>/dev/null; then
    echo '@@ drm'
    choose_drm_entries
    lines_of '^(PCI_SLOT_NAME=|[^=]+$)' $drm/device/uevent $drm/device/product_name $drm/device/mem_info_vram_total \
        $drm/device/mem_info_gtt_total $drm/device/current_compute_partition $drm/device/current_memory_partition
fi
if cd "$1" 2>/dev/null; then
    echo '@@ sys'
    lines_of '^(MODALIAS=pci:v0000(1002|10DE).*bc(03|12)|[^=]+$)' bus/pci/devices/*/uevent module/amdgpu/version \
        class/infiniband/*/ports/1/state class/infiniband/*/ports/1/rate class/infiniband/*/ports/1/link_layer
fi
if command -v nvidia-smi >/dev/null; then
    echo '@@ nvidia'
    fields=uuid,pci.bus_id,driver_version,memory.total
    # One unknown field fails the whole query, and old drivers lack compute_cap.
    ask_nvidia --query-gpu=$fields,name,compute_cap --format=csv,noheader,nounits
    case $answer in *compute_cap*) ask_nvidia --query-gpu=$fields,name --format=csv,noheader,nounits ;; esac
    echo '@@ nvidia list'
    ask_nvidia -L
    echo '@@ nvidia minors'
    lines_of '^Device Minor' /proc/driver/nvidia/gpus/*/information
fi
cd / || exit
