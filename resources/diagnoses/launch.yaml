# What goes wrong with GPUs in a container. These explain a launch and its check, a run, and a build's checks too.
format: 1
onlyWhenRunning: true
failures:
  # Devices
  - match: 'Unable to open /dev/kfd read-write: (?:Permission denied|Operation not permitted)'
    cause: your user may not open /dev/kfd in the container
    advice: Your account must be in the group that owns it on the host. Rootless Podman also needs crun, and rootless Docker a device that is open to all.
  - match: 'Unable to open /dev/kfd read-write: No such file'
    cause: the container has no /dev/kfd
    advice: Launch it with a GPU. If it had one, check that the amdgpu driver is loaded on the host.
  - match: 'ROCk module is NOT (?:loaded|live)'
    cause: the amdgpu driver is not loaded on the host
    advice: Ask an administrator to run 'sudo modprobe amdgpu' there, and to read dmesg if that fails.
  - match: 'error gathering device information while adding custom device "([^"]+)"|^Error: stat (?=/dev/)'
    cause: a device that the container needs is not on the host
    advice: The driver may be unloaded, or the GPUs partitioned anew. Remove the container, and launch again.
  - match: '(?i)unable to find group (\S+?):?(?:\s|$)'
    cause: the image has no group \1
    advice: Give a device's group by its number. Only Podman knows keep-groups.
  - match: 'HSA_STATUS_ERROR_OUT_OF_RESOURCES'
    cause: ROCm could not start on the GPUs that it was given
    advice: A rootless container needs every render node, and an old ROCm doesn't know a new GPU. Otherwise look for driver errors in the host's dmesg.
  - match: 'Memory critical error by agent node-\d+'
    cause: the driver's memory could not be mapped, most likely because of SELinux
    advice: Launch again, so that the container gets label=disable, or have an administrator run 'sudo setsebool -P container_use_devices=true'.

  # The image and the host
  - match: 'No HIP GPUs are available|hipErrorNoDevice'
    cause: HIP sees no GPU
    advice: If ROCR_VISIBLE_DEVICES and HIP_VISIBLE_DEVICES are both set, the second counts from 0 among what the first leaves. Unset one.
  - match: 'Please use HIP_VISIBLE_DEVICES instead of ROCR_VISIBLE_DEVICES'
    cause: this program refuses ROCR_VISIBLE_DEVICES, which hides the other GPUs in a rootless container
    advice: Run it after 'export HIP_VISIBLE_DEVICES=$ROCR_VISIBLE_DEVICES; unset ROCR_VISIBLE_DEVICES'.
  - match: 'HIP error: invalid device function|hipErrorNoBinaryForGpu|no kernel image is available for execution'
    cause: the image has no code for this GPU
    advice: Rebuild it on this host, or add the GPU's target to its recipe. A gfx1031 or gfx1032 runs gfx1030 code with HSA_OVERRIDE_GFX_VERSION=10.3.0.
  - match: 'Incompatible kernel and userspace'
    cause: the host's driver is older than the image's ROCm allows
    advice: Use an image with an earlier ROCm, or have the host's amdgpu driver updated.
  - match: 'Found no NVIDIA driver on your system|Torch not compiled with CUDA enabled'
    cause: the image's PyTorch was not built for this GPU's maker
    advice: For AMD, install torch from a ROCm index. pip's own index has NVIDIA's build.

  - match: 'invalid mount config .*permission denied|error while creating mount source path .*permission denied'
    cause: the engine's root may not enter a folder that is to be mounted, as is usual on NFS
    advice: Let others pass through that folder and those above it with 'chmod o+x', or choose one on a local disk.

  # Memory
  - match: 'Error while creating shared memory segment|is killed by signal: Bus error|/dev/shm/\S*.*No space left'
    cause: the container's shared memory is full
    advice: Give it more shared memory, or the host's. The disk is not the cause.
  - match: 'ibv_(?:create_cq|create_qp|reg_mr)\S* ?(?:\(.*\) )?failed.*Cannot allocate memory'
    cause: the container may not lock enough memory for RDMA
    advice: Launch it with RDMA switched on. Under a rootless engine, your account's memlock limit on the host must be unlimited too.

  # NVIDIA
  - match: 'could not select device driver'
    cause: Docker has no way to pass NVIDIA GPUs
    advice: An administrator must install the NVIDIA Container Toolkit and restart Docker. Docker Desktop on Linux has no GPUs at all.
  - match: 'unresolvable CDI devices'
    cause: the host's CDI specification is missing, out of date, or too new for its engine
    advice: Have an administrator run 'sudo nvidia-ctk cdi generate --output=/etc/cdi/nvidia.yaml'.
