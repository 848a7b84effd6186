# TheRock's GPU families, from its cmake/therock_amdgpu_targets.cmake. Any other target is a family of its own.
format: 1
builds:
  gfx908: gfx908-dcgpu
  gfx90a: gfx90a-dcgpu
  gfx942: gfx94X-dcgpu
  gfx950: gfx950-dcgpu
  gfx1010: gfx101X-dgpu
  gfx1011: gfx101X-dgpu
  gfx1012: gfx101X-dgpu
  gfx1030: gfx103X-all
  gfx1031: gfx103X-all
  gfx1032: gfx103X-all
  gfx1033: gfx103X-all
  gfx1034: gfx103X-all
  gfx1035: gfx103X-all
  gfx1036: gfx103X-all
  gfx1100: gfx110X-all
  gfx1101: gfx110X-all
  gfx1102: gfx110X-all
  gfx1103: gfx110X-all
  gfx1150: gfx115X-all
  gfx1151: gfx115X-all
  gfx1152: gfx115X-all
  gfx1153: gfx115X-all
  gfx1200: gfx120X-all
  gfx1201: gfx120X-all
  gfx1250: gfx125X-dcgpu
# Where a tarball is named otherwise.
downloads:
  gfx908: gfx908
  gfx90a: gfx90a
  gfx1150: gfx1150
  gfx1151: gfx1151
  gfx1152: gfx1152
  gfx1153: gfx1153
