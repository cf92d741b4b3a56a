/* The same preset gives the same bits. The hashes here are a promise to stored presets: a change
 * that alters one changes every chaotic picture that anyone has made. */
#include "support/support.h"

#include "render/scene.h"
#include "systems/pendulum/taylor.h"

#include <fenv.h>
#include <inttypes.h>

static const char *const levels[] = {"baseline", "avx2", "avx512"};

static const struct {
    const char *preset;
    uint64_t hash;
} committed[] = {
    {"extends: simple-pendulum", 0xFA189E24E3154848},
    {"extends: double-pendulum", 0x1EE0A1A21F5CD796},
    {"extends: triple-pendulum", 0x1B2BEE93FAA1AEEC},
    {"extends: compound-pendulum", 0x11134FA437A8C991},
    {"extends: kapitza", 0x4361F168C8C5D1EB},
    {"extends: chain", 0x9DEB93744AAC2EC2},
    {"{extends: random-double-pendulum, seed: 7}", 0xD961E6A4CA54DAB3},
    {"system: {type: pendulum, damping: 0.1, drive: {amplitude: [0.1, 0.2, 0.3], frequency: 2}, "
     "links: [{angle: 2 rad, azimuth: 1 rad, rod_mass: 1}, {angle: 1 rad}, {mass: 3}]}",
     0xF7D04EB05538C5F0},
    {"system: {type: pendulum, links: [{angle: 2 rad}, {angle: 1 rad, azimuth: 50 deg}]}",
     0x2EC2867BBC5BAAFB},
};

TEST(every_cpu_level_meets_the_committed_hashes)
{
    size_t misses = 0;
    for (size_t i = 0; i < PEND_COUNT(committed); i++) {
        const pend_scene *scene = scene_from(committed[i].preset);
        for (pend_cpu cpu = 0; cpu < PEND_CPU_LEVELS && cpu <= pend_cpu_best(); cpu++) {
            const uint64_t hash = pend_report_motion_hash(report_of(scene, levels[cpu]));
            if (hash == committed[i].hash) continue;
            print_error("entry %zu, %s: 0x%016" PRIX64 "\n", i, levels[cpu], hash);
            misses++;
        }
    }
    assert_int_equal(misses, 0);
}

TEST(the_hash_sees_the_last_bit_of_the_start)
{
    static const char form[] =
        "{duration: 0.1, system: {type: pendulum, links: [{length: %.17g}]}}";
    assert_int_not_equal(
        pend_report_motion_hash(report_of(scene_from(format(form, 1.0)), NULL)),
        pend_report_motion_hash(report_of(scene_from(format(form, nextafter(1, 2))), NULL)));
}

static void compare_lanes(pend_cpu cpu, const char *link)
{
    const size_t lanes = pend_taylor_lanes(cpu);
    const pend_pendulum_settings *runs[PEND_LANES];
    for (size_t lane = 0; lane < lanes; lane++) {
        const char *yaml =
            format("{seed: %zu, system: {type: pendulum, damping: {random: [0, 1]}, "
                   "drive: {amplitude: [0.1, 0.1], frequency: %zu}, links: [{count: 3, "
                   "length: {random: [0.1, 9]}, angle: {random: [1 rad, 3 rad]}, %s}]}}",
                   lane, lane, link);
        runs[lane] = scene_from(yaml)->system.settings;
    }
    pend_taylor *batch = keep(pend_taylor_size(3, lanes));
    pend_taylor_start(batch, runs, lanes, cpu);
    for (int32_t step = 0; step < 300; step++) pend_taylor_advance(batch, cpu);
    for (size_t lane = 0; lane < lanes; lane++) {
        pend_taylor *lone = keep(pend_taylor_size(3, 1));
        pend_taylor_start(lone, &runs[lane], 1, PEND_CPU_BASELINE);
        for (int32_t step = 0; step < 300; step++) pend_taylor_advance(lone, PEND_CPU_BASELINE);
        const double end = pend_taylor_piece(lone, 0).end;
        assert_true(end == pend_taylor_piece(batch, lane).end);
        assert_true(pend_equal(pend_taylor_rod(lone, 0, 2, end).position,
                               pend_taylor_rod(batch, lane, 2, end).position));
    }
}

TEST(a_run_in_a_vector_lane_has_the_bits_of_the_lone_run)
{
    static const char *const links[] = {"", "rod_mass: 1", "azimuth: {random: [1 rad, 2 rad]}",
                                        "rod_mass: 1, azimuth: {random: [1 rad, 2 rad]}"};
    for (pend_cpu cpu = 0; cpu <= pend_cpu_best(); cpu++)
        for (size_t i = 0; i < PEND_COUNT(links); i++) compare_lanes(cpu, links[i]);
}

TEST(rows_do_not_depend_on_the_interval_or_the_duration)
{
    must("pendulate simulate triple-pendulum --duration 32 --every 8 >a && "
         "pendulate simulate triple-pendulum --duration 41 --every 0.125 --fps 7 --set speed=3 >b");
    assert_string_equal(must("grep -cxFf a b").out, "6\n");
}

TEST(a_film_has_the_motion_of_the_csv)
{
    const char *hash = format(
        "%016" PRIx64, pend_report_motion_hash(report_of(scene_named("double-pendulum"), NULL)));
    assert_contains(must("pendulate render double-pendulum --size 32x32 --fps 3 -o a.gif").err,
                    hash);
    assert_contains(must("pendulate render double-pendulum --size 32x32 --at 2 -o a.png").err,
                    hash);
}

TEST(files_have_the_same_bytes_for_any_threads_and_cpu_level)
{
    static const char *const options[] = {"--threads 1 --cpu baseline", "--threads 2",
                                          "--threads 7"};
    for (size_t i = 0; i < PEND_COUNT(options); i++)
        must("pendulate render triple-pendulum --size 160x120 --duration 4 %s -o %zu/a.mp4 "
             "-o %zu/a.gif -o %zu/a.png -o %zu/%%d.png",
             options[i], i, i, i, i);
    must("diff -r 0 1 && diff -r 0 2");
}

TEST(the_callers_rounding_mode_does_not_reach_the_motion)
{
    const uint64_t usual = pend_report_motion_hash(report_of(scene_named("kapitza"), NULL));
    assert_int_equal(fesetround(FE_UPWARD), 0);
    const uint64_t upward = pend_report_motion_hash(report_of(scene_named("kapitza"), NULL));
    assert_int_equal(fegetround(), FE_UPWARD);
    assert_int_equal(fesetround(FE_TONEAREST), 0);
    assert_int_equal(usual, upward);
}
