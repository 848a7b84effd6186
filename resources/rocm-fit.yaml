# Which ROCm releases suit a host. A version that is not here raises no warning.
format: 1
# By the start of the amdgpu module's version: the ROCm release that it came with, and those that it serves.
drivers:
  "6.1": {cameWith: "5.6", oldest: "5.4", newest: "6.0"}
  "6.2": {cameWith: "5.7", oldest: "5.5", newest: "6.1"}
  "6.3": {cameWith: "6.0", oldest: "5.6", newest: "6.2"}
  "6.7": {cameWith: "6.1", oldest: "5.7", newest: "6.4"}
  "6.8": {cameWith: "6.2", oldest: "6.0", newest: "7.0"}
  "6.10": {cameWith: "6.3", oldest: "6.1", newest: "7.0"}
  "6.12": {cameWith: "6.4", oldest: "6.1"}
  "6.14": {cameWith: "7.0", oldest: "6.2"}
  "6.16": {cameWith: "7.1", oldest: "6.3"}
# The first release whose runtime knows a target.
targets:
  gfx942: "6.0"
  gfx950: "7.0"
  gfx1100: "5.5"
  gfx1101: "5.5"
  gfx1102: "5.5"
  gfx1150: "6.4"
  gfx1151: "6.4"
  gfx1200: "6.4"
  gfx1201: "6.4"
# Targets that run another's code, with the value of HSA_OVERRIDE_GFX_VERSION that makes them.
standIns:
  gfx1031: {target: gfx1030, override: 10.3.0}
  gfx1032: {target: gfx1030, override: 10.3.0}
