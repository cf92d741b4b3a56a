# The sheet that blender_cloth.py drops.
duration: 3 s
system:
  type: cloth
  orientation: horizontal
  self_collision: false
