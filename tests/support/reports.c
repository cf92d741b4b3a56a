#include "support.h"

static void release_report(void *report)
{
    pend_report_destroy(report);
}

const pend_report *report_of(const pend_scene *scene)
{
    pend_report *report = NULL;
    pend_error error;
    if (pend_simulate(scene, "motion.csv", 1e30, NULL, &report, &error) != PEND_OK)
        FAIL("%s", error.text);
    release_later(release_report, report);
    return report;
}
