# One preset in English, Chinese and Russian: pick with --lang en, zh or ru.
extends: double-pendulum
title: &name {en: Double pendulum, zh: 双摆, ru: Двойной маятник}
heading: *name
duration: 12 s
look: {theme: chalkboard, trail: {length: 2 s}}
overlays: {clock: true, angles: true, labels: true}
plots:
  - {y: [angle1, angle2]}
  - {y: omega2^2, y_label: '$\omega_2^2$ (1/s²)'}
caption:
  en: The angles $\theta_1$ and $\theta_2$ count from the vertical.
  zh: 角 $\theta_1$ 和 $\theta_2$ 从竖直方向量起。
  ru: Углы $\theta_1$ и $\theta_2$ отсчитываются от вертикали.
timeline:
  - at: 6 s
    caption:
      en: The kinetic energy grows as $\frac{1}{2} m L^2 \omega^2$.
      zh: 动能按 $\frac{1}{2} m L^2 \omega^2$ 增长。
      ru: Кинетическая энергия растёт как $\frac{1}{2} m L^2 \omega^2$.
output: {captions: both, formats: [mp4, srt, vtt]}
