"""Blender's Cotton preset on the sheet of cloth.yaml. Prints the solver's CPU seconds.

Usage: blender -b --factory-startup -t 1 -P blender_cloth.py -- [self-collision] IGNORED
"""
import sys
import time

import bpy

SIDE = 64
FPS = 30
FRAMES = 3 * FPS
COTTON = {"quality": 5, "mass": 0.3, "tension_stiffness": 15, "compression_stiffness": 15,
          "shear_stiffness": 15, "bending_stiffness": 0.5, "tension_damping": 5,
          "compression_damping": 5, "shear_damping": 5, "bending_damping": 0.5, "air_damping": 1}


def hang_sheet(self_collision: bool) -> bpy.types.Object:
    bpy.ops.mesh.primitive_grid_add(x_subdivisions=SIDE - 1, y_subdivisions=SIDE - 1, size=1)
    sheet = bpy.context.object
    assert len(sheet.data.vertices) == SIDE * SIDE
    sheet.vertex_groups.new(name="corners").add([0, SIDE - 1], 1, "REPLACE")
    cloth = sheet.modifiers.new("cloth", "CLOTH")
    for name, value in {**COTTON, "vertex_group_mass": "corners"}.items():
        setattr(cloth.settings, name, value)
    cloth.collision_settings.use_collision = False
    cloth.collision_settings.use_self_collision = self_collision
    cloth.collision_settings.self_distance_min = 0.25 / (SIDE - 1)
    return sheet


def main() -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.scene.render.fps = FPS
    sheet = hang_sheet("self-collision" in sys.argv)
    bpy.context.scene.frame_set(1)
    started = time.process_time()
    for frame in range(FRAMES):
        bpy.context.scene.frame_set(frame + 2)
    seconds = time.process_time() - started
    fallen = sheet.evaluated_get(bpy.context.evaluated_depsgraph_get()).data
    assert min(vertex.co.z for vertex in fallen.vertices) < -0.3
    print(seconds)


main()
