"""The pendulums of swarm.yaml in heyoka's vector lanes. Prints CPU seconds, without compiling."""
import time

import heyoka
import numpy as np

COPIES = 4096
GRAVITY, MASSES, LENGTHS = 9.8, (1.0, 2.0), (1.0, 2.0)


def motion() -> list[tuple[heyoka.expression, heyoka.expression]]:
    upper, lower, upper_rate, lower_rate = heyoka.make_vars("a", "b", "da", "db")
    sine, cosine = heyoka.sin(upper - lower), heyoka.cos(upper - lower)
    on_upper = (-MASSES[1] * LENGTHS[1] * lower_rate**2 * sine
                - sum(MASSES) * GRAVITY * heyoka.sin(upper))
    on_lower = LENGTHS[0] * upper_rate**2 * sine - GRAVITY * heyoka.sin(lower)
    inertia = MASSES[0] + MASSES[1] * sine**2
    return [(upper, upper_rate), (lower, lower_rate),
            (upper_rate, (on_upper - MASSES[1] * cosine * on_lower) / (LENGTHS[0] * inertia)),
            (lower_rate, (sum(MASSES) * on_lower - cosine * on_upper) / (LENGTHS[1] * inertia))]


def main() -> None:
    starts = np.array([[angle, 2, 0, 0] for angle in np.linspace(1, 1.001, COPIES)]).T
    batches = np.hsplit(starts, COPIES // heyoka.recommended_simd_size())
    integrator = heyoka.taylor_adaptive_batch(motion(), batches[0].copy(), tol=1e-13)
    started = time.process_time()
    for batch in batches:
        integrator.set_time(0.0)
        integrator.state[:] = batch
        integrator.propagate_until(10.0)
    print(time.process_time() - started)


main()
