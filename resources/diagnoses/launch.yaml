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
  - match: 'Unable to open /dev/kfd read-write: (\w[\w ]+)'
    cause: the driver refused to open /dev/kfd (\1)
    advice: Read the host's dmesg for amdgpu's errors. The driver may not support the GPU, or may need a restart of the host.
  - match: 'ROCk module is NOT (?:loaded|live)'
    cause: the amdgpu driver is not loaded on the host
    advice: Ask an administrator to run 'sudo modprobe amdgpu' there, and to read dmesg if that fails.
  - match: 'error gathering device information while adding custom device "([^"]+)"|^Error: stat (?=/dev/)'
    cause: a device that the container needs is not on the host
    advice: The driver may be unloaded, or the GPUs repartitioned. Remove the container, and launch again.
  - match: '(?i)unable to find group (\S+?):?(?:\s|$)'
    cause: the image has no group \1
    advice: Give a device's group by its number. Only Podman knows keep-groups.
  - match: '(?:Queue \S+ [Aa]borting with error|Callback: Queue).*HSA_STATUS_ERROR_OUT_OF_RESOURCES'
    cause: ROCm could not get the resources for a kernel, most likely for lack of GPU memory
    advice: Leave some of the GPU's memory free, with a smaller batch or a lower limit for the program's own allocator.
  - match: 'HSA_STATUS_ERROR_OUT_OF_RESOURCES'
    cause: ROCm could not start on the GPUs that it was given
    advice: A rootless container needs every render node, and an old ROCm doesn't know a new GPU. Otherwise look for driver errors in the host's dmesg.
  - match: 'Memory critical error by agent node-\d+'
    cause: the driver's memory could not be mapped, most likely because of SELinux
    advice: Launch again, so that the container gets label=disable, or have an administrator run 'sudo setsebool -P container_use_devices=true'.

  # The image and the host
  - match: 'No HIP GPUs are available|hipErrorNoDevice|no ROCm-capable device is detected|Could not initialize Tensile host: No devices found'
    cause: HIP sees no GPU
    advice: Check that the container was given a GPU, and that its ROCm supports it. If ROCR_VISIBLE_DEVICES and HIP_VISIBLE_DEVICES are both set, the second counts from 0 among what the first leaves, so unset one.
    checkAdvice: 'A check gets GPUs only with ''gpu: true''. If it has that, check that the image''s ROCm supports the host''s GPU.'
  - match: 'Please use HIP_VISIBLE_DEVICES instead of ROCR_VISIBLE_DEVICES'
    cause: this program refuses ROCR_VISIBLE_DEVICES, which hides the other GPUs in a rootless container
    advice: Run it after 'export HIP_VISIBLE_DEVICES=$ROCR_VISIBLE_DEVICES; unset ROCR_VISIBLE_DEVICES'.
  - match: 'HIP error: invalid device function|hipErrorNoBinaryForGpu|no kernel image is available for execution|HSA_STATUS_ERROR_INVALID_ISA|hipErrorInvalidDeviceFunction|(?:ROCm|CUDA) error: invalid device function|No compatible code objects found|device kernel image is invalid|hipErrorSharedObjectInitFailed|HIP error: shared object initialization failed'
    cause: the image has no code for this GPU
    advice: Rebuild it on this host, or add the GPU's target to its recipe; a ready-made PyTorch must be a build for this GPU. A gfx1031 or gfx1032 runs gfx1030 code with HSA_OVERRIDE_GFX_VERSION=10.3.0.
  - match: 'Incompatible kernel and userspace'
    cause: the host's driver is older than the image's ROCm allows
    advice: Use an image with an earlier ROCm, or have the host's amdgpu driver updated.
  - match: '(?:PCI|PCIe) rejects atomics|Pcie atomics not enabled|the operation cannot be performed in the present state'
    cause: HIP refused the operation, most likely since the GPU's slot has no PCIe atomics
    advice: Look for 'atomics' in the host's dmesg. Move the GPU to a slot of the processor's own, or enable atomics for the virtual machine.
  - match: 'Found no NVIDIA driver on your system|Torch not compiled with CUDA enabled'
    cause: the image's PyTorch was not built for this GPU's maker, or the container has no GPU
    advice: For AMD, install torch from a ROCm index, since pip's own index has NVIDIA's build. For NVIDIA, use a CUDA build and give the container a GPU.

  - match: 'invalid mount config .*permission denied|error while creating mount source path .*permission denied'
    cause: the engine's root may not enter a folder that is to be mounted, as is usual on NFS
    advice: Let others pass through that folder and those above it with 'chmod o+x', or choose one on a local disk.

  # Memory
  - match: 'Error while creating shared memory segment|is killed by signal: Bus error|/dev/shm/\S*.*No space left|NCCL WARN (?:Call to posix_fallocate failed|Error: failed to extend /dev/shm)'
    cause: the container's shared memory is full
    advice: Raise Shared memory (--shm-size), or use the host's (--host-ipc). The disk is not the cause.
  - match: 'ibv_(?:create_cq|create_qp|reg_mr)\S* ?(?:\(.*\) )?failed.*Cannot allocate memory|Call to ibv_(?:reg_mr|create_cq|create_qp)\w* failed with error Cannot allocate'
    cause: the container may not lock enough memory for RDMA
    advice: Launch it with RDMA switched on (--rdma). Under a rootless engine, your account's memlock limit on the host must be unlimited too.

  # NVIDIA
  - match: 'could not select device driver'
    cause: Docker has no way to pass NVIDIA GPUs
    advice: An administrator must install the NVIDIA Container Toolkit and restart Docker. Docker Desktop on Linux has no GPUs at all.
  - match: 'unresolvable CDI devices'
    cause: the host's CDI specification is missing, out of date, or too new for its engine
    advice: Have an administrator run 'sudo nvidia-ctk cdi generate --output=/etc/cdi/nvidia.yaml'.
  - match: 'NVIDIA driver on your system is too old|CUDA driver version is insufficient|cudaErrorInsufficientDriver|unsatisfied condition: cuda>=|the provided PTX was compiled with an unsupported toolchain'
    cause: the host's NVIDIA driver is too old for the image's CUDA
    advice: Have the host's driver updated, or use an image and a PyTorch for an earlier CUDA. nvidia-smi shows the newest CUDA that the driver runs.
  - match: 'unsupported display driver / cuda driver combination|Driver/library version mismatch|driver/library version mismatch|forward compatibility was attempted on non supported HW'
    cause: NVIDIA's driver library does not match the loaded kernel driver
    advice: If the driver was updated, restart the host. Otherwise take the image's own libcuda, such as /usr/local/cuda/compat, off the library path.
  - match: 'Error 802: system not yet initialized'
    cause: the host's NVIDIA GPUs are not ready, most likely for lack of the fabric manager
    advice: Have an administrator start nvidia-fabricmanager, in the driver's version.
  - match: 'couldn''t communicate with the NVIDIA driver|nvml error: driver not loaded|Failed to initialize NVML: |CUDA unknown error - this may be due to|CUDA driver initialization failed'
    cause: NVIDIA's driver could not be used from the container
    advice: Check that nvidia-smi works on the host, and that nvidia_uvm is loaded. Then start the container again.
  - match: 'No CUDA GPUs are available|no CUDA-capable device is detected|torch\.cuda\.is_available\(\) is False|0 active drivers \(\[\]\)|ProcessGroupNCCL is only supported with GPUs|Torch is not able to use GPU'
    cause: the program sees no GPU
    advice: Check that the container was given one, that no VISIBLE_DEVICES variable hides it, and that PyTorch was built for its maker.
    checkAdvice: 'A check gets GPUs only with ''gpu: true''. If it has that, check that PyTorch was built for the GPU''s maker.'
    lastResort: true
  - match: 'CUDA-capable device\(s\) is/are busy or unavailable|all CUDA-capable devices are busy'
    cause: the GPU is busy or not available
    advice: Look for another program on it, since a GPU in exclusive mode takes only one.
  - match: 'unknown or invalid runtime name: nvidia|Unknown runtime specified nvidia|nvidia-container-cli: initialization error'
    cause: the engine could not start NVIDIA's container runtime
    advice: An administrator must check the driver, install the NVIDIA Container Toolkit, run 'nvidia-ctk runtime configure' and restart Docker.
