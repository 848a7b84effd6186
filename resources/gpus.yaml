# AMD GPUs by PCI device id, with names from the PCI ID database. The kernel's own target wins over the one here,
# which serves kernels too old to report it.
format: 1
gpus:
  "6860": {name: Instinct MI25, target: gfx900}
  "66a1": {name: Instinct MI50, target: gfx906}
  "738c": {name: Instinct MI100, target: gfx908}
  "738e": {name: Instinct MI100, target: gfx908}
  "7408": {name: Instinct MI250X, target: gfx90a}
  "740c": {name: Instinct MI250X/MI250, target: gfx90a}
  "740f": {name: Instinct MI210, target: gfx90a}
  "74a0": {name: Instinct MI300A, target: gfx942, apu: true}
  "74a1": {name: Instinct MI300X, target: gfx942}
  "74a2": {name: Instinct MI308X, target: gfx942}
  "74a5": {name: Instinct MI325X, target: gfx942}
  "74a8": {name: Instinct MI308X HF, target: gfx942}
  "74a9": {name: Instinct MI300X HF, target: gfx942}
  "74bd": {name: Instinct MI300X HF, target: gfx942}
  "74b5": {name: Instinct MI300X VF, target: gfx942}
  "74b6": {name: Instinct MI308X VF, target: gfx942}
  "74bc": {name: Instinct MI308X HF VF, target: gfx942}
  "74b9": {name: Instinct MI325X VF, target: gfx942}
  "75a0": {name: Instinct MI350X, target: gfx950}
  "75a3": {name: Instinct MI355X, target: gfx950}
  "75a8": {name: Instinct MI350P, target: gfx950}
  "75b0": {name: Instinct MI350X VF, target: gfx950}
  "75b3": {name: Instinct MI355X VF, target: gfx950}
  "73bf": {name: Radeon RX 6800/6900 XT, target: gfx1030}
  "73df": {name: Radeon RX 6700 XT, target: gfx1031}
  "744c": {name: Radeon RX 7900, target: gfx1100}
  "7448": {name: Radeon Pro W7900, target: gfx1100}
  "745e": {name: Radeon Pro W7800, target: gfx1100}
  "747e": {name: Radeon RX 7700 XT/7800 XT, target: gfx1101}
  "7480": {name: Radeon RX 7600, target: gfx1102}
  "7590": {name: Radeon RX 9060 XT, target: gfx1200}
  "7550": {name: Radeon RX 9070, target: gfx1201}
  "7551": {name: Radeon AI PRO R9700, target: gfx1201}
  "1586": {name: Radeon 8050S/8060S, target: gfx1151, apu: true}
  "150e": {name: Radeon 880M/890M, target: gfx1150, apu: true}
  "15bf": {name: Radeon Graphics (Phoenix), target: gfx1103, apu: true}
  "164e": {name: Radeon Graphics (desktop), target: gfx1036, apu: true}
  "13c0": {name: Radeon Graphics (desktop), target: gfx1036, apu: true}
